package rooms

import (
	"cmp"
	"errors"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// maxAttempts bounds the appends and conflicts of one command. Every conflict is another's progress,
// so only many people at once, on several nodes, come near it.
const maxAttempts = 32

// decision returns the change to make to the room as it stands, or nil, or a refusal.
type decision func(table.World) (*table.Change, error)

func noChange(table.World) (*table.Change, error) { return nil, nil }

// change stores what decide calls for, and reports whether that was anything.
//
// The copy may be behind another node's. An append finds that out by itself, but an answer that
// appends nothing is given only from a read that began after the request arrived.
func (r *room) change(since arrival, decide decision) (stored bool, err error) {
	defer func() { r.noteFailure(err) }()
	for range maxAttempts {
		w, err := r.settle(since)
		if err != nil {
			return false, err
		}
		switch change, refused := decide(w); {
		case change != nil && refused == nil:
			if err = r.chargeFor(change); err == nil {
				stored, err = r.commitOrCatchUp(change, w)
			}
		case r.hasRead(since):
			return false, cmp.Or(r.lastRead.err, refused)
		default:
			err = r.catchUp(since)
		}
		if err != nil {
			return false, err
		}
		if stored {
			_, err = r.settle(since)
			r.noteFailure(err) // the room will try again; the change itself stands
			return true, nil
		}
	}
	return false, errContended
}

// settle stores whatever the time and people's presence call for, and returns the world in which
// nothing more is overdue.
func (r *room) settle(since arrival) (table.World, error) {
	for range maxAttempts {
		r.bill.Refund() // Whatever was decided before is about to be decided again.
		now, err := r.service.now(r.shard)
		if err != nil {
			return table.World{}, err
		}
		w := r.world(now)
		var change *table.Change
		if r.table.Loaded() {
			if change = r.overdue(w); change == nil {
				return w, nil
			}
		}
		// An append does not check presence, so nobody is taken for absent from an old read.
		if change != nil && r.hasRead(since) && r.lastRead.err == nil {
			_, err = r.commitOrCatchUp(change, w)
		} else {
			err = r.catchUp(since)
		}
		if err != nil {
			return w, err
		}
	}
	return table.World{}, errContended
}

// commitOrCatchUp commits a change or, if another node appended first, reads what that node stored.
func (r *room) commitOrCatchUp(change *table.Change, w table.World) (committed bool, err error) {
	if err = r.commit(change, w); errors.Is(err, store.ErrConflict) {
		conflicts.Inc()
		return false, r.catchUp(r.arrive())
	}
	return err == nil, err
}

// overdue returns the change that the table calls for by itself, if any.
func (r *room) overdue(w table.World) *table.Change {
	if lockouts := r.lockouts(); len(lockouts) > 0 {
		if change := r.table.Excuse(lockouts, w); change != nil {
			return change
		}
	}
	if w.Now < r.deadline {
		return nil
	}
	change := r.table.Advance(w)
	if change == nil {
		r.deadline = r.table.Deadline(w)
		r.sendRoomIfDifferent(w)
	}
	return change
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
	why := cause
	if r.table.Archived && errors.Is(cause, store.ErrNotFound) {
		why = proto.Refuse(proto.Unavailable, "rooms.archived") // reconnecting restores it
	}
	r.stopBot()
	r.table, r.mark, r.retry = table.Table{}, store.Mark{}, false
	r.lastRead.err = cause
	r.pin(false)
	r.dismissAll(why)
}

func (r *room) dismissAll(cause error) {
	for _, m := range r.audience.everyone() {
		m.dismiss(r.service.refusal(r.code, cause))
	}
}
