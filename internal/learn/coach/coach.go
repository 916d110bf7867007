// Package coach puts the solver to work for people, within a budget of time: it proves positions,
// plays perfectly, explains mistakes and judges exercises. All its games have two seats.
package coach

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// DefaultBudget is how long a coach works, at most, unless it is told otherwise.
const DefaultBudget = 8 * time.Second

// Limits bound a coach's work. The zero value is ready to use.
type Limits struct {
	Budget time.Duration // of work, not counting time spent yielding
	Busy   func() bool   // reports whether the processor is wanted for something more urgent
}

// Coach does one task, and its budget runs from [New]. It is not safe for concurrent use.
type Coach struct {
	solver  *solver.Solver
	regions func() *nimstring.Solver // made on first use
	clock   *workClock
	share   float64 // of the budget, by whose end it gives up
}

// New returns a coach. The solver may serve one coach after another, and remembers its proofs.
func New(s *solver.Solver, limits Limits) *Coach {
	limits.Budget = cmp.Or(limits.Budget, DefaultBudget)
	regions := sync.OnceValue(func() *nimstring.Solver { return nimstring.New(controlMemory) })
	return &Coach{solver: s, regions: regions, clock: &workClock{Limits: limits, since: time.Now()}, share: 1}
}

// Until returns a coach that spends the same budget, and gives up once a share of it has gone.
func (c *Coach) Until(share float64) *Coach {
	return &Coach{solver: c.solver, regions: c.regions, clock: c.clock, share: share}
}

// Spent returns how long the coach has worked.
func (c *Coach) Spent() time.Duration { return c.clock.spent() }

// Attempt calls work until it reports success, or the time is up. Work must stop when its context
// ends, and go on from there when it is called again.
func (c *Coach) Attempt(ctx context.Context, work func(context.Context) bool) bool {
	return c.clock.attempt(ctx, c.share, work)
}

// Value returns the mover's boxes minus the opponent's, among the boxes still open, under best play.
func (c *Coach) Value(ctx context.Context, g *game.Game) (value int, proved bool) {
	if g.Over() {
		return 0, true
	}
	proved = c.Attempt(ctx, func(ctx context.Context) (ok bool) {
		value, ok = c.solver.Value(ctx, g)
		return ok
	})
	return value, proved
}

// Margin returns a seat's final margin under best play.
func (c *Coach) Margin(ctx context.Context, g *game.Game, seat int) (margin int, proved bool) {
	value, proved := c.Value(ctx, g)
	if g.Turn() != seat {
		value = -value
	}
	return position.Lead(g, seat) + value, proved
}

// Margins returns the mover's final margin after each free edge, or nil unless all are proved.
func (c *Coach) Margins(ctx context.Context, g *game.Game) map[int]int {
	var values []solver.EdgeValue
	proved := !g.Over() && c.Attempt(ctx, func(ctx context.Context) (ok bool) {
		values, ok = c.solver.EdgeValues(ctx, g)
		return ok
	})
	if !proved {
		return nil
	}
	margins, lead := make(map[int]int, len(values)), position.Lead(g, g.Turn())
	for _, v := range values {
		margins[v.Edge] = lead + v.Value
	}
	return margins
}

// reduce returns g as the solver sees it, unless it is too large for that.
func reduce(g *game.Game) (p solver.Position, fits bool) {
	capture := coins.Read(g).Capture()
	rest, _, fits := capture.Rest.Graph()
	if fits {
		rest.DropPairs()
	}
	return solver.Position{Offer: capture.Offer, Rest: rest}, fits
}

// Secures reports whether a seat can make sure of a final margin. That costs less than the exact margin.
func (c *Coach) Secures(ctx context.Context, g *game.Game, seat, margin int) (yes, proved bool) {
	if g.Over() {
		return position.Lead(g, seat) >= margin, true
	}
	if g.Turn() != seat {
		denied, proved := c.Secures(ctx, g, 1-seat, 1-margin)
		return !denied, proved
	}
	p, fits := reduce(g)
	target := margin - position.Lead(g, seat)
	proved = fits && c.Attempt(ctx, func(ctx context.Context) bool {
		known := c.solver.Decide(ctx, p, target).With(p.Offer)
		yes = known.Low >= target
		return known.Decides(target)
	})
	return yes, proved
}

// candidates returns edges of which at least one is best, the simplest first.
func candidates(g *game.Game) []int {
	board := coins.Read(g)
	switch capture := board.Capture(); {
	case capture.Forced():
		return []int{capture.Taking}
	case capture.Boxes > 0:
		return []int{capture.Taking, capture.Declining}
	}
	var edges []int
	for _, chain := range slices.SortedStableFunc(slices.Values(board.Chains()), coins.Shorter) {
		edges = append(edges, chain.Edge)
	}
	return edges
}

// BestEdge returns the simplest edge that keeps the mover's margin. It depends only on the position.
func (c *Coach) BestEdge(ctx context.Context, g *game.Game) (edge int, found bool) {
	edges := candidates(g)
	if len(edges) == 1 {
		return edges[0], true
	}
	margin, proved := c.Margin(ctx, g, g.Turn())
	for i := 0; proved && i < len(edges); i++ {
		var keeps bool
		if keeps, proved = c.Secures(ctx, position.After(g, edges[i]), g.Turn(), margin); keeps && proved {
			return edges[i], true
		}
	}
	return 0, false
}

// Line returns best play by both sides, to the end of the game or for so many moves.
func (c *Coach) Line(ctx context.Context, g *game.Game, most int) (line []int, found bool) {
	return c.playOn(ctx, g, func(_ *game.Game, played int) bool { return played < most })
}

// playOn returns best play from g, for as long as more allows it.
func (c *Coach) playOn(ctx context.Context, g *game.Game, more func(g *game.Game, played int) bool) (line []int, found bool) {
	line, g = []int{}, g.Clone()
	for !g.Over() && more(g, len(line)) {
		edge, found := c.BestEdge(ctx, g)
		if !found || c.Spent() > c.clock.Budget { // forced moves do not look at the clock themselves
			return nil, false
		}
		_, _ = g.Play(edge) // it is free
		line = append(line, edge)
	}
	return line, true
}
