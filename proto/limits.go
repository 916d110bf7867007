package proto

import "time"

// Limits on sizes. Lengths of text are in characters.
const (
	MaxFrameBytes  = 16 << 10 // a frame from a client
	MaxBodyBytes   = 64 << 10 // a JSON request body
	MaxRecordBytes = 1 << 20  // an imported game record
	MaxEventBytes  = 1 << 20  // a frame from the server; a client must accept this much

	MaxNameLength  = 32
	MaxChatLength  = 500
	MaxIDLength    = 64
	MinTokenLength = 22
	MaxTokenLength = 128
	CodeLength     = 8

	MaxSeconds  = 24 * 60 * 60 // any time in the settings
	MaxDays     = 14           // for each turn of a slow game
	MaxPageSize = 100          // rooms in one page of a listing
)

// HelloTimeout is how long a new connection has to say hello.
const HelloTimeout = 10 * time.Second
