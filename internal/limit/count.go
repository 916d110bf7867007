package limit

import (
	"sync"

	"github.com/doublecross/doublecross/proto"
)

// Count limits how many of something each key has at once.
type Count struct {
	name, text string
	most       int

	mu     sync.Mutex
	counts map[string]int
}

// Enter counts one more, or refuses.
func (c *Count) Enter(key string) error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts[key] >= c.most {
		Met(c.name)
		return proto.Refuse(proto.RateLimited, c.text, "limit", c.most)
	}
	c.counts[key]++
	return nil
}

// Leave undoes an Enter that was not refused.
func (c *Count) Leave(key string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts[key]--; c.counts[key] == 0 {
		delete(c.counts, key)
	}
}
