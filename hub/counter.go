package hub

import (
	"sync"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

// counter limits how many of something each key has at once. A nil one allows everything.
type counter struct {
	name string // the label of its metric
	most int
	text string // the catalogue's key for its refusal

	mu     sync.Mutex
	counts map[string]int
}

func newCounter(name string, most int, text string) *counter {
	return &counter{name: name, most: most, text: text, counts: map[string]int{}}
}

// enter counts one more, or refuses.
func (c *counter) enter(key string) error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts[key] >= c.most {
		metrics.Limited.WithLabelValues(c.name).Inc()
		return proto.Refuse(proto.RateLimited, c.text, "limit", c.most)
	}
	c.counts[key]++
	return nil
}

func (c *counter) leave(key string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts[key]--; c.counts[key] == 0 {
		delete(c.counts, key)
	}
}
