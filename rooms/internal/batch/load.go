package batch

import (
	"sync"
	"time"
)

// A load is heavy from 5,000 calls a second. Below that a node has time to spare, and no call waits.
const (
	loadWindow = 50 * time.Millisecond
	heavyCalls = 250
)

// Load counts the calls of the queues that share a node. The zero value is ready to use.
type Load struct {
	mu         sync.Mutex
	since      time.Time
	calls      int
	heavyUntil time.Time
}

// add counts a batch, and reports whether the load is heavy.
func (l *Load) add(calls int, now time.Time) (heavy bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.since) > loadWindow {
		l.since, l.calls = now, 0
	}
	if l.calls += calls; l.calls >= heavyCalls {
		l.heavyUntil = l.since.Add(2 * loadWindow) // by when the next window has had its say
	}
	return now.Before(l.heavyUntil)
}
