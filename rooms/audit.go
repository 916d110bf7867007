package rooms

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const auditEvery = 5 * time.Second

// seen is how much of the store a room's copy has read. It is for those who may not wait for the room's lock.
type seen struct {
	mark  store.Mark
	peers []peer
}

func (r *room) publishSeen() { r.seen.Store(&seen{r.mark, r.presence.peers}) }

// peersChanged reports whether one of the room's other nodes has died, or come back, since it was read.
func (s *seen) peersChanged(c *shardClock) bool {
	return slices.ContainsFunc(s.peers, func(p peer) bool { return p.alive != c.alive(p.node) })
}

// auditLoop compares this node's rooms with the store from time to time. Nothing else would find out
// that a room's last notice was lost.
func (s *Service) auditLoop() {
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
			if seen := r.seen.Load(); seen.mark == before[i] && seen.mark != marks[i] || seen.peersChanged(r.clock()) {
				r.post(func(in *inbox) { in.reread = true })
			}
		}
	}
}
