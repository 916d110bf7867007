// Package coach puts the solver to work for people, within a budget of time: it proves positions,
// plays perfectly, explains mistakes and judges exercises. All its games have two seats.
package coach

import (
	"context"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// DefaultBudget is how long a coach works, at most, unless it is told otherwise.
const DefaultBudget = 8 * time.Second

// Limits bound a coach's work. The zero value is ready to use.
type Limits struct {
	Budget time.Duration // of work, not counting pauses
	// Counted measures the work by the positions searched, at about a microsecond each, and not by a
	// clock. Its results are then the same on any machine.
	Counted bool
	// Pause, if set, is called between slices of work, to let others have the processor.
	Pause func(context.Context)
	// Proofs cost no work. Coaches may share them.
	Proofs Proofs
}

// Coach does one task, and its budget runs from when it is made. It is not safe for concurrent use.
type Coach struct {
	kit   *Kit
	clock *workClock
	share float64 // of the budget, by whose end it gives up
}

// New returns a coach. The solver may serve one coach after another, and remembers its proofs.
func New(s *solver.Solver, limits Limits) *Coach { return NewKit(s).Coach(limits) }

// Until returns a coach that spends the same budget, and gives up once a share of it has gone.
func (c *Coach) Until(share float64) *Coach { return &Coach{kit: c.kit, clock: c.clock, share: share} }

// For returns a coach that works for a share of the budget from now on, even if earlier stages overran.
func (c *Coach) For(share float64) *Coach {
	return c.Until(float64(c.Spent())/float64(c.clock.Budget) + share)
}

// First returns a coach for part of a first answer. It never pauses, and has so much counted work,
// or a quarter of the whole budget if that is less.
func (c *Coach) First(work time.Duration) *Coach {
	return c.kit.Coach(Limits{Budget: min(work, c.clock.Budget/4+1), Counted: true})
}

// Budget returns how long the coach may work in all.
func (c *Coach) Budget() time.Duration { return c.clock.Budget }

// OutOfTime reports whether the coach has spent its share of the budget.
func (c *Coach) OutOfTime() bool { return float64(c.Spent()) >= c.share*float64(c.clock.Budget) }

// Value returns the mover's boxes minus the opponent's, among the boxes still open, under best play.
func (c *Coach) Value(ctx context.Context, g *game.Game) (value int, proved bool) {
	if g.Over() {
		return 0, true
	}
	if value, known := c.lookUp(g); known {
		return value, true
	}
	proved = c.attempt(ctx, g.Size().Edges(), func(ctx context.Context) (ok bool) {
		value, ok = c.kit.solver.Value(ctx, g)
		return ok
	})
	return value, proved
}

// lookUp returns the value of g if it was proved beforehand.
func (c *Coach) lookUp(g *game.Game) (value int, known bool) {
	if proof, known := c.clock.Proofs.find(g); known {
		return int(proof.Value), true
	}
	return book.Value(g)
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
	if g.Over() {
		return nil
	}
	margins := make(map[int]int, g.Remaining())
	for _, edge := range g.Free() {
		var proved bool
		if margins[edge], proved = c.Margin(ctx, position.After(g, edge), g.Turn()); !proved {
			return nil
		}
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
	target := margin - position.Lead(g, seat)
	if value, known := c.lookUp(g); known {
		return value >= target, true
	}
	p, fits := reduce(g)
	proved = fits && c.attempt(ctx, g.Size().Edges(), func(ctx context.Context) bool {
		known := c.kit.solver.Decide(ctx, p, target).With(p.Offer)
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
	if proof, known := c.clock.Proofs.find(g); known {
		return int(proof.Edge), true
	}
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
		c.clock.steps += g.Size().Edges() / edgesPerStep
		if !found || c.left(ctx) <= 0 { // forced moves do not look at the clock themselves
			return nil, false
		}
		_, _ = g.Play(edge) // it is free
		line = append(line, edge)
	}
	return line, true
}
