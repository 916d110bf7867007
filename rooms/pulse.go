package rooms

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	claimsPerPulse = 64
	retryAfter     = 250 * time.Millisecond // of background work that the store refused
	// cutOffAfter is how long a node keeps its members without a store. It cannot tell whether
	// other nodes are better off, so in the end it has its members reconnect.
	cutOffAfter = 30 * time.Second
)

// Ready reports whether the store answers this server's heartbeats. One shard is enough: while one
// master of a cluster is down, the rooms on the others are still served.
func (s *Service) Ready() bool {
	for i := range s.shards {
		if _, fresh := s.shards[i].estimate(); fresh && !s.shards[i].failing.Load() {
			return true
		}
	}
	return false
}

// pulseAll takes the first reading of every shard's clock.
func (s *Service) pulseAll() error {
	var all errgroup.Group
	for shard := range store.Shards {
		all.Go(func() error { _, err := s.pulse(shard, 0); return err })
	}
	return all.Wait()
}

// pulseLoop sends a shard's heartbeats, and wakes the due rooms that they claim. Each shard has a loop
// of its own, so that a dead master of a cluster holds up no other.
func (s *Service) pulseLoop(shard int) {
	start, pause := time.Now(), retryAfter
	for sleep(s.ctx, pause) {
		pulse, err := s.pulse(shard, claimsPerPulse)
		s.noteHealth(shard, err)
		if err != nil {
			storeErrors.Inc()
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

// pulse sends one heartbeat. A full store still tells the time, so that rooms can be read.
func (s *Service) pulse(shard, claims int) (store.Pulse, error) {
	pulse, err := s.store.Pulse(uncancelled, shard, claims)
	if errors.Is(err, store.ErrFull) {
		s.noteStoreError("", err)
	} else if err != nil {
		return pulse, err
	}
	before := s.shards[shard].latest.Swap(&reading{now: pulse.Now, taken: time.Now(), nodes: pulse.Nodes, born: pulse.Born})
	if before != nil && before.born != pulse.Born && err == nil {
		s.noteShardLost(shard)
	}
	if before != nil && !slices.Equal(before.nodes, pulse.Nodes) {
		for _, r := range s.subscribedRooms(shard) {
			if r.seen.Load().peersChanged(r.clock()) {
				r.post(func(in *inbox) { in.reread = true })
			}
		}
	}
	return pulse, nil
}
