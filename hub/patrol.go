package hub

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/metrics"
)

const (
	patrolEvery  = 2 * time.Second
	pingAfter    = 15 * time.Second // of silence
	pongTimeout  = 10 * time.Second
	closeTimeout = 5 * time.Second
)

// patrol is the hub's housekeeping. One loop for all sockets costs less than a timer for each.
func (h *Hub) patrol(ctx context.Context) {
	ticker := time.NewTicker(patrolEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			h.limits.forgetFullBuckets()
			h.crew.retireIdle()
			for _, s := range h.openSockets() {
				if now.Sub(time.UnixMilli(s.heard.Load())) >= pingAfter && !s.pinging.Swap(true) {
					s.spawn(s.ping)
				}
			}
		}
	}
}

func (s *socket) hear() { s.heard.Store(time.Now().UnixMilli()) }

// ping cuts a socket whose other end has gone without a word.
func (s *socket) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), pongTimeout)
	defer cancel()
	if s.ws.Ping(ctx) == nil {
		s.hear()
		s.pinging.Store(false)
	} else if !s.dropped.Load() && ctx.Err() != nil {
		metrics.Drops.WithLabelValues("no_pong").Inc()
		s.out.cut()
	}
}
