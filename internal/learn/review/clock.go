package review

import (
	"context"
	"time"
)

const (
	// slice is the longest that a review works without offering to yield.
	slice = 250 * time.Millisecond
	// yieldFactor is how many times longer than it worked a review then waits, at most, for the
	// processor to be free. It must not wait for good: a popular server is always busy.
	yieldFactor = 3
	yieldStep   = 20 * time.Millisecond
)

// workClock spends a budget of working time in slices, and yields between them.
type workClock struct {
	budget time.Duration
	busy   func() bool
	spent  time.Duration // before since
	since  time.Time     // the end of the last offer to yield
}

func newWorkClock(budget time.Duration, busy func() bool) *workClock {
	if busy == nil {
		busy = func() bool { return false }
	}
	return &workClock{budget: budget, busy: busy, since: time.Now()}
}

// attempt calls work, a slice at a time, until it succeeds. It gives up when that share of the
// budget is spent, or when work fails with time to spare, since more time would not help.
func (c *workClock) attempt(ctx context.Context, share float64, work func(context.Context) bool) bool {
	for {
		c.yield(ctx)
		left := time.Duration(share*float64(c.budget)) - c.spent - time.Since(c.since)
		if left <= 0 || ctx.Err() != nil {
			return false
		}
		deadline := time.Now().Add(min(left, slice))
		sliceCtx, cancel := context.WithDeadline(ctx, deadline)
		done := work(sliceCtx)
		cancel()
		if done || time.Now().Before(deadline) {
			return done
		}
	}
}

func (c *workClock) yield(ctx context.Context) {
	worked := time.Since(c.since)
	if worked < yieldStep {
		return
	}
	for owed := yieldFactor * worked; owed > 0 && ctx.Err() == nil && c.busy(); owed -= yieldStep {
		time.Sleep(min(owed, yieldStep))
	}
	c.spent, c.since = c.spent+worked, time.Now()
}
