package rooms

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/metrics"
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
	keepHistory  = keepPlaying + keepFinished
)

func keepFor(status proto.Status) time.Duration {
	switch status {
	case proto.Waiting:
		return keepWaiting
	case proto.Playing:
		return keepPlaying
	default:
		return keepFinished
	}
}

// commit appends an entry, and only then takes it into the copy and announces it.
func (r *room) commit(entry []byte, w table.World) error {
	dueBefore := store.Never
	if r.table.Loaded() {
		dueBefore = r.table.Due(w, r.service.botGrace())
	}
	next, move, err := r.table.Apply(entry)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}
	a := &store.Append{Room: r.code, Parent: r.mark.Head, ID: rand.Uint64() | 1, Data: entry}
	if due := next.Due(w, r.service.botGrace()); due != store.Never || dueBefore != store.Never {
		a.Due = due
	}
	// Most moves change nothing but the log. Expiry is put off at most once a minute.
	const minute = 60_000
	if move == nil || next.Status != r.table.Status || next.At/minute != r.table.At/minute {
		a.Keep = keepFor(next.Status)
	}
	if (move == nil || next.Status != r.table.Status) && (next.Listed() || r.table.Listed()) {
		a.Listing = &store.Listing{Order: next.Created, Summary: next.Listing()}
	}
	if move == nil {
		err = r.prepareWholeRoom(a, &next, w)
	}
	if err == nil {
		began := time.Now()
		err = r.service.store.Append(uncancelled, a)
		metrics.AppendSeconds.Observe(time.Since(began).Seconds())
	}
	if err != nil {
		r.table.Rewind()
		return err
	}

	if move != nil {
		metrics.Moves.Inc()
	}
	if next.Status == proto.Finished && r.table.Status != proto.Finished {
		metrics.GamesFinished.Inc()
	}
	r.adopt(store.Head{Seq: a.Parent.Seq + 1, ID: a.ID}, &next, move, w.Now)
	r.leads = true
	return nil
}

// prepareWholeRoom does what goes with an entry that is not a move.
func (r *room) prepareWholeRoom(a *store.Append, next *table.Table, w table.World) error {
	// The whole room before this one is kept, so that a node which is a little behind misses no move.
	a.TrimBefore = r.base
	if next.Status == proto.Playing && r.table.Status != proto.Playing && !next.Attended() {
		if err := r.service.checkBotRoom(); err != nil {
			return err
		}
	}
	known := r.table.People()
	if r.table.Loaded() && next.Game != r.table.Game {
		a.Blob = &store.Blob{Name: gameBlob(r.table.Game), Data: r.table.Snapshot(), Keep: keepFinished}
		known = nil
	}
	// These two come first: they do no harm if the append fails, and could not be made up for if it
	// succeeded and this node died.
	for _, player := range next.People() {
		if !slices.Contains(known, player) {
			if err := r.service.store.Remember(uncancelled, player, gameRef(r.code, next.Game), keepHistory); err != nil {
				return err
			}
		}
	}
	if !r.table.Loaded() {
		return nil
	}
	r.sight(append(next.People(), r.table.People()...), w.Now)
	return r.announce(r.presence.announcedWatchers)
}

// adopt takes a stored entry into the copy, and announces it.
func (r *room) adopt(head store.Head, next *table.Table, move *proto.Move, now store.Time) {
	r.table, r.mark.Head, r.leads = *next, head, false
	if move == nil {
		r.base = head.Seq
	} else {
		r.audience.send(move)
	}
	if move == nil || r.table.Status == proto.Finished {
		r.replaced(now)
	} else {
		// A move can start a clock, and nothing else.
		r.deadline = min(r.deadline, r.table.TimeUp())
	}
}

// replaced follows any change to the table but a move.
func (r *room) replaced(now store.Time) {
	r.deadline = 0
	for _, m := range r.audience.everyone() {
		if err := r.table.Admit(m.actor.Player); err != nil {
			m.dismiss(err)
		}
	}
	r.audience.classify(func(player string) bool { return r.table.SeatOf(player) >= 0 })
	r.sight(r.table.People(), now)
	r.showRoom(r.world(now))
}
