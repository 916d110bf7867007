package rooms

import (
	"math/rand/v2"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// How long things are kept after their last change.
const (
	day          = 24 * time.Hour
	keepWaiting  = day
	keepPlaying  = 7 * day
	keepFinished = 30 * day
	keepArchived = time.Hour
	keepSlow     = (proto.MaxHolidayDays+proto.MaxDays)*day + keepPlaying
	keepHistory  = max(keepSlow, keepPlaying+keepFinished)
)

func keepFor(room *table.State) time.Duration {
	switch {
	case room.SlowRematchOffered():
		return keepFinished
	case room.Archived && len(room.Removed) == 0 && !room.Closed: // the archive can restore all of it
		return keepArchived
	case room.Status == proto.Finished || room.Closed:
		return keepFinished
	case room.Slow():
		return keepSlow
	case room.Status == proto.Playing:
		return keepPlaying
	default:
		return keepWaiting
	}
}

// commit appends a change to the log, and only then applies it to the copy and queues its events.
func (r *room) commit(next *table.Change, w table.World) error {
	a := r.appendFor(next, w)
	// The players' lists of games and their presence are stored first. That does no harm if the append
	// fails, and could not be made up for if it succeeded and this node died.
	r.addToHistories(next)
	if !next.IsMove() && r.table.Loaded() {
		r.notePresent(append(next.People(), r.table.People()...), w.Now, w.Now)
		if err := r.storePresence(r.presence.announcedSpectators); err != nil {
			return err
		}
	}

	began := time.Now()
	err := r.service.store.Append(uncancelled, a)
	appendSeconds.Observe(time.Since(began).Seconds())
	if err != nil {
		return err
	}

	r.bill.Keep()
	if next.IsMove() {
		movesStored.Add(1)
	}
	if r.endsGame(next) {
		gamesFinished.Inc()
		r.service.wakeArchiveLoop(r.shard)
	}
	if r.endsGame(next) || r.table.SlowRematchOffered() && !next.SlowRematchOffered() {
		r.removeFromUnfinished()
	}
	r.service.notifyPlayers(r.table.Summons(next, w.Presence))
	r.apply(store.Head{Seq: a.Parent.Seq + 1, ID: a.ID}, next, w)
	r.playsBots = true
	return nil
}

// appendFor returns a change's entry, with all else that the store is to change in the same step.
func (r *room) appendFor(next *table.Change, w table.World) *store.Append {
	current, grace := &r.table, r.service.botGrace()
	id := rand.Uint64() | 1 // never zero
	a := &store.Append{Room: r.code, Parent: r.mark.Head, ID: id, Data: next.Encode()}
	if due := next.Due(w, grace); due != store.Never || current.Due(w, grace) != store.Never {
		a.Due = due
	}
	// Most moves change nothing but the log. Expiry is put off at most once a minute.
	if minute := millis(time.Minute); next.IsWholeRoom() || next.At/minute != current.At/minute {
		a.Keep = keepFor(&next.State)
	}
	if current.Relists(next) {
		a.Listing = &store.Listing{Order: next.Created, Summary: next.Listing(), Open: next.Listed() && next.Open()}
	}
	if (next.Slow() || current.Slow()) && r.service.config.Ledger != nil {
		a.Result = noteOfChange(r.code, id)
	}
	if !next.IsWholeRoom() {
		return a
	}
	// The whole room before this one is kept, so that a node which is a little behind misses no move.
	if a.TrimBefore = r.lastWholeSeq; next.Trimmed {
		a.TrimBefore = max(r.lastWholeSeq, a.Parent.Seq)
	}
	if next.Erases() {
		a.TrimBefore = a.Head().Seq
	}
	if current.Status == proto.Finished && next.Game != current.Game && !current.Archived {
		a.Blob = &store.Blob{Name: gameBlob(current.Game), Data: current.Record(), Keep: keepFinished}
	}
	// A finished room that is put back lost its result with the rest.
	if (r.endsGame(next) || !current.Loaded()) && !next.Archived && next.PlayedByPeople() && r.service.config.Archive != nil {
		a.Result = &store.Result{ID: gameRef(r.code, next.Game), Data: next.Result()}
	}
	return a
}

func (r *room) endsGame(next *table.Change) bool {
	return next.Status == proto.Finished && r.table.Loaded() && (r.table.Status != proto.Finished || r.table.Game != next.Game)
}

func (r *room) changesSlowTurn(next *table.Change) bool {
	return next.Slow() && (next.Status != r.table.Status || next.Status == proto.Playing && next.Turn() != r.table.Turn())
}

// apply takes a stored change into the copy, and queues its events for the members.
func (r *room) apply(head store.Head, change *table.Change, w table.World) {
	r.mark.Head, r.playsBots = head, false
	if move := r.table.Apply(change, w); move != nil {
		r.audience.send(move, toAll)
	}
	r.noteExpiry(w)
	if change.IsWholeRoom() {
		r.lastWholeSeq = head.Seq
		r.roomReplaced(w.Now)
		return
	}
	r.shown.appearance = r.shown.appearance.Moved()
	r.deadline = min(r.deadline, r.table.TurnDeadline())
}

// roomReplaced follows any change to the copy but a plain move.
func (r *room) roomReplaced(now store.Time) {
	r.deadline = 0 // unknown, so that overdue works it out again
	for _, m := range r.audience.everyone() {
		if err := r.table.Admit(m.person); err != nil {
			r.dismissals = append(r.dismissals, dismissal{m, err})
		}
	}
	r.audience.classify(func(player string) bool { return r.table.SeatOf(player) >= 0 })
	r.notePresent(r.table.People(), now, now)
	r.sendRoom(r.world(now))
	r.releaseHeldChat()
}
