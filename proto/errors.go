package proto

import (
	"errors"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/internal/messages"
)

// ErrorCode is the cause of a refusal, for programs.
type ErrorCode string

// The error codes.
const (
	BadRequest   ErrorCode = "bad_request"
	NotSeated    ErrorCode = "not_seated"
	NotPlaying   ErrorCode = "not_playing"
	Stale        ErrorCode = "stale"
	NotYourTurn  ErrorCode = "not_your_turn"
	IllegalEdge  ErrorCode = "illegal_edge"
	EdgeTaken    ErrorCode = "edge_taken"
	StillPlaying ErrorCode = "still_playing"
	SeatTaken    ErrorCode = "seat_taken"
	RoomFull     ErrorCode = "room_full"
	NotHost      ErrorCode = "not_host"
	NotFound     ErrorCode = "not_found"
	RateLimited  ErrorCode = "rate_limited"
	Unavailable  ErrorCode = "unavailable" // the outcome is unknown: send the command again
	ChatClosed   ErrorCode = "chat_closed" // the host switched chat off, or kept it to players
	Removed      ErrorCode = "removed"     // the host removed this player
	Forbidden    ErrorCode = "forbidden"   // a request from another site's page
	TooLarge     ErrorCode = "too_large"

	NotAllowed   ErrorCode = "not_allowed"    // the room's rules forbid it
	RoomClosed   ErrorCode = "room_closed"    // its owner closed it
	Paused       ErrorCode = "paused"         // the tournament's organiser paused the game
	SignInNeeded ErrorCode = "sign_in_needed" // that is not for guests
	SignedOut    ErrorCode = "signed_out"     // the session has ended
	BadLogin     ErrorCode = "bad_login"
	WeakPassword ErrorCode = "weak_password" // it is among the commonest, or contains the handle
	HandleTaken  ErrorCode = "handle_taken"
	NoDatabase   ErrorCode = "no_database" // the server was started without one
)

// Close statuses that mean "don't reconnect". An [Error] event comes first and says why.
const (
	CloseBadHello   = 4400
	CloseSignedOut  = 4401
	CloseRemoved    = 4403
	CloseNotFound   = 4404
	CloseRoomClosed = 4410
)

// IsFinalClose reports whether a close status forbids reconnecting.
func IsFinalClose(status int) bool { return status >= 4000 && status <= 4999 }

// Error is a refusal: an event on a socket, or the content of an HTTP error.
type Error struct {
	ID      string    `json:"id,omitempty"` // of the refused command, if it had one
	Code    ErrorCode `json:"code"`
	Message string    `json:"message"` // a sentence for people
	Phrase  *Phrase   `json:"phrase,omitempty"`
}

// Phrase is a sentence as its key in the text catalogue and its arguments, so that a client can say
// it in another language. Keys may change from release to release: fall back on the English beside it.
type Phrase struct {
	Key  string         `json:"key"`
	Args map[string]any `json:"args,omitempty"`
}

// Refuse returns a refusal in English, together with its key in the text catalogue and its arguments,
// which alternate between a name and its value.
func Refuse(code ErrorCode, key string, pairs ...any) *Error {
	args := messages.Args(pairs...)
	return &Error{Code: code, Message: messages.English(key, args), Phrase: &Phrase{Key: key, Args: args}}
}

// Errorf returns a refusal with a formatted message.
func Errorf(code ErrorCode, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// IsRefusal reports whether err is, or wraps, a refusal with one of the codes.
func IsRefusal(err error, codes ...ErrorCode) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, refusal.Code)
}

// ErrorBody is the body of every HTTP answer with a 4xx or 5xx status.
type ErrorBody struct {
	Error *Error `json:"error"`
}
