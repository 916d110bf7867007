package review

import (
	"cmp"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Report gathers the lines of a game's review.
type Report struct {
	Game     *game.Game
	Proofs   map[int]*proto.Proof // by ply
	Chances  map[int]float64      // by ply: seat 0's
	Control  map[int]int          // by ply: the seat that held it
	Deciding []int
	Summary  *proto.ReviewSummary // the latest, or nil
	Done     bool

	moves     []int
	estimates []*proto.Estimate // of an outdated review
}

// NewReport returns a report that knows nothing yet.
func NewReport(g *game.Game) *Report {
	return &Report{Game: g, Proofs: map[int]*proto.Proof{}, Chances: map[int]float64{}, Control: map[int]int{}, moves: g.Moves()}
}

// Add takes in a line.
func (r *Report) Add(line proto.ReviewLine) {
	switch {
	case line.Proof != nil:
		r.Proofs[line.Proof.Ply] = line.Proof
	case line.Estimate != nil:
		r.estimates = append(r.estimates, line.Estimate)
	case line.Chance != nil:
		r.Chances[line.Chance.Ply] = line.Chance.Value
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

// ChanceOf returns a seat's chance in the position at a ply.
func (r *Report) ChanceOf(seat, ply int) (value float64, known bool) {
	value, known = r.Chances[ply]
	return forSeat(seat, value), known
}

// MistakeAt returns what was wrong with the move at a ply, or nil. Before the proofs that is only the
// move at which the chance fell.
func (r *Report) MistakeAt(ply int) *proto.Mistake {
	if proof := r.Proofs[ply]; proof != nil {
		return proof.Mistake
	}
	if r.Summary != nil && r.Summary.Fall != nil && r.Summary.Fall.Ply == ply {
		return &r.Summary.Fall.Mistake
	}
	return nil
}

// Notable returns the plies of the moves that mattered, with that of the fall before them.
func (r *Report) Notable() []int {
	if r.Summary != nil && r.Summary.Fall != nil && r.Proofs[r.Summary.Fall.Ply] == nil {
		return append([]int{r.Summary.Fall.Ply}, r.Deciding...)
	}
	return r.Deciding
}
