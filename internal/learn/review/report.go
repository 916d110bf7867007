package review

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

// mostDeciding is how many moves a review singles out.
const mostDeciding = 4

// Report gathers the lines of a game's review.
type Report struct {
	Game      *game.Game
	Proofs    map[int]*proto.Proof // by ply
	Estimates map[int]float64      // by ply
	Control   map[int]int          // by ply: the seat that held it
	Deciding  []int
	Summary   *proto.ReviewSummary // nil until the proofs are done
	Done      bool

	moves []int
}

// NewReport returns a report that knows nothing yet.
func NewReport(g *game.Game) *Report {
	return &Report{Game: g, Proofs: map[int]*proto.Proof{}, Estimates: map[int]float64{}, Control: map[int]int{}, moves: g.Moves()}
}

// Add takes in a line.
func (r *Report) Add(line proto.ReviewLine) {
	switch {
	case line.Proof != nil:
		r.Proofs[line.Proof.Ply] = line.Proof
	case line.Estimate != nil:
		r.Estimates[line.Estimate.Ply] = line.Estimate.Margin
	case line.Control != nil:
		r.Control[line.Control.Ply] = line.Control.Seat
	case line.Deciding != nil:
		r.Deciding = line.Deciding
	case line.Summary != nil:
		r.Summary = line.Summary
	case line.Done:
		r.Done = true
	}
}

// Mover returns the seat that made the move at a ply.
func (r *Report) Mover(ply int) int { return r.Game.DrawnBy(r.moves[ply]) }

// Loss returns the margin that the move at a ply threw away.
func (r *Report) Loss(ply int) (loss int, proved bool) {
	before, next := r.Proofs[ply], r.Proofs[ply+1]
	if before == nil || next == nil {
		return 0, false
	}
	return sign(r.Mover(ply)) * (before.Margin - next.Margin), true
}

// Turned reports whether the move at a ply changed the result: from a win to a tie or a loss, or
// from a tie to a loss.
func (r *Report) Turned(ply int) bool {
	before, next := r.Proofs[ply], r.Proofs[ply+1]
	return before != nil && next != nil && cmp.Compare(before.Margin, 0) != cmp.Compare(next.Margin, 0)
}

// chooseDeciding picks the last move that changed the result, and then those with most to teach.
func (r *Report) chooseDeciding() []int {
	var chosen, mistakes []int
	for ply := len(r.moves) - 1; r.Proofs[ply] != nil; ply-- {
		switch {
		case r.Proofs[ply].Mistake == nil:
		case chosen == nil && r.Turned(ply):
			chosen = []int{ply}
		default:
			mistakes = append(mistakes, ply)
		}
	}
	for len(chosen) < mostDeciding && len(mistakes) > 0 {
		next := slices.MaxFunc(mistakes, func(a, b int) int { return cmp.Compare(r.weight(a, chosen), r.weight(b, chosen)) })
		chosen, mistakes = append(chosen, next), slices.DeleteFunc(mistakes, func(ply int) bool { return ply == next })
	}
	slices.Sort(chosen)
	return chosen
}

// weight is how much a mistake has to teach beside those already chosen. By loss alone they would
// mostly be safe moves of the middle game, where the result swings on things that only a solver sees.
func (r *Report) weight(ply int, chosen []int) float64 {
	loss, _ := r.Loss(ply)
	weight, kind := float64(loss), r.Proofs[ply].Mistake.Kind
	if r.Turned(ply) {
		weight *= 3
	}
	if sign(r.Mover(ply))*r.Proofs[len(r.moves)].Margin < 0 { // the loser's
		weight *= 2
	}
	if coach.Subtle(kind) || r.Proofs[ply].Mistake.StandIn {
		weight /= 2
	}
	for _, other := range chosen {
		if r.Proofs[other].Mistake.Kind == kind {
			weight /= 3
		}
	}
	return weight
}
