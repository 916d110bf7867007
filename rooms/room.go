package rooms

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// maxAttempts bounds the appends and conflicts of one command. Every conflict is another's progress,
// so only a crowd on several nodes comes near it.
const maxAttempts = 32

// room is this node's copy of a room, with the members who are connected to it here.
type room struct {
	service *Service
	code    string
	shard   int

	// Guarded by service.mu.
	holds      int
	subscribed bool
	inbox      inbox
	working    bool // a goroutine is emptying the inbox

	// Safe for concurrent use.
	audience audience
	seen     atomic.Pointer[watermark]
	reads    atomic.Uint64 // how many have been started

	// mu is held throughout a command, store calls and all. It is released by unlock.
	mu       sync.Mutex
	table    table.Table
	mark     store.Mark
	base     int64 // the Seq of the latest entry that is a whole room
	lastRead readResult
	leads    bool // this node stored the latest entry, or claimed the room: its bots move first
	chat     []chatLine
	presence presence
	shown    shown
	deadline store.Time // until then, the table has nothing to do by itself
	retry    bool       // the store failed, so the copy may be behind or have work left
	pinned   bool       // the room holds itself in memory
	timer    *time.Timer
	wakeAt   store.Time
	bot      *botMove
}

func newRoom(s *Service, code string) *room {
	r := &room{service: s, code: code, shard: store.ShardOf(code), wakeAt: store.Never}
	r.audience.init(s.spawn)
	r.seen.Store(&watermark{})
	return r
}

func (r *room) clock() *shardClock { return &r.service.shards[r.shard] }

func (r *room) world(now store.Time) table.World {
	return table.World{Now: now, Presence: r.presence.all, Perm: rand.Perm}
}

// roughWorld is good enough for showing the room, but not for changing it.
func (r *room) roughWorld() table.World {
	now, _ := r.clock().estimate()
	return r.world(now)
}

// unlock ends a spell of work on the room: it arranges what comes next, and tells the members.
// The caller holds the room in memory.
func (r *room) unlock() { r.unlockAndReply(nil, nil) }

func (r *room) unlockAndReply(to *Member, reply []byte) {
	if r.table.Loaded() {
		r.schedule()
	}
	if seen := r.seen.Load(); seen.mark != r.mark || !slices.Equal(seen.peers, r.presence.peers) {
		r.seen.Store(&watermark{r.mark, r.presence.peers})
	}
	r.mu.Unlock()
	r.audience.flush(to, reply)
}

// decision returns the entry to append to the room as it stands, or nil, or a refusal.
type decision func(table.World) ([]byte, error)

func noChange(table.World) ([]byte, error) { return nil, nil }

// change stores what decide calls for, and reports whether that was anything.
//
// The copy may be behind another node's. An append finds that out by itself, but an answer that
// appends nothing is given only from a read that began after arrival, a value of r.reads.
func (r *room) change(arrival uint64, decide decision) (stored bool, err error) {
	defer func() { r.noteFailure(err) }()
	for range maxAttempts {
		w, err := r.settle(arrival)
		if err != nil {
			return false, err
		}
		switch entry, refused := decide(w); {
		case entry != nil:
			stored, err = r.race(entry, w)
		case r.readSince(arrival):
			return false, cmp.Or(r.lastRead.err, refused)
		default:
			err = r.catchUp(arrival)
		}
		if err != nil {
			return false, err
		}
		if stored {
			_, err = r.settle(arrival)
			r.noteFailure(err) // the room will try again; the change itself stands
			return true, nil
		}
	}
	return false, errContended
}

// settle stores whatever the time and people's presence call for, and returns the world in which
// nothing more is overdue.
func (r *room) settle(arrival uint64) (table.World, error) {
	for range maxAttempts {
		now, err := r.service.now(r.shard)
		if err != nil {
			return table.World{}, err
		}
		w := r.world(now)
		var entry []byte
		if r.table.Loaded() {
			if entry = r.overdue(w); entry == nil {
				return w, nil
			}
		}
		// An append does not check presence, so nobody is sent away on the word of an old read.
		if entry != nil && r.readSince(arrival) && r.lastRead.err == nil {
			_, err = r.race(entry, w)
		} else {
			err = r.catchUp(arrival)
		}
		if err != nil {
			return w, err
		}
	}
	return table.World{}, errContended
}

// race commits an entry, or else catches up with the node that was quicker.
func (r *room) race(entry []byte, w table.World) (won bool, err error) {
	if err = r.commit(entry, w); errors.Is(err, store.ErrConflict) {
		metrics.Conflicts.Inc()
		return false, r.catchUp(r.reads.Load())
	}
	return err == nil, err
}

// overdue returns the entry that the table calls for by itself, if any.
func (r *room) overdue(w table.World) []byte {
	if w.Now < r.deadline {
		return nil
	}
	entry := r.table.Advance(w)
	if entry == nil {
		r.deadline = r.table.Deadline(w)
		r.showPresence(w)
	}
	return entry
}

// noteFailure deals with what an error means for the room as a whole.
func (r *room) noteFailure(err error) {
	if err == nil {
		return
	}
	_, refused := errors.AsType[*proto.Error](err)
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, errUnreadable):
		r.abandon(err)
	case !refused:
		r.retry = true
	}
}

// abandon forgets a room that has expired or cannot be read, and sends its members away.
func (r *room) abandon(cause error) {
	r.stopBot()
	r.table, r.mark, r.retry = table.Table{}, store.Mark{}, false
	r.lastRead.err = cause
	r.pin(false)
	r.dismissAll(cause)
}

func (r *room) dismissAll(cause error) {
	why := r.service.refusal(r.code, cause)
	for _, m := range r.audience.everyone() {
		m.dismiss(why)
	}
}

func (r *room) view(w table.World) *proto.Room { return r.table.View(r.code, w, r.spectators()) }
