package load

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"syscall"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/proto"
)

// A limitError is a limit, of this machine or of the server, that stopped the run.
type limitError struct{ error }

func limitMet(ctx context.Context) error {
	if limit, ok := errors.AsType[limitError](context.Cause(ctx)); ok {
		return limit
	}
	return nil
}

// stopAtLimit ends the run if err comes from a limit, since the figures would measure only that.
func (r *run) stopAtLimit(err error) {
	refusal, refused := errors.AsType[*proto.Error](err)
	switch {
	case refused && refusal.Code == proto.RateLimited:
		r.stopBecause(fmt.Sprintf("the server applied a limit (%q): for a load test, start it with --rate-limits=false", refusal.Message))
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		r.stopBecause("this process reached its limit on open files: raise it with ulimit -n, or share the load among several processes")
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		r.stopBecause("this machine has no port left for that server: name the server by several of its addresses")
	}
}

// stopIfTurnedAway ends the run if err, which ended a first attempt to join, says that the server is full.
func (r *run) stopIfTurnedAway(err error) {
	if closed, ok := errors.AsType[websocket.CloseError](err); ok && closed.Code == websocket.StatusTryAgainLater {
		r.stopBecause(fmt.Sprintf("the server turned one away (%q): see its --max-connections and --max-rooms, or start it with --rate-limits=false", closed.Reason))
	}
}

func (r *run) stopBecause(explanation string) {
	r.abort(limitError{fmt.Errorf("stopped at %d connections, because %s", r.network.count(), explanation)})
}

// note counts an error by its kind.
func (r *run) note(err error) {
	r.stopAtLimit(err)
	r.errors.add(kindOf(err), 1)
}

func kindOf(err error) string {
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		return fmt.Sprintf("refused as %q", refusal.Code)
	}
	switch status := websocket.CloseStatus(err); {
	case status != -1:
		return fmt.Sprintf("closed with status %d", status)
	case errors.Is(err, context.DeadlineExceeded):
		return "no answer in time"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused"
	default:
		return "connection lost"
	}
}

// A tally counts errors by kind.
type tally struct {
	mu     sync.Mutex
	counts map[string]int64
}

func (t *tally) add(kind string, count int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = make(map[string]int64)
	}
	t.counts[kind] += count
}

// snapshot is never nil.
func (t *tally) snapshot() map[string]int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	counts := make(map[string]int64)
	maps.Copy(counts, t.counts)
	return counts
}
