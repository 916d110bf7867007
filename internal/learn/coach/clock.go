package coach

import (
	"context"
	"time"
)

const (
	// slice is the longest that a coach works without a pause, if it has been given one.
	slice = 100 * time.Millisecond

	// Counted work is in steps, each about as long as the solver takes over one position.
	step          = time.Microsecond
	stepsPerVisit = 6 // of the tree search
	edgesPerStep  = 8 // of a board that is read
)

// workClock spends a budget of working time in slices, and pauses between them.
type workClock struct {
	Limits
	steps  int
	before time.Duration // the work done before since
	since  time.Time     // the end of the last pause
}

func (c *workClock) spent() time.Duration {
	if c.Counted {
		return time.Duration(c.steps) * step
	}
	return c.before + time.Since(c.since)
}

// Spent returns how long the coach has worked.
func (c *Coach) Spent() time.Duration { return c.clock.spent() }

// Pause lets others work first, if the coach's limits say how.
func (c *Coach) Pause(ctx context.Context) {
	if k := c.clock; k.Pause != nil && ctx.Err() == nil {
		k.before += time.Since(k.since)
		k.Pause(ctx)
		k.since = time.Now()
	}
}

// left pauses if it is time to, and returns how much of the coach's share remains.
func (c *Coach) left(ctx context.Context) time.Duration {
	if time.Since(c.clock.since) >= slice {
		c.Pause(ctx)
	}
	if ctx.Err() != nil {
		return 0
	}
	return time.Duration(c.share*float64(c.clock.Budget)) - c.Spent()
}

// attempt calls work on a board of so many edges, a slice at a time, until it succeeds. Work must stop
// when its context ends, and go on from there when it is called again. Attempt gives up when the
// coach's share is spent, or when work fails with time to spare, since more time would not help.
func (c *Coach) attempt(ctx context.Context, edges int, work func(context.Context) bool) bool {
	for left := c.left(ctx); left > 0; left = c.left(ctx) {
		if c.clock.Counted {
			return c.count(ctx, edges, left, work)
		}
		if c.clock.Pause != nil { // each new slice repeats some work, so there are slices only if they serve to pause
			left = min(left, slice-time.Since(c.clock.since))
		}
		deadline := time.Now().Add(left)
		sliceCtx, cancel := context.WithDeadline(ctx, deadline)
		done := work(sliceCtx)
		cancel()
		if done || time.Now().Before(deadline) {
			return done
		}
	}
	return false
}

func (c *Coach) count(ctx context.Context, edges int, left time.Duration, work func(context.Context) bool) bool {
	s := c.kit.solver
	before := s.Searched()
	s.Allow(1 + int(left/step))
	defer s.Allow(0)
	done := work(ctx)
	c.clock.steps += s.Searched() - before + 1 + edges/edgesPerStep
	return done
}
