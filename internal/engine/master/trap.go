package master

import (
	"context"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// murkyLinks is the size above which an opponent is likely enough to go wrong that a better trap
	// is worth a worse margin.
	murkyLinks = 24
	// haste flattens the evaluator's taste in moves into that of an opponent who has not thought long.
	haste = 3
	// simplicity is what each link that a move removes takes from the chance of an error.
	simplicity = 0.01
)

// setTrap chooses a move in a lost position: the one after which the opponent is likeliest to let
// the win slip. In a small position it is also one that loses by the least.
func (t *turn) setTrap(ctx context.Context, known solver.Bounds) (link int) {
	keepMargin := known.Exact() && len(t.Rest.Links) <= murkyLinks
	if keepMargin {
		link, keepMargin = t.solver.Move(ctx, t.Rest, known.Low)
	}
	if !keepMargin {
		link = t.instinct(known.High)
	}
	_, tie := t.goals()
	var rest coins.Graph
	best := float32(-1)
	for _, move := range append([]uint8{uint8(link)}, t.Rest.Moves(nil)...) {
		if solver.Expired(ctx) {
			break
		}
		offer := t.Rest.Cut(int(move), &rest)
		rest.DropPairs()
		if offer.Handout > 0 {
			continue
		}
		promise := t.slipChance(&rest, offer.TakeTarget(1-tie)) - simplicity*float32(len(t.Rest.Links)-len(rest.Links)+offer.Boxes)
		if promise <= best {
			continue
		}
		after := solver.Position{Offer: offer, Rest: &rest}
		if !keepMargin || t.solver.Decide(ctx, after, 1-known.Low).With(offer).High <= -known.Low {
			link, best = int(move), promise
		}
	}
	return link
}

// slipChance guesses how likely a hasty mover of g is to choose a move that misses the target.
func (t *turn) slipChance(g *coins.Graph, target int) (chance float32) {
	moves := g.Moves(nil)
	shares := make([]float32, len(moves))
	t.evaluator.Odds(g, target)
	for i, move := range moves {
		shares[i] = t.evaluator.Appeal(int(move)) / haste
	}
	evaluator.Softmax(shares)
	var rest coins.Graph
	for i, move := range moves {
		offer := g.Cut(int(move), &rest)
		rest.DropPairs()
		switch known := t.solver.Recall(&rest, rest.Key()).With(offer); {
		case known.Low >= 1-target:
			chance += shares[i]
		case known.High >= 1-target:
			chance += shares[i] * t.evaluator.OfferChance(&rest, offer, 1-target)
		}
	}
	return chance
}
