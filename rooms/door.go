package rooms

import (
	"time"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

const (
	doorWidth = 16
	doorWait  = 5 * time.Second // less than a client waits for its welcome
)

// door lets a few members of a shard come or go at a time, in order of arrival. If everyone
// reconnects at once and all ask the store together, all of them time out, again and again.
type door chan struct{}

// enter waits for a turn to join, and gives up if the queue is so long that the client would.
func (d door) enter() error {
	select {
	case d <- struct{}{}:
		return nil
	case <-time.After(doorWait):
		metrics.Limited.WithLabelValues("joins_per_node").Inc()
		return proto.Errorf(proto.RateLimited, "too many people are joining this server at once: try again shortly")
	}
}

// exit waits for a turn to leave.
func (d door) exit() { d <- struct{}{} }

// passed ends a turn.
func (d door) passed() { <-d }
