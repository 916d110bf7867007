package master

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/solver"
)

const (
	// positionTime is about how long the solver takes over one position.
	positionTime = 1500 * time.Nanosecond
	// optimism is how many times over a proof may be expected to miss its time, and still be tried.
	optimism = 4
	// treeReserve is kept for the tree search in case a proof fails, unless it is over half the budget.
	treeReserve = 100 * time.Millisecond
)

// provableIn reports whether the outcome is worth trying to prove in so much time.
func (t *turn) provableIn(limit time.Duration) bool {
	return solver.Effort(t.Rest) <= optimism*float64(max(limit, 0)/positionTime+1)
}

// proofTime returns how long the solver may try for the outcome.
func (t *turn) proofTime() time.Duration { return t.budget - min(treeReserve, t.budget/2) }

// takeAtOnce makes a capture that needs no thought, and adds the value if that comes quickly.
func (t *turn) takeAtOnce(ctx context.Context) Answer {
	key := t.Rest.Key()
	rest := t.solver.Recall(t.Rest, key)
	if glance := t.budget / 4; key != t.glanced && t.provableIn(glance/optimism) {
		ctx, cancel := t.until(ctx, glance)
		defer cancel()
		t.glanced, rest = key, t.solver.Solve(ctx, t.Position)
	}
	return answer(t.capture.Taking, rest.With(t.Offer))
}

// prove asks the solver for the outcome and then for the margin. It fails if the outcome stays open.
func (t *turn) prove(ctx context.Context) (Answer, bool) {
	win, tie := t.goals()
	forOutcome, cancel := t.until(ctx, t.proofTime())
	defer cancel()
	for _, goal := range []int{win, tie} {
		if !t.solver.Decide(forOutcome, t.Position, goal).With(t.Offer).Decides(goal) {
			return Answer{}, false
		}
	}
	// Stop a little early, to leave time for finding the move.
	forMargin, cancel := t.until(ctx, t.budget-t.budget/25)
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
