// Package store defines where rooms are kept. A store knows nothing of the game: it holds one
// compare-and-append log of opaque entries for each room, and a few indexes beside the logs.
// Package storetest holds every implementation to the promises made here.
package store

import (
	"context"
	"errors"
	"time"
)

var (
	// ErrConflict means that the log's head is not the expected one. Nothing was written.
	ErrConflict = errors.New("the room has changed")
	// ErrNotFound means that there is no such room or blob, or that it expired.
	ErrNotFound = errors.New("not found")

	// ErrFull means that the store has no space for a write. It can still be read.
	ErrFull = errors.New("the store is full")
	// ErrNoReplicas means that too few replicas confirmed the call in time.
	// Reads fail too, because a failover could undo what they would return.
	ErrNoReplicas = errors.New("the store lacks replicas")

	// ErrVolatile is why a store that can lose rooms is not opened.
	ErrVolatile = errors.New("this Redis can lose rooms")
)

// Store is one node's handle on the rooms. It is safe for concurrent use.
//
// Any error but ErrConflict and ErrNotFound means that the outcome is unknown. Every write may be
// sent again. No call takes longer than [Timeout], whatever its context, and each has been made as durable
// as the store can make it before it returns or sends a notice. Calls that arrive while others are
// in flight are sent or committed together, so that a caller's goroutine only waits.
type Store interface {
	Log
	Sideband
	Directory
	Outbox

	// Close stops the store's goroutines and waits for them. No notice is delivered after it.
	Close() error
}

// Timeout bounds every call to a store.
const Timeout = 2 * time.Second

// Log holds each room's entries, which alone decide its state, and the clock of its deadlines.
type Log interface {
	// Append adds an entry, and makes the other changes in a, all or nothing, if the log's
	// head is a.Parent. The zero Parent creates the room. It succeeds without writing if that very
	// entry is already the parent's successor. Otherwise it returns ErrConflict, also when the
	// room is missing.
	Append(ctx context.Context, a *Append) error

	// Read returns, as of one instant, what a reader that holds known is missing.
	Read(ctx context.Context, room string, known Mark) (View, error)

	// Marks returns the mark of each room: the zero Mark for a missing one. It is cheap enough to
	// call with every room of a node, every few seconds.
	Marks(ctx context.Context, rooms []string) ([]Mark, error)

	// Reschedule sets when a room is due, if its head is still the given one; else it does nothing.
	Reschedule(ctx context.Context, room string, head Head, due Time) error

	// Subscribe asks for a room's notices, and Unsubscribe ends them. Neither blocks or fails: the
	// store keeps trying, and sends a bare notice each time that Redis confirms the subscription.
	// Calls do not nest. A store that no other node can reach sends no notices at all.
	Subscribe(room string)
	Unsubscribe(room string)

	// Notify sends a bare notice to the other nodes that subscribe to a name, which need not be a room.
	Notify(ctx context.Context, name string) error

	// Pulse says that this node is alive, advances a shard's clock, and claims at most limit of
	// its rooms that are due, by making them due again ClaimFor later. Rooms that expired are
	// dropped, not returned. A full store stops the clock and claims nothing: it returns ErrFull
	// together with a Pulse whose Now and Nodes are valid, so that rooms can still be read.
	Pulse(ctx context.Context, shard, limit int) (Pulse, error)
}

// Sideband is a room's chat and presence, kept beside its log so as not to conflict with a move. Each write
// advances the room's revision and sends a bare notice. It all expires with the room, and a write to
// a missing room is ErrNotFound.
type Sideband interface {
	// Say adds a line of chat, unless one of the ChatLines kept has its id.
	Say(ctx context.Context, room string, line Line) error

	// Amend gives the kept lines that have these ids new data, in their places. No data removes a line.
	Amend(ctx context.Context, room string, lines []Line) error

	// Announce replaces this node's presence in a room. No data and no spectators removes it.
	Announce(ctx context.Context, room string, data []byte, spectators int) error
}

// Directory is how rooms and games are found.
type Directory interface {
	// List returns at most limit listed rooms, by descending Order and then descending code,
	// starting after the cursor; the zero cursor starts at the top. Its cost does not depend on
	// how many rooms are not listed. A short page is the last.
	List(ctx context.Context, after Cursor, limit int) ([]Listed, error)

	// ListOpen is List for the rooms whose listing is Open.
	ListOpen(ctx context.Context, after Cursor, limit int) ([]Listed, error)

	// MostWatched returns at most limit listed rooms that have spectators, by descending count as
	// last announced.
	MostWatched(ctx context.Context, limit int) ([]Listed, error)

	// Swap sets a named value to next, for the time given, if it now is old ("" if unset). It
	// returns the value that holds afterwards. A keep of 0 is for ever.
	Swap(ctx context.Context, name, old, next string, keep time.Duration) (string, error)
	// Value returns a named value, or "" if it is unset.
	Value(ctx context.Context, name string) (string, error)

	// PutBlob keeps data under a name of a room's, for the blob's own time. The room need not exist.
	PutBlob(ctx context.Context, room string, blob Blob) error
	// Blob returns the data, and how much longer it is kept.
	Blob(ctx context.Context, room, name string) (Blob, error)

	// Remember puts ref at the front of a player's history, which holds each ref once and the
	// latest HistoryLength, and is kept for the time given.
	Remember(ctx context.Context, player, ref string, keep time.Duration) error
	// Recall returns a player's history, latest first.
	Recall(ctx context.Context, player string) ([]string, error)
	// Forget takes ref out of a player's history, if it is there.
	Forget(ctx context.Context, player, ref string) error
}

// Outbox holds results, by their room's shard, until the archive has them. It then retains them until
// they are forgotten, in case the archive loses them. Results are added by Append, and never expire.
// A full Redis takes all these calls.
type Outbox interface {
	// ClaimResults returns at most limit of a shard's results that no node holds, longest waiting
	// first, and holds them for the time given, on the wall clock. It works on a full store, and
	// writes nothing if there are none.
	ClaimResults(ctx context.Context, shard, limit int, hold time.Duration) ([]Result, error)

	// RemoveResults removes those of a shard's results that have the ids.
	RemoveResults(ctx context.Context, shard int, ids []string) error
	// RetainResults is RemoveResults, but keeps each result under a receipt.
	RetainResults(ctx context.Context, shard int, ids []string) error

	// Receipts returns at most limit of a shard's receipts, oldest first, from a time on.
	Receipts(ctx context.Context, shard int, from time.Time, limit int) ([]Receipt, error)
	// RequeueResults puts retained results back into the outbox, and ForgetResults removes them.
	RequeueResults(ctx context.Context, shard int, receipts []Receipt) error
	ForgetResults(ctx context.Context, shard int, receipts []Receipt) error
}

// Bounds on what is kept.
const (
	ChatLines     = 50
	HistoryLength = 200
)

// Options is what every store is opened with.
type Options struct {
	// Node names this process among those that share the store. It is never used twice.
	Node string
	// Notice is called when other nodes write to a subscribed room. It must not block.
	Notice func(Notice)
	// Replicas is how many replicas of Redis must have whatever a call wrote or read before that
	// call returns, or AllReplicas. While any are waited for, all notices are bare.
	Replicas int
	// Volatile accepts a Redis that can lose rooms.
	Volatile bool
}

// AllReplicas waits for as many replicas as each master has.
const AllReplicas = -1
