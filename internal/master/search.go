package master

import (
	"context"
	"math"
	"slices"

	"github.com/doublecross/doublecross/internal/coins"
	"github.com/doublecross/doublecross/internal/mcts"
	"github.com/doublecross/doublecross/internal/solver"
)

var familiarBoxes = 100

const (
	// certain is a chance so high that the search would see no difference between good moves.
	certain = 0.99
	// In a position of more than openingLinks, moves within about whim of the best are all played.
	openingLinks = 52
	whim         = 0.02

	visitsPerPoll = 8
	// trapShare is how much of the budget the tree search may take; a trap needs the rest.
	searchShare = 0.97
)

// search grows the tree until the time is up, and returns the edge that it likes best.
func (t *turn) search(ctx context.Context) int {
	target := t.aim()
	t.tree.Plant(t.Position, target)
	for t.tree.Grow(visitsPerPoll) && !solver.Expired(ctx) {
	}
	if root := t.tree.Root(); root.Proved && root.Chance == 0 {
		return t.makeTheBestOfIt(ctx, target)
	}
	link, best := 0, math.Inf(-1)
	for _, verdict := range t.tree.Moves() {
		merit := verdict.Merit()
		if len(t.Rest.Links) > openingLinks {
			merit += whim * t.rng.Float64()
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
	known := t.solver.Recall(t.Rest, t.Rest.Key()).With(t.Offer)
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

const maxShifts = 16

// makeTheBestOfIt chooses an edge once the target is proved to be out of reach.
func (t *turn) makeTheBestOfIt(ctx context.Context, target int) int {
	if t.Offer.Boxes > 0 {
		guess := t.evaluator.Margin(t.Rest)
		return t.takeOrDecline(solver.Bounds{Low: guess, High: guess})
	}
	return t.edges[t.setTrap(ctx, solver.Bounds{Low: -t.Rest.Boxes, High: target - 2}, 0, false)]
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

// lookAhead plays where the board is too large for the tree. While safe edges are plenty it draws
// any. After that it tries the cheapest moves in turn, and judges each by [coins.Board.Unwind].
func (t *turn) lookAhead(ctx context.Context) int {
	const plenty = 40
	board := t.capture.Rest
	if t.capture.Forced() {
		return t.capture.Taking
	}
	if t.capture.Boxes > 0 {
		guess := board.Unwind()
		return t.takeOrDecline(solver.Bounds{Low: guess, High: guess})
	}
	chains := board.Chains()
	t.rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	edge, best := slices.MinFunc(chains, coins.Cheaper).Edge, math.MinInt
	slices.SortStableFunc(chains, coins.Cheaper)
	if len(chains) > plenty && chains[plenty].Boxes == 0 {
		return edge
	}
	for _, chain := range chains {
		if solver.Expired(ctx) {
			break
		}
		after := board.Clone()
		after.Draw(chain.Edge)
		reply := after.Capture()
		if value := -reply.Value(reply.Rest.Unwind()); value > best {
			edge, best = chain.Edge, value
		}
	}
	return edge
}
