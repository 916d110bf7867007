package solver

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

// Position is a reduced position: the boxes that lie open to the mover, and the rest of the board.
type Position struct {
	Offer coins.Offer
	Rest  *coins.Graph
}

// Prepare allocates the table now, and writes to all its pages. The system can take tens of milliseconds
// to provide them, which would otherwise fall between two looks at the clock in the first search.
func (s *Solver) Prepare() {
	const perPage = 4096 / bucketBytes
	if s.table != nil {
		return
	}
	s.table = s.newTable()
	for i := 0; i < len(s.table); i += perPage {
		s.table[i][0].data.Add(0)
	}
}

// Recall returns what is already known of g, whose key is given.
func (s *Solver) Recall(g *coins.Graph, key uint64) Bounds {
	if s.table == nil {
		s.table = s.newTable()
	}
	return s.table.load(key, g.Boxes)
}

// Attempt tries to decide whether p is worth target, by searching about so many positions at most.
// Like Decide and Solve, it returns the bounds of p.Rest; [Bounds.With] gives those of p.
func (s *Solver) Attempt(p Position, target, positions int) (rest Bounds) {
	return s.AttemptUntil(func() bool { return false }, p, target, positions)
}

// AttemptUntil is [Solver.Attempt] for a caller who is on the clock.
func (s *Solver) AttemptUntil(expired func() bool, p Position, target, positions int) (rest Bounds) {
	start, c := s.searched, s.enter(p)
	s.expired, s.stopped = func() bool { return s.searched-start >= positions || expired() }, false
	s.settleFrom(p.Rest, &c, target)
	return c.known
}

// Decide tries to decide whether p is worth target, until ctx ends.
func (s *Solver) Decide(ctx context.Context, p Position, target int) (rest Bounds) {
	c := s.enter(p)
	s.watch(ctx)
	s.together(&c, p.Rest, target)
	return c.known
}

// Solve closes in on the exact value of p, until ctx ends.
func (s *Solver) Solve(ctx context.Context, p Position) (rest Bounds) {
	c := s.enter(p)
	s.watch(ctx)
	guess := p.Offer.Value(s.evaluator.Margin(p.Rest))
	for known := c.known.With(c.Offer); !s.stopped && !known.Exact(); known = c.known.With(c.Offer) {
		s.together(&c, p.Rest, min(max(guess, known.Low+1), known.High))
	}
	return c.known
}

// Move returns a link by which the mover of g makes sure of target, if it finds one before ctx ends.
func (s *Solver) Move(ctx context.Context, g *coins.Graph, target int) (link int, ok bool) {
	c := s.enter(Position{Rest: g})
	s.watch(ctx)
	if len(g.Links) > coins.MaxWalkLinks {
		return 0, false
	}
	s.walk.Start(g)
	// Forget the lower bound, so that the search has to find the move that it came from.
	if s.search(c.Key, Bounds{-g.Boxes - 2, c.known.High}, target).Low < target {
		return 0, false
	}
	return s.frames[len(g.Links)].best, true
}

func (s *Solver) enter(p Position) child {
	key := p.Rest.Key()
	return child{Outcome: coins.Outcome{Key: key, Offer: p.Offer}, known: s.Recall(p.Rest, key)}
}

// watch readies the solver to search until ctx ends.
func (s *Solver) watch(ctx context.Context) {
	s.expired, s.stopped = func() bool { return s.limit > 0 && s.searched >= s.limit || Expired(ctx) }, false
}

// lastYield is when any search last let other goroutines run, in nanoseconds.
var lastYield atomic.Int64

// Expired reports whether a search under ctx must stop. It reads the clock too, since on a busy
// machine a context hears of its own deadline late. Now and then it lets other goroutines run: doing
// so at every call would cost a third of the time, in waking idle processors.
func Expired(ctx context.Context) bool {
	const yieldEvery = time.Millisecond
	now := time.Now()
	if since := time.Duration(now.UnixNano() - lastYield.Load()); since.Abs() >= yieldEvery {
		lastYield.Store(now.UnixNano())
		runtime.Gosched()
	}
	deadline, timed := ctx.Deadline()
	return ctx.Err() != nil || timed && !now.Before(deadline)
}
