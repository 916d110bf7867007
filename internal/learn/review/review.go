// Package review works out why a game was won and lost.
//
// [RunRecord] proves positions from the end of a game backward, explains the moves that threw margin
// away, and sums up. Before the proofs it finds who held control, and estimates. A [Report] gathers what it finds. On a server,
// a [Service] sees to it that each game is reviewed once.
package review

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// DefaultBudget is how long a review works, at most, unless it is told otherwise.
const DefaultBudget = coach.DefaultBudget

const (
	solverMemory = 32 << 20

	// The shares of the budget by whose end each stage stops. A position's value costs a fraction of
	// what all its edges' do, so values reach further back. The earliest mistake still gets its lines.
	edgesShare, proofsShare, linesShare, controlShare = 0.5, 0.75, 0.85, 0.92

	// These keep the review of the largest board to about two megabytes.
	mostEdgeMargins = 30_000
	mostMistakes    = 1_000
)

// Options bound a review. The zero value is ready to use.
type Options struct {
	Budget time.Duration // of work, not counting time spent yielding
	Busy   func() bool   // reports whether the processor is wanted for something more urgent

	Cores      int  // that each proof may use; 0 means 1
	ProofsOnly bool // estimate nothing

	// earlier is an outdated review of the same game. Its proofs and estimates are taken as they are,
	// and only the explanations are made anew.
	earlier *Report
}

// reviewer is a review under way.
type reviewer struct {
	record  record.Record
	coach   *coach.Coach
	earlier *Report // or nil
	report  *Report
	emit    func(proto.ReviewLine)
}

func newReviewer(rec record.Record, s *solver.Solver, options Options, emit func(proto.ReviewLine)) *reviewer {
	c := coach.New(s, coach.Limits{Budget: options.Budget, Busy: options.Busy})
	return &reviewer{record: rec, coach: c, earlier: options.earlier, report: NewReport(rec.Game), emit: emit}
}

// RunRecord reviews a game, finished or not, and passes each finding to emit as it is made. The last
// line is Done, unless ctx ends first. With more than two seats it is the only one.
func RunRecord(ctx context.Context, rec record.Record, options Options, emit func(proto.ReviewLine)) error {
	if g := rec.Game; g.Seats() == 2 {
		memory := min(solverMemory, 64<<min(g.Size().Edges(), 20)) // a tiny board has few positions
		s := solver.New(memory)
		s.UseCores(options.Cores)
		r := newReviewer(rec, s, options, emit)
		from := r.proveBackward(ctx)
		r.controlBefore(ctx, from)
		if err := ctx.Err(); err != nil {
			return err
		}
		emit(proto.ReviewLine{Summary: summarize(r.report, rec, from)})
		if !options.ProofsOnly {
			r.estimateBefore(ctx, from)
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
	for ply := r.record.Game.Ply(); ply >= 0; ply-- {
		g := position.At(r.record.Game, ply)
		edgesLeft -= g.Remaining()
		proof, best := r.prove(ctx, g, edgesLeft >= 0)
		if proof == nil {
			return ply + 1
		}
		r.report.Proofs[ply] = proof
		if loss, _ := r.report.Loss(ply); loss > 0 && ply >= r.record.Inherited && mistakesLeft > 0 {
			could := sign(g.Turn()) * proof.Margin
			proof.Mistake = r.coach.Until(linesShare).Explain(ctx, coach.Slip{Game: r.record.Game, Ply: ply, Could: could, Did: could - loss, Best: best})
			mistakesLeft--
		}
		if proof.Mistake == nil {
			r.emit(proto.ReviewLine{Proof: proof})
			continue
		}
		proof.Mistake.StandIn = slices.Contains(r.record.StandIns, ply)
		r.emit(proto.ReviewLine{Proof: proof})
		if deciding := r.report.chooseDeciding(); !slices.Equal(deciding, r.report.Deciding) {
			r.report.Deciding = deciding
			r.emit(proto.ReviewLine{Deciding: deciding})
		}
	}
	return 0
}

// prove returns the proof of a position, or nil, and those of its best edges that are known.
func (r *reviewer) prove(ctx context.Context, g *game.Game, withEdges bool) (proof *proto.Proof, best []int) {
	if r.earlier != nil {
		old := r.earlier.Proofs[g.Ply()]
		if old == nil || ctx.Err() != nil {
			return nil, nil
		}
		if best = BestEdges(old); best == nil && old.Mistake != nil {
			best = []int{old.Mistake.Better}
		}
		return &proto.Proof{Ply: old.Ply, Value: old.Value, Margin: old.Margin, Edges: old.Edges}, best
	}
	value, proved := r.coach.Until(proofsShare).Value(ctx, g)
	if !proved {
		return nil, nil
	}
	proof = &proto.Proof{Ply: g.Ply(), Value: value, Margin: position.Lead(g, 0) + sign(g.Turn())*value}
	if withEdges {
		proof.Edges = r.coach.Until(edgesShare).Margins(ctx, g)
	}
	return proof, BestEdges(proof)
}

// BestEdges returns every edge that achieves a position's value, in ascending order, or nil if that
// is not known.
func BestEdges(proof *proto.Proof) []int {
	if len(proof.Edges) == 0 {
		return nil
	}
	most := slices.Max(slices.Collect(maps.Values(proof.Edges)))
	return slices.DeleteFunc(slices.Sorted(maps.Keys(proof.Edges)), func(edge int) bool { return proof.Edges[edge] < most })
}

// sign turns seat 0's margin into that of the given seat, and back.
func sign(seat int) int {
	if seat == 1 {
		return -1
	}
	return 1
}
