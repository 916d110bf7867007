package boltstore

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// sweepLimit is how many expired things one pulse removes.
const sweepLimit = 64

// clock serves all shards, since one node pulses them all.
type clock struct {
	reading store.Time // at the last pulse; zero in a new file
	pulsed  time.Time
	saved   time.Time
}

// loadClock resumes from the last commit. Nobody could play since, so none of that time counts.
func loadClock(t *tx) clock {
	reading, _ := cutNumber[store.Time](t.get(metaBucket, "clock"))
	return clock{reading: reading, pulsed: time.Now()}
}

// elapsed is how much of the time since the last pulse counts.
func (t *tx) elapsed() time.Duration { return min(max(t.wall.Sub(t.clock.pulsed), 0), store.MaxGap) }

func (t *tx) now() store.Time {
	if t.clock.reading == 0 {
		return t.wall.UnixMilli()
	}
	return t.clock.reading + t.elapsed().Milliseconds()
}

func (t *tx) advanceClock() {
	// The part of a millisecond that the reading cannot show is left for the next pulse.
	t.clock.reading, t.clock.pulsed = t.now(), t.wall.Add(-t.elapsed()%time.Millisecond)
}

// saveClock is part of every commit, so that no later reading is behind what the file holds.
func (t *tx) saveClock() {
	t.put(metaBucket, "clock", []byte(number(t.now())))
	t.put(nodesBucket, t.node, []byte(number(t.now())))
	t.clock.saved = t.wall
}

func (t *tx) forgotten(pulsed store.Time) bool {
	return t.now()-pulsed > store.NodeMemory.Milliseconds()
}

func (t *tx) expired(unixMilli int64) bool { return unixMilli <= t.wall.UnixMilli() }

// Pulse implements [store.Log]. It writes nothing while no room has a due time and nothing expires.
func (s *Store) Pulse(ctx context.Context, shard, limit int) (store.Pulse, error) {
	return query(ctx, s, func(t *tx) (store.Pulse, error) {
		t.advanceClock()
		t.sweep()
		waiting := len(t.firstKeys(dueBucket, dueKey(0, 0), dueKey(store.Shards, 0), 1)) > 0
		if waiting && t.wall.Sub(t.clock.saved) >= store.PulseEvery {
			t.saveClock()
		}
		pulse := store.Pulse{Now: t.now(), Nodes: []string{t.node}}
		if t.writeErr == nil {
			pulse.Due = t.claim(shard, limit)
		}
		return pulse, t.writeErr
	})
}

func (t *tx) claim(shard, limit int) []string {
	var claimed []string
	first := dueKey(shard, 0)
	for _, key := range t.firstKeys(dueBucket, first, dueKey(shard, t.now()+1), limit) {
		r, err := t.room(key[len(first):])
		if err != nil {
			t.delete(dueBucket, key)
			continue
		}
		r.Due = t.now() + store.ClaimFor.Milliseconds()
		t.saveRoom(r)
		claimed = append(claimed, r.code)
	}
	return claimed
}

// sweep removes some of what has expired. Readers ignore the rest until its turn comes.
func (t *tx) sweep() {
	keys := t.firstKeys(expiryBucket, number(0), number(t.wall.UnixMilli()+1), sweepLimit)
	for _, key := range keys {
		t.delete(expiryBucket, key)
		if name := key[numberSize:]; name[:len(roomKind)] == roomKind {
			t.dropRoom(name[len(roomKind):])
		} else {
			t.delete(valuesBucket, name)
		}
	}
	if len(keys) == 0 {
		return
	}
	for _, node := range t.firstKeys(nodesBucket, "", "\xff", sweepLimit) {
		if pulsed, _ := cutNumber[store.Time](t.get(nodesBucket, node)); t.forgotten(pulsed) {
			t.delete(nodesBucket, node)
		}
	}
}
