package rooms

import (
	"errors"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// arrival is the moment at which a request reached a room, as the number of reads of the log that had
// been started by then. A read with a higher number reflects all that was stored before the request.
type arrival uint64

func (r *room) arrive() arrival { return arrival(r.reads.Load()) }

type readResult struct {
	number uint64
	err    error
}

// hasRead reports whether the latest read began after a request arrived.
func (r *room) hasRead(since arrival) bool { return r.lastRead.number > uint64(since) }

// catchUp brings the copy up to date as of some time after a request arrived. Requests that queued
// for the room's lock during one read share the next. So many requests cost few reads, and wait for
// a silent store once and not in turn.
func (r *room) catchUp(since arrival) error {
	if !r.hasRead(since) {
		r.lastRead.number = r.reads.Add(1)
		r.lastRead.err = r.read()
	}
	return r.lastRead.err
}

// refresh is catchUp, and also stores whatever is overdue, unless the store is full.
func (r *room) refresh(since arrival) error {
	_, err := r.change(since, noChange)
	if errors.Is(err, store.ErrFull) {
		return r.catchUp(since)
	}
	return err
}

func (r *room) read() error {
	if r.clock().down() {
		return errStoreDown
	}
	known := r.mark
	if len(r.presence.peers) > 0 {
		known.Revision = store.Unknown // a node dies without changing the revision
	}
	view, err := r.service.store.Read(uncancelled, r.code, known)
	if errors.Is(err, store.ErrNotFound) && r.wasLost() {
		if err = r.resumeFromCopy(); !errors.Is(err, store.ErrConflict) {
			return err
		}
		view, err = r.service.store.Read(uncancelled, r.code, store.Mark{Revision: store.Unknown})
	}
	if err != nil {
		return err
	}
	if view.Side != nil {
		if err := r.readPresence(view.Side.Presence); err != nil {
			return unreadable(err)
		}
	}
	var held table.Table
	if view.Whole {
		if r.wasLost() {
			held = r.table
		}
		err = r.rebuild(view.Entries)
	} else {
		err = r.follow(view.Entries...)
	}
	if err == nil && view.Side != nil {
		err = r.readChat(view.Side.Chat)
	}
	if err != nil {
		return unreadable(err)
	}
	r.mark = view.Mark
	return r.resumeOverNewLog(&held)
}

// follow takes in entries that continue the copy.
func (r *room) follow(entries ...store.Entry) error {
	for _, entry := range entries {
		change, err := r.table.Decode(entry.Data)
		if err != nil {
			return err
		}
		r.apply(entry.Head, change, r.estimatedWorld())
	}
	return nil
}

// rebuild replaces the copy with a whole log, which after a failover may even be older.
func (r *room) rebuild(entries []store.Entry) error {
	first := len(entries) - 1
	for first > 0 && !table.IsWholeRoom(entries[first].Data) {
		first--
	}
	var t table.Table
	for _, entry := range entries[first:] {
		change, err := t.Decode(entry.Data)
		if err != nil {
			return err
		}
		t.Apply(change, table.World{})
	}
	if r.table.Loaded() {
		resyncs.Inc()
	}
	r.stopBot()
	r.table, r.lastWholeSeq, r.playsBots = t, entries[first].Seq, false
	w := r.estimatedWorld()
	r.noteExpiry(w)
	r.roomReplaced(w.Now)
	return nil
}
