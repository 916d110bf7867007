// Package scrutiny measures how often a player found the right move in hard, proved positions, beside
// how often the built-in level of their strength does. It gives grounds for suspicion, never a verdict.
package scrutiny

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

const (
	// topLevel is the strongest level that a player is compared with. A cheat's rating would soon predict
	// anything, and the levels above this one search as no person does.
	topLevel = 8
	// A position is hard if it has more links than topLevel sees through, and few enough to be proved.
	leastLinks, mostLinks = 20, 30
	// mostSearched bounds each proof in positions, so the answer is the same on a busy machine.
	mostSearched = 200_000
	// tries is how often a level is given each position.
	tries = 12
	// standsOutAt is the excess over topLevel, in standard deviations, that chance seldom gives.
	standsOutAt = 3

	solverMemory = 32 << 20
)

// Examiner adds up one player's games. It is not safe for concurrent use.
type Examiner struct {
	solver *solver.Solver
	random *rand.Rand

	// A player who is ahead seldom has only one winning move, so the best move, which wins by the most,
	// tells more in few games.
	only, best, bestOfTop proto.Finding
	variance              float64 // of bestOfTop.Found
}

// New returns an examiner that has seen no games. The same games give the same findings.
func New() *Examiner {
	return &Examiner{solver: solver.New(solverMemory), random: rand.New(rand.NewPCG(1, 1))}
}

// Findings returns what the games so far show.
func (e *Examiner) Findings() proto.Findings {
	f := proto.Findings{OnlyMove: e.only, BestMove: e.best}
	if e.variance > 0 {
		f.Excess = (float64(e.bestOfTop.Found) - e.bestOfTop.Expected) / math.Sqrt(e.variance)
	}
	f.StandsOut = f.Excess >= standsOutAt
	return f
}

// Add examines one seat's moves in a game of two. The level, from 1 to 12, is the nearest to that player's rating.
func (e *Examiner) Add(ctx context.Context, played *game.Game, seat, level int) error {
	g := position.At(played, 0)
	for _, edge := range played.Moves() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if g.Turn() == seat {
			e.examine(g, edge, min(level, topLevel))
		}
		_, _ = g.Play(edge) // It was legal once.
	}
	return nil
}

// examine counts a position if it is hard, has nothing to take, and is won for its mover.
func (e *Examiner) examine(g *game.Game, edge, level int) {
	capture := coins.Read(g).Capture()
	graph, edges, fits := capture.Rest.Graph()
	if !fits || capture.Boxes > 0 || graph.Tangled() < leastLinks || graph.Tangled() > mostLinks {
		return
	}
	toWin := 1 - position.Lead(g, g.Turn())
	known := e.solver.Attempt(solver.Position{Rest: graph}, toWin, mostSearched)
	if known.Low < toWin {
		return
	}
	winners := 0
	for _, link := range graph.Moves(nil) {
		if wins, proved := e.reaches(g, edges[link], toWin); wins || !proved {
			winners++
		}
		if winners > 1 {
			break
		}
	}
	if winners == 1 {
		e.count(&e.only, g, edge, toWin, level)
	}
	for !known.Exact() {
		more := known.Low + 1
		if known = e.solver.Attempt(solver.Position{Rest: graph}, more, mostSearched); !known.Decides(more) {
			return
		} else if known.Low < more {
			known.Low, known.High = more-1, more-1
		}
	}
	e.count(&e.best, g, edge, known.Low, level)
	e.variance += e.count(&e.bestOfTop, g, edge, known.Low, topLevel)
}

// count adds to a finding whether an edge makes sure of a margin, and how often a level's choice does.
// It returns the variance of that choice, and adds nothing unless all is proved.
func (e *Examiner) count(f *proto.Finding, g *game.Game, edge, margin, level int) (variance float64) {
	found, proved := e.reaches(g, edge, margin)
	hits := 0.0
	for try := 0; try < tries && proved; try++ {
		var hit bool
		if hit, proved = e.reaches(g, ladder.Choose(level, g, e.random), margin); hit {
			hits++
		}
	}
	if !proved {
		return 0
	}
	if f.Positions, f.Expected = f.Positions+1, f.Expected+hits/tries; found {
		f.Found++
	}
	chance := (hits + 0.5) / (tries + 1) // A few tries cannot show that something is certain or impossible.
	return chance * (1 - chance)
}

// reaches reports whether an edge that takes no box makes sure of a margin among the open boxes.
func (e *Examiner) reaches(g *game.Game, edge, margin int) (reached, proved bool) {
	board := coins.Read(g)
	board.Draw(edge)
	capture := board.Capture()
	rest, _, fits := capture.Rest.Graph()
	if !fits {
		return false, false
	}
	toPrevent := 1 - margin
	reply := e.solver.Attempt(solver.Position{Offer: capture.Offer, Rest: rest}, toPrevent, mostSearched).With(capture.Offer)
	return reply.High < toPrevent, reply.Decides(toPrevent)
}
