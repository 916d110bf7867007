package rooms

import (
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	claimsPerPulse = 64
	retryAfter     = 250 * time.Millisecond // of background work that the store refused
	auditEvery     = 5 * time.Second
	// cutOffAfter is how long a node keeps its members without a store. It cannot tell whether
	// other nodes are better off, so in the end it sends them to find out.
	cutOffAfter = 30 * time.Second
)

// shardClock is this node's view of one shard, as of its latest pulse.
type shardClock struct {
	latest  atomic.Pointer[reading]
	failing atomic.Bool
}

type reading struct {
	now   store.Time
	taken time.Time
	nodes []string
}

func millis(d time.Duration) store.Time { return store.Time(d.Milliseconds()) }

// estimate returns the shard's time, which is never ahead of the store's. It is not fresh once the
// latest pulse is so old that the store's clock may, or may not, have stopped for an outage.
func (c *shardClock) estimate() (now store.Time, fresh bool) {
	r := c.latest.Load()
	age := time.Since(r.taken)
	return r.now + millis(min(age, store.MaxGap)), age <= store.MaxGap
}

// down reports whether the shard has been failing for a while. Rooms then give up at once, where
// each caller would otherwise wait out a timeout in turn, under the room's lock.
func (c *shardClock) down() bool {
	if !c.failing.Load() {
		return false
	}
	_, fresh := c.estimate()
	return !fresh
}

func (c *shardClock) alive(node string) bool { return slices.Contains(c.latest.Load().nodes, node) }

// now returns a time that is fit to be stamped on an entry.
func (s *Service) now(shard int) (store.Time, error) {
	if now, fresh := s.shards[shard].estimate(); fresh {
		return now, nil
	}
	if s.shards[shard].down() {
		return 0, errStoreDown
	}
	pulse, err := s.pulse(shard, 0)
	return pulse.Now, err
}

// Ready reports whether the store answered this server's latest heartbeats.
func (s *Service) Ready() bool {
	for i := range s.shards {
		if _, fresh := s.shards[i].estimate(); !fresh || s.shards[i].failing.Load() {
			return false
		}
	}
	return true
}

func (s *Service) startClocks() error {
	var first errgroup.Group
	for shard := range store.Shards {
		first.Go(func() error { _, err := s.pulse(shard, 0); return err })
	}
	if err := first.Wait(); err != nil {
		return err
	}
	for shard := range store.Shards {
		s.spawn(func() { s.keepTime(shard) })
	}
	return nil
}

// keepTime pulses a shard, and wakes the rooms that it hands out. Each shard has a loop of its own,
// so that a dead master of a cluster holds up no other.
func (s *Service) keepTime(shard int) {
	start, pause := time.Now(), retryAfter
	for sleep(s.ctx, pause) {
		pulse, err := s.pulse(shard, claimsPerPulse)
		s.noteHealth(shard, err)
		if err != nil {
			metrics.StoreErrors.Inc()
			pause = retryAfter
			continue
		}
		for _, code := range pulse.Due {
			r := s.acquire(code)
			r.post(func(in *inbox) { in.claimed = true })
			s.release(r)
		}
		// The shards keep in step, so that their pulses travel together.
		pause = store.PulseEvery - time.Since(start)%store.PulseEvery
	}
}

func (s *Service) noteHealth(shard int, err error) {
	clock := &s.shards[shard]
	switch wasFailing := clock.failing.Swap(err != nil); {
	case s.ctx.Err() != nil:
	case err != nil && !wasFailing:
		s.log.Warn("the store does not answer", "shard", shard, "error", err)
	case err != nil && time.Since(clock.latest.Load().taken) > cutOffAfter:
		for _, r := range s.subscribedRooms(shard) {
			r.dismissAll(errStoreDown)
		}
	case err == nil && wasFailing:
		s.log.Info("the store answers again", "shard", shard)
		for _, r := range s.subscribedRooms(shard) {
			r.post(func(in *inbox) { in.reread, in.resumed = true, true })
		}
	}
}

func (s *Service) pulse(shard, claims int) (store.Pulse, error) {
	pulse, err := s.store.Pulse(uncancelled, shard, claims)
	if err != nil {
		return pulse, err
	}
	before := s.shards[shard].latest.Swap(&reading{now: pulse.Now, taken: time.Now(), nodes: pulse.Nodes})
	if before != nil && !slices.Equal(before.nodes, pulse.Nodes) {
		for _, r := range s.subscribedRooms(shard) {
			if r.seen.Load().outdated(r.clock()) {
				r.post(func(in *inbox) { in.reread = true })
			}
		}
	}
	return pulse, nil
}

// audit compares this node's rooms with the store from time to time, since a lost last hint leaves no gap.
func (s *Service) audit() {
	for sleep(s.ctx, auditEvery) {
		// One dead master of a cluster would fail the audit for all.
		rooms := slices.DeleteFunc(s.subscribedRooms(everyShard), func(r *room) bool { return r.clock().failing.Load() })
		codes := make([]string, len(rooms))
		before := make([]store.Mark, len(rooms))
		for i, r := range rooms {
			codes[i], before[i] = r.code, r.seen.Load().mark
		}
		marks, err := s.store.Marks(uncancelled, codes)
		if err != nil {
			continue // the pulses report an outage
		}
		for i, r := range rooms {
			// A copy that moved meanwhile is in touch with the store; the next audit will do.
			if seen := r.seen.Load(); seen.mark == before[i] && seen.mark != marks[i] || seen.outdated(r.clock()) {
				r.post(func(in *inbox) { in.reread = true })
			}
		}
	}
}

const everyShard = -1

func (s *Service) subscribedRooms(shard int) (rooms []*room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rooms {
		if r.subscribed && (shard == everyShard || shard == r.shard) {
			rooms = append(rooms, r)
		}
	}
	return rooms
}
