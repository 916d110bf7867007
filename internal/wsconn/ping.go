package wsconn

import (
	"context"
	"time"
)

// A silent link is noticed within pingAfter, pongTimeout and two sweeps. That must stay under the 30 s
// after which a player counts as away by default.
const (
	sweepEvery  = 2 * time.Second
	pingAfter   = 14 * time.Second // of silence
	pongTimeout = 10 * time.Second
)

// pingLoop finds dead links. One loop for all connections costs less than a timer for each.
func (s *Server) pingLoop(ctx context.Context) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.workers.stopIdle()
			for _, c := range s.open() {
				c.checkLink(s.uptime())
			}
		}
	}
}

// checkLink pings a connection that has been silent, and cuts one that has not answered.
func (c *Conn) checkLink(now time.Duration) {
	if c.held.Load() {
		return // The silence is the server's own.
	}
	switch heard := time.Duration(c.heard.Load()); {
	case c.pinged > heard && now-c.pinged >= pongTimeout:
		c.Close(noPong)
	case c.pinged <= heard && now-heard >= pingAfter:
		c.pinged = now
		_, _ = c.out.Write([]byte{pingFrame, 0}) // the reader finds out about a failure
	}
}

func (c *Conn) hear() { c.heard.Store(int64(c.server.uptime())) }

func (s *Server) uptime() time.Duration { return time.Since(s.started) }
