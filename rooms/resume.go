package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// A room that the store has lost comes back from the copy of a node that holds it. Nobody may be connected
// to a slow game, so that is also saved in the archive: each change leaves a note in the outbox.

// expiryMargin allows for a room's expiry being put off only once a minute, and for clocks that differ.
const expiryMargin = 10 * time.Minute

// SavedRoom is a slow room, as it is kept in the archive until its game ends.
type SavedRoom struct {
	GameRef

	Progress int64 // a room never replaces one that has more
	Head     int64 // the id of the log's last entry
	Expires  time.Time
	Data     []byte
}

// noteOfChange returns what has the outbox save a room. Its id is part of the stored format.
func noteOfChange(code string, entry uint64) *store.Result {
	return &store.Result{ID: code + "@" + strconv.FormatUint(entry, 36)}
}

func changedRoom(result store.Result) (code string, ok bool) {
	code, _, ok = strings.Cut(result.ID, "@")
	return code, ok
}

// saveRooms saves the rooms that notes name, and removes those notes.
func (s *Service) saveRooms(ctx context.Context, shard int, notes []store.Result) (err error) {
	ctx, cancel := context.WithTimeout(ctx, claimResultsFor)
	defer cancel()
	var done []string
	outcomes := map[string]error{}
	for _, note := range notes {
		code, _ := changedRoom(note)
		if _, tried := outcomes[code]; !tried {
			outcomes[code] = s.saveRoom(ctx, code)
		}
		if err = cmp.Or(err, outcomes[code]); outcomes[code] == nil {
			done = append(done, note.ID)
		}
	}
	if len(done) == 0 {
		return err
	}
	return cmp.Or(err, s.store.RemoveResults(uncancelled, shard, done))
}

// saveRoom gives the archive a slow room as it is now, or has it forget one that is over.
func (s *Service) saveRoom(ctx context.Context, code string) error {
	ctx, cancel := context.WithTimeout(ctx, claimResultsFor)
	defer cancel()
	var saved *SavedRoom
	err := s.withRoom(code, func(r *room, since arrival) error {
		err := r.catchUp(since)
		if t := &r.table; err == nil && t.Slow() && t.Status != proto.Finished && !t.Closed {
			saved = &SavedRoom{GameRef{code, t.Game}, t.Progress(), int64(r.mark.Head.ID), r.keptUntil, t.Resume(table.World{Now: t.At}).Encode()}
		}
		return err
	})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	case saved == nil:
		return s.config.Ledger.Unsave(ctx, code)
	}
	return s.config.Ledger.Save(ctx, *saved)
}

// resumeSavedRooms puts back those that the store lacks, or holds an older state of.
func (s *Service) resumeSavedRooms(ctx context.Context) error {
	return s.config.Ledger.SavedRooms(ctx, func(page []SavedRoom) error {
		codes := make([]string, len(page))
		for i, saved := range page {
			codes[i] = saved.Code
		}
		marks, err := s.store.Marks(uncancelled, codes)
		for i, mark := range marks {
			if int64(mark.Head.ID) != page[i].Head {
				err = cmp.Or(err, s.resumeSaved(page[i]))
			}
		}
		return err
	})
}

func (s *Service) resumeSaved(saved SavedRoom) error {
	kept, err := table.Load(saved.Data)
	if err != nil {
		s.log.Error("cannot read a saved room", "room", saved.Code, "error", err)
		return nil
	}
	return s.replace(saved.Code, func(t *table.Table, w table.World) (*table.Change, error) {
		if t.Loaded() && (t.Closed || t.Progress() >= kept.Progress()) {
			return nil, nil
		}
		s.log.Warn("the room store had lost a slow game's moves, and gets them from the database", "room", saved.Code)
		return kept.Resume(w), nil
	})
}

// checkExpected refuses, for the moment, a room that the store lacks but will get back.
func (s *Service) checkExpected(code string) error {
	if s.config.Ledger == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.ctx, archivePatience)
	defer cancel()
	switch expected, err := s.config.Ledger.Expects(ctx, code); {
	case err != nil:
		return s.archiveDown(err)
	case expected:
		s.behind.Store(true)
		return proto.Refuse(proto.Unavailable, "rooms.store_down")
	}
	return nil
}

// noteExpiry records until when the store is sure to keep the room, as it is at a time.
func (r *room) noteExpiry(w table.World) {
	r.keptUntil = w.Wall.Add(keepFor(&r.table.State) - time.Duration(w.Now-r.table.At)*time.Millisecond - expiryMargin)
}

// wasLost reports whether the store should have had a room that it did not find.
func (r *room) wasLost() bool {
	return r.table.Loaded() && !r.table.Archived && time.Now().Before(r.keptUntil)
}

// resumeFromCopy begins the room's log again. It is a store.ErrConflict if another node was quicker.
func (r *room) resumeFromCopy() error {
	pulse, err := r.service.pulse(r.shard, 0) // The clock was lost too.
	if err != nil {
		return err
	}
	lost, mark := r.table, r.mark
	r.stopBot()
	r.table, r.mark, r.lastWholeSeq = table.Table{}, store.Mark{Revision: store.Unknown}, 0
	r.presence = presence{here: slices.Clone(r.presence.here)}
	w := r.world(pulse.Now)
	if err := r.commit(lost.Resume(w), w); err != nil {
		r.table, r.mark = lost, mark
		return err
	}
	r.service.lossWarning.Do(func() {
		r.service.log.Warn("the room store had lost a room, and gets it from this node", "room", r.code)
	})
	return nil
}

// resumeOverNewLog puts back the copy that this node held, if the room was lost and then made afresh, by
// its tournament or from the archive, before this node noticed.
func (r *room) resumeOverNewLog(held *table.Table) error {
	if !held.Loaded() || held.Created == r.table.Created || held.Progress() <= r.table.Progress() {
		return nil
	}
	pulse, err := r.service.pulse(r.shard, 0)
	if err != nil {
		return err
	}
	w := r.world(pulse.Now)
	return r.commit(held.Resume(w), w)
}

// noteShardLost follows a pulse that found a shard without its data.
func (s *Service) noteShardLost(shard int) {
	s.log.Error("the room store has lost its data: rooms in use, slow games and tournaments' rooms are being put back", "shard", shard)
	s.behind.Store(true)
	for _, r := range s.subscribedRooms(shard) {
		r.post(func(in *inbox) { in.reread = true })
	}
}
