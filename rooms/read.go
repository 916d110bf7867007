package rooms

import (
	"fmt"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

type readResult struct {
	number uint64
	err    error
}

// catchUp brings the copy up to date as of some time after arrival, a value of r.reads. Those who
// queued for the room's lock during one read share the next, so that a crowd costs few reads, and
// waits for a silent store once and not in turn.
func (r *room) catchUp(arrival uint64) error {
	if !r.readSince(arrival) {
		r.lastRead.number = r.reads.Add(1)
		r.lastRead.err = r.read()
	}
	return r.lastRead.err
}

func (r *room) readSince(arrival uint64) bool { return r.lastRead.number > arrival }

func (r *room) read() error {
	if r.clock().down() {
		return errStoreDown
	}
	known := r.mark
	if r.presence.shared() {
		known.Revision = store.Unknown // a node dies without changing the revision
	}
	view, err := r.service.store.Read(uncancelled, r.code, known)
	if err != nil {
		return err
	}
	now, _ := r.clock().estimate()
	if view.Side != nil {
		if err := r.readPresence(view.Side.Presence); err != nil {
			return fmt.Errorf("%w: %w", errUnreadable, err)
		}
	}
	if view.Whole {
		err = r.rebuild(view.Entries, now)
	} else {
		err = r.follow(view.Entries, now)
	}
	if err == nil && view.Side != nil {
		err = r.readChat(view.Side.Chat)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}
	r.mark = view.Mark
	return nil
}

// follow takes in entries that continue the copy.
func (r *room) follow(entries []store.Entry, now store.Time) error {
	for _, entry := range entries {
		next, move, err := r.table.Apply(entry.Data)
		if err != nil {
			return err
		}
		r.adopt(entry.Head, &next, move, now)
	}
	return nil
}

// rebuild replaces the copy with a whole log, which after a failover may even be older.
func (r *room) rebuild(entries []store.Entry, now store.Time) error {
	var t table.Table
	for _, entry := range entries {
		next, move, err := t.Apply(entry.Data)
		if err != nil {
			return err
		}
		if t = next; move == nil {
			r.base = entry.Seq
		}
	}
	if r.table.Loaded() {
		metrics.Resyncs.Inc()
	}
	r.stopBot()
	r.table, r.leads = t, false
	r.replaced(now)
	return nil
}
