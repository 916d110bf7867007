package master

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/solver"
)

// How much of the budget may have gone by the end of each stage.
var (
	glanceShare  = 0.25 // the proof behind a forced capture
	OutcomeShare = 0.6  // who wins; if that stays open, the tree search gets the rest
	marginShare  = 0.92 // by how much
	Optimism     = 1.0
)

// positionTime is about how long the solver takes over one position.
const positionTime = 10 * time.Microsecond

// provableIn reports whether a proof of the outcome is worth trying in so much time.
func (t *turn) provableIn(budget time.Duration) bool {
	return solver.Effort(t.Rest) <= Optimism*float64(max(budget, time.Millisecond)/positionTime)
}

// takeAtOnce makes a capture that needs no thought, and adds the value if that comes quickly.
func (t *turn) takeAtOnce(ctx context.Context) Answer {
	key := t.Rest.Key()
	rest := t.solver.Recall(t.Rest, key)
	if key != t.glanced && t.provableIn(t.budget/8) {
		ctx, cancel := t.until(ctx, glanceShare)
		defer cancel()
		t.glanced, rest = key, t.solver.Solve(ctx, t.Position)
	}
	return answer(t.capture.Taking, rest.With(t.Offer))
}

// prove asks the solver for the outcome and then for the margin. It fails if the outcome stays open.
func (t *turn) prove(ctx context.Context) (Answer, bool) {
	win, tie := t.goals()
	forOutcome, cancel := t.until(ctx, OutcomeShare)
	defer cancel()
	for _, goal := range []int{win, tie} {
		if !t.solver.Decide(forOutcome, t.Position, goal).With(t.Offer).Decides(goal) {
			return Answer{}, false
		}
	}
	forMargin, cancel := t.until(ctx, marginShare)
	defer cancel()
	rest := t.solver.Solve(forMargin, t.Position)
	known := rest.With(t.Offer)
	if t.Offer.Boxes > 0 {
		// It may be known that one of the choices is good enough, and not which.
		sure := max(t.Offer.Take(rest.Low), t.Offer.Decline(rest.High))
		return answer(t.takeOrDecline(rest), known), sure >= min(win, known.High)
	}
	link, ok := t.solver.Move(ctx, t.Rest, known.Low)
	if known.High < tie {
		link, ok = t.setTrap(ctx, known, link, ok), true
	}
	return answer(t.edges[link], known), ok
}

func answer(edge int, known solver.Bounds) Answer {
	if !known.Exact() {
		return Answer{Edge: edge}
	}
	return Answer{Edge: edge, Value: known.Low, Proved: true}
}
