package hub

import (
	"sync"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/refusal"
	"github.com/doublecross/doublecross/proto"
)

// connCounter limits the open sockets of the node and of each address. A nil one allows everything.
type connCounter struct {
	max int

	mu        sync.Mutex
	total     int
	byAddress map[string]int
}

func newConnCounter(limit int) *connCounter {
	return &connCounter{max: limit, byAddress: map[string]int{}}
}

// enter counts a socket, or refuses it.
func (c *connCounter) enter(address string) error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.total >= c.max:
		metrics.Limited.WithLabelValues("connections_per_node").Inc()
		return refusal.New(proto.RateLimited, "limits.nodeConnections", "limit", c.max)
	case c.byAddress[address] >= connectionsPerAddress:
		metrics.Limited.WithLabelValues("connections_per_address").Inc()
		return refusal.New(proto.RateLimited, "limits.addressConnections", "limit", connectionsPerAddress)
	}
	c.total++
	c.byAddress[address]++
	return nil
}

func (c *connCounter) leave(address string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total--
	if c.byAddress[address]--; c.byAddress[address] == 0 {
		delete(c.byAddress, address)
	}
}
