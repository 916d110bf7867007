package master

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// positionTime is about how long the solver takes over one position.
	positionTime = 800 * time.Nanosecond
	// optimism is how many times over a proof may be expected to miss its time, and still be tried.
	optimism = 4
	// treeReserve is kept for the tree search in case a proof fails, unless it is over half the budget.
	treeReserve = 100 * time.Millisecond
	// trapReserve is kept for setting a trap in a lost position, unless it is over a quarter.
	trapReserve = 15 * time.Millisecond
)

// provableIn reports whether the outcome is worth trying to prove in so much time.
func (t *turn) provableIn(limit time.Duration) bool {
	return solver.Effort(t.Rest) <= optimism*float64(max(limit, 0)/positionTime+1)
}

// proofTime returns how long the solver may try for the outcome.
func (t *turn) proofTime() time.Duration { return t.budget - min(treeReserve, t.budget/2) }

// takeAtOnce makes a capture that needs no thought, and adds the value if that comes quickly.
func (t *turn) takeAtOnce(ctx context.Context) Answer {
	key, rest := t.Rest.Key(), t.recall()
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
	lost, reserve := t.recall().With(t.Offer).High < tie, t.budget/50
	if lost {
		reserve = min(trapReserve, t.budget/4)
	}
	forMargin, cancel := t.until(ctx, t.budget-reserve)
	defer cancel()
	rest := t.solver.Solve(forMargin, t.Position)
	known := rest.With(t.Offer)
	switch {
	case t.Offer.Boxes > 0:
		// It may be known that one of the choices is good enough, and not which.
		sure := max(t.Offer.Take(rest.Low), t.Offer.Decline(rest.High))
		return answer(t.takeOrDecline(rest), known), sure >= min(win, known.High)
	case lost:
		return answer(t.edges[t.setTrap(ctx, known)], known), true
	default:
		link, ok := t.solver.Move(ctx, t.Rest, known.Low)
		return answer(t.edges[link], known), ok && known.Low >= tie
	}
}

// recall returns what the solver already knows of the rest of the board.
func (t *turn) recall() solver.Bounds { return t.solver.Recall(t.Rest, t.Rest.Key()) }

func answer(edge int, known solver.Bounds) Answer {
	if !known.Exact() {
		return Answer{Edge: edge}
	}
	return Answer{Edge: edge, Value: known.Low, Proved: true}
}
