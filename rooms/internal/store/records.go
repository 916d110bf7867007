package store

import "time"

// Head names an entry. Seq counts from 1. The ID is random and never zero, because after a
// failover a log can regrow to the same length with other entries.
type Head struct {
	Seq int64
	ID  uint64
}

// Entry is one item of a log.
type Entry struct {
	Head
	Data []byte
}

// Append is an entry to add, with what changes together with it.
type Append struct {
	Room   string
	Parent Head
	ID     uint64
	Data   []byte

	// Each of these changes nothing when it is zero or nil.
	TrimBefore int64         // forget the entries whose Seq is lower
	Keep       time.Duration // the room expires this long from now, on the wall clock; needed to create one
	Due        Time          // when Pulse should hand the room out, or Never
	Listing    *Listing
	Blob       *Blob
	Result     *Result // goes into the outbox of the room's shard
}

// Result is a finished game on its way to the archive. No other result has its ID.
type Result struct {
	ID   string
	Data []byte
}

// Receipt names a retained result.
type Receipt struct {
	ID string
	At time.Time // when it left the outbox, to the millisecond
}

// Listing is a room's place in the public list. An empty Summary takes it off the list.
type Listing struct {
	Order   int64 // positive, and below 2^53
	Summary []byte
	Open    bool // the room is also in the list of open rooms
}

// Blob is data with an expiry of its own, such as a finished game.
type Blob struct {
	Name string
	Data []byte
	Keep time.Duration
}

// Mark is how much of a room a reader has seen.
type Mark struct {
	Head     Head
	Revision int64 // of the sideband; 0 before its first write
}

// Unknown is a Revision that makes Read return the sideband in any case.
const Unknown = -1

// View is the answer to a Read.
type View struct {
	Mark
	// Entries are those after the known head. If the log does not hold that head, they are the
	// whole log, and Whole is set.
	Entries []Entry
	Whole   bool
	// Side is nil if the known revision is the current one.
	Side *Side
}

// Side is a room's sideband.
type Side struct {
	Chat     []Line // oldest first
	Presence []Presence
}

// Line is a line of chat. Its ID is 1 to 32 letters, digits, dashes or underscores.
type Line struct {
	ID   string
	Data []byte
}

// Presence is what one node last announced in a room. That of a node which has not pulsed for
// NodeMemory is forgotten.
type Presence struct {
	Node       string
	Data       []byte
	Spectators int
	// Died is zero while the node is alive, as Pulse reckons it, and else its last pulse.
	// An Announce counts as a pulse for this purpose.
	Died Time
}

// Notice says that a room may have changed. Notices can be lost, so nodes also read the log.
type Notice struct {
	Room string
	// An append's notice has its entry, and that entry's parent. In a bare notice, Entry.Seq is 0.
	Parent Head
	Entry  Entry
}

// Cursor is a place in the public list: that of the last room already seen.
type Cursor struct {
	Order int64
	Room  string
}

// Listed is a room in the public list.
type Listed struct {
	Cursor
	Summary  []byte
	Presence []Presence
}
