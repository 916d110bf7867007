package review

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

const (
	// mostDeciding is how many moves a review singles out.
	mostDeciding = 4
	// costly is the loss of two boxes.
	costly = 4
)

// rank orders mistakes by the weakest level that avoids them, and then by how much they have to teach.
func (r *Report) rank(mistakes []int) {
	level := func(ply int) int { return cmp.Or(r.Proofs[ply].Mistake.Level, ladder.Top) }
	slices.SortStableFunc(mistakes, func(a, b int) int {
		return cmp.Or(cmp.Compare(level(a), level(b)), cmp.Compare(r.weight(b, nil), r.weight(a, nil)))
	})
}

// lead returns the first of a seat's ranked mistakes that shows how well the seat plays. Its level is
// the one just above the player's own, so they could have seen it. One slip of a single box that
// changed nothing shows too little, and so does a finer way to lose a game that is lost.
func (r *Report) lead(ranked []int) (ply int, found bool) {
	for _, ply := range ranked {
		level := r.Proofs[ply].Mistake.Level
		loss, _ := r.Loss(ply)
		repeated := slices.ContainsFunc(ranked, func(other int) bool { return other != ply && r.Proofs[other].Mistake.Level == level })
		if level > 0 && (r.Turned(ply) || level <= ladder.Strong && (loss >= costly || repeated)) {
			return ply, true
		}
	}
	return 0, false
}

// chooseDeciding picks the last move that changed the result, the one in the headline, and then those
// with most to teach.
func (r *Report) chooseDeciding(summary *proto.ReviewSummary) []int {
	var chosen, mistakes []int
	turned := false
	for ply := len(r.moves) - 1; r.Proofs[ply] != nil; ply-- {
		switch {
		case r.Proofs[ply].Mistake == nil:
		case !turned && r.Turned(ply), summary.Headline.Ply != nil && *summary.Headline.Ply == ply:
			chosen, turned = append(chosen, ply), turned || r.Turned(ply)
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
	weight, m := float64(loss), r.Proofs[ply].Mistake
	if r.Turned(ply) {
		weight *= 3
	}
	if sign(r.Mover(ply))*r.Proofs[len(r.moves)].Margin < 0 { // the loser's
		weight *= 2
	}
	if coach.Subtle(m.Kind) || m.StandIn {
		weight /= 2
	}
	if m.Level == 0 {
		weight /= 4
	}
	for _, other := range chosen {
		if r.Proofs[other].Mistake.Kind == m.Kind {
			weight /= 3
		}
	}
	return weight
}
