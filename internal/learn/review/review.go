// Package review works out why a game was won and lost.
//
// [Run] proves positions from the end of a game backward, explains the moves that threw margin away,
// and estimates what it could not prove. A [Report] gathers what it finds. On a server, a [Service]
// sees to it that each game is reviewed once.
package review

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/proto"
)

// DefaultBudget is how long a review works, at most, unless it is told otherwise.
const DefaultBudget = 8 * time.Second

const (
	solverMemory = 32 << 20

	// The shares of the budget by whose end each stage stops. A position's value costs a fraction
	// of what all its edges' do, so values reach further back.
	edgesShare, proofsShare = 0.5, 0.8

	// These keep the review of the largest board to about a megabyte.
	mostEdgeMargins = 30_000
	mostMistakes    = 1_000
)

// Options bound a review. The zero value is ready to use.
type Options struct {
	Budget time.Duration // of work, not counting time spent yielding
	Busy   func() bool   // reports whether the processor is wanted for something more urgent

	ProofsOnly bool // estimate nothing
}

// reviewer is a review under way.
type reviewer struct {
	played *game.Game
	moves  []int
	solver *solver.Solver
	clock  *workClock
	report *Report
	emit   func(proto.ReviewLine)
}

func newReviewer(g *game.Game, s *solver.Solver, options Options, emit func(proto.ReviewLine)) *reviewer {
	clock := newWorkClock(cmp.Or(options.Budget, DefaultBudget), options.Busy)
	return &reviewer{played: g, moves: g.Moves(), solver: s, clock: clock, report: NewReport(g), emit: emit}
}

// Run reviews a game, finished or not, and passes each finding to emit as it is made. The last
// line is Done, unless ctx ends first. With more than two seats it is the only one.
func Run(ctx context.Context, g *game.Game, options Options, emit func(proto.ReviewLine)) error {
	if g.Seats() == 2 {
		memory := min(solverMemory, 64<<min(g.Size().Edges(), 20)) // a tiny board has few positions
		r := newReviewer(g, solver.New(memory), options, emit)
		if proved := r.proveBackward(ctx); !options.ProofsOnly {
			r.estimateBefore(ctx, proved)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	emit(proto.ReviewLine{Done: true})
	return nil
}

// proveBackward returns the first ply from which every position is proved.
func (r *reviewer) proveBackward(ctx context.Context) int {
	edgesLeft, mistakesLeft := mostEdgeMargins, mostMistakes
	for ply := len(r.moves); ply >= 0; ply-- {
		g := At(r.played, ply)
		value, proved := r.value(ctx, g)
		if !proved {
			return ply + 1
		}
		proof := &proto.Proof{Ply: ply, Value: value, Margin: lead(g, 0) + sign(g.Turn())*value}
		if edgesLeft -= g.Remaining(); edgesLeft >= 0 && !g.Over() {
			proof.Edges = r.edgeMargins(ctx, g)
		}
		r.report.Proofs[ply] = proof
		if loss, _ := r.report.Loss(ply); loss > 0 && mistakesLeft > 0 {
			proof.Mistake = r.explain(ctx, g, proof, loss)
			mistakesLeft--
		}
		r.emit(proto.ReviewLine{Proof: proof})
		if proof.Mistake == nil {
			continue
		}
		if deciding := r.report.chooseDeciding(); !slices.Equal(deciding, r.report.Deciding) {
			r.report.Deciding = deciding
			r.emit(proto.ReviewLine{Deciding: deciding})
		}
	}
	return 0
}

func (r *reviewer) value(ctx context.Context, g *game.Game) (value int, proved bool) {
	if g.Over() {
		return 0, true
	}
	proved = r.clock.attempt(ctx, proofsShare, func(ctx context.Context) (ok bool) {
		value, ok = r.solver.Value(ctx, g)
		return ok
	})
	return value, proved
}

// edgeMargins returns the mover's final margin after each free edge, or nil.
func (r *reviewer) edgeMargins(ctx context.Context, g *game.Game) map[int]int {
	var values []solver.EdgeValue
	proved := r.clock.attempt(ctx, edgesShare, func(ctx context.Context) (ok bool) {
		values, ok = r.solver.EdgeValues(ctx, g)
		return ok
	})
	if !proved {
		return nil
	}
	margins := make(map[int]int, len(values))
	for _, v := range values {
		margins[v.Edge] = lead(g, g.Turn()) + v.Value
	}
	return margins
}

// bestEdge returns an edge that achieves the value of g: the gentlest, if there are several.
func (r *reviewer) bestEdge(ctx context.Context, g *game.Game) (edge int, found bool) {
	want, proved := r.value(ctx, g)
	if !proved {
		return 0, false
	}
	for _, edge := range readShape(g).gentlestFirst(g.Free()) {
		next, move := after(g, edge)
		value, proved := r.value(ctx, next)
		if !proved {
			break
		}
		if len(move.Boxes) == 0 {
			value = -value
		}
		if len(move.Boxes)+value == want {
			return edge, true
		}
	}
	return 0, false
}

// At returns the position after the first ply moves of g.
func At(g *game.Game, ply int) *game.Game {
	earlier, _ := game.New(g.Setup(), g.Moves()[:ply]...) // they were legal once
	return earlier
}

// after returns what comes of drawing a free edge, and leaves g as it is.
func after(g *game.Game, edge int) (*game.Game, game.Move) {
	next := g.Clone()
	move, _ := next.Play(edge)
	return next, move
}

// lead returns by how many boxes one of two seats is ahead.
func lead(g *game.Game, seat int) int {
	scores := g.Scores()
	return scores[seat] - scores[1-seat]
}

// sign turns seat 0's margin into that of the given seat, and back.
func sign(seat int) int {
	if seat == 1 {
		return -1
	}
	return 1
}
