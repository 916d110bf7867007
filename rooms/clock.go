package rooms

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// shardClock is this node's view of one shard, as of its latest pulse.
type shardClock struct {
	latest  atomic.Pointer[reading]
	failing atomic.Bool
	// databaseOutage is the latest time in which accounts could not sign in, on this shard's clock.
	databaseOutage atomic.Pointer[table.Lockout]
}

type reading struct {
	now   store.Time
	taken time.Time
	nodes []string
	born  int64
}

func millis(d time.Duration) store.Time { return d.Milliseconds() }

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
