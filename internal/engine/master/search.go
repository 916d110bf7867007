package master

import (
	"context"
	"math"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// certain is a chance so high that the search would see no difference between good moves.
	certain = 0.99
	// maxShifts bounds how often the aim is moved for that reason.
	maxShifts = 16

	// In the first plies of a game that has far to go, any move within whim of the best may be played.
	openingPlies = 4
	openingLinks = 48
	whim         = 0.04
)

// search grows the tree until the time is up, and returns the edge that it likes best. If its aim
// proves too high it lowers it, as far as a tie.
func (t *turn) search(ctx context.Context) int {
	opening := t.ply < openingPlies && len(t.Rest.Links) > openingLinks
	inControl := t.control == nimstring.Mover
	_, tie := t.goals()
	for target := t.aim(); ; target -= 2 {
		t.tree.Plant(t.Position, target)
		t.searched, t.target = true, target
		// The move that keeps control may be one that looks poor.
		t.tree.GrowUntil(func() bool { return solver.Expired(ctx) }, opening || inControl)
		if root := t.tree.Root(); !root.Proved || root.Chance > 0 {
			return t.favourite(opening)
		}
		if target <= tie {
			return t.makeTheBestOfIt(ctx, target)
		}
	}
}

// favourite returns the edge of the tree's best move.
func (t *turn) favourite(opening bool) int {
	link, best := 0, math.Inf(-1)
	for _, verdict := range t.tree.Moves() {
		merit := verdict.Merit()
		if opening {
			merit = float64(verdict.Chance) + whim*t.rng.Float64()
		}
		if merit > best {
			link, best = verdict.Move, merit
		}
	}
	switch link {
	case mcts.Take:
		return t.capture.Taking
	case mcts.Decline:
		return t.capture.Declining
	default:
		return t.edges[link]
	}
}

// aim returns the margin to play for: that of the win or of the tie, whichever is more in doubt. If
// the outcome looks certain either way, it moves on to a margin that is not.
func (t *turn) aim() int {
	chance := func(target int) float32 { return t.evaluator.OfferChance(t.Rest, t.Offer, target) }
	known := t.recall().With(t.Offer)
	target, tie := t.goals()
	if tie != target && known.Low < tie && chance(target) < 1-chance(tie) {
		target = tie
	}
	for range maxShifts {
		switch {
		case target > known.High:
			target = known.High
		case target+2 <= known.High && chance(target+2) > certain:
			target += 2
		case target-2 > known.Low && chance(target-2) < 1-certain:
			target -= 2
		default:
			return target
		}
	}
	return target
}

// makeTheBestOfIt chooses an edge once the target is proved to be out of reach.
func (t *turn) makeTheBestOfIt(ctx context.Context, target int) int {
	if t.Offer.Boxes > 0 {
		return t.takeOrDecline(exactly(t.evaluator.Margin(t.Rest)))
	}
	return t.edges[t.setTrap(ctx, solver.Bounds{Low: -t.Rest.Boxes, High: target - 2})]
}

// instinct returns the link that the evaluator likes best, without any search.
func (t *turn) instinct(target int) int {
	t.evaluator.Odds(t.Rest, target)
	appeals := make([]float32, len(t.Rest.Links))
	for link := range appeals {
		appeals[link] = t.evaluator.Appeal(link)
	}
	return slices.Index(appeals, slices.Max(appeals))
}
