package coach

import (
	"context"
	"time"
)

const (
	// slice is the longest that a coach works without offering to yield.
	slice = 250 * time.Millisecond
	// yieldFactor is how many times longer than it worked a coach then waits, at most, for the
	// processor to be free. It must not wait for good: a popular server is always busy.
	yieldFactor = 3
	yieldStep   = 20 * time.Millisecond
)

// workClock spends a budget of working time in slices, and yields between them.
type workClock struct {
	Limits
	before time.Duration // the work done before since
	since  time.Time     // the end of the last offer to yield
}

func (c *workClock) spent() time.Duration { return c.before + time.Since(c.since) }

// attempt calls work, a slice at a time, until it succeeds. It gives up when that share of the
// budget is spent, or when work fails with time to spare, since more time would not help.
func (c *workClock) attempt(ctx context.Context, share float64, work func(context.Context) bool) bool {
	for {
		c.yield(ctx)
		left := time.Duration(share*float64(c.Budget)) - c.spent()
		if left <= 0 || ctx.Err() != nil {
			return false
		}
		if c.Busy != nil { // each new slice repeats some work, so there are slices only if they serve to yield
			left = min(left, slice)
		}
		deadline := time.Now().Add(left)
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
	if worked < yieldStep || c.Busy == nil {
		return
	}
	for owed := yieldFactor * worked; owed > 0 && ctx.Err() == nil && c.Busy(); owed -= yieldStep {
		time.Sleep(min(owed, yieldStep))
	}
	c.before, c.since = c.before+worked, time.Now()
}
