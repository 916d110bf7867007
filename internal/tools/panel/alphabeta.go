package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// alphaBeta deepens a plain alpha-beta search until its time is up, and judges the leaves by playing
// their chains out. It knows nothing of control, and has no table.
func alphaBeta(g *game.Game, budget time.Duration, rng *rand.Rand) int {
	const farFromTheEnd = 24 // safe edges
	capture := coins.Read(g).Capture()
	if capture.Forced() {
		return capture.Taking
	}
	chains := cheapestFirst(capture.Rest, rng)
	if capture.Boxes > 0 {
		if rest := capture.Rest.Unwind(); capture.Decline(rest) > capture.Take(rest) {
			return capture.Declining
		}
		return capture.Taking
	}
	if len(chains) > farFromTheEnd && chains[farFromTheEnd].Boxes == 0 {
		return chains[0].Edge
	}
	deadline := time.Now().Add(budget)
	for depth := 1; depth <= len(chains); depth++ {
		_, best := negamax(capture.Rest, chains, depth, -math.MaxInt16, math.MaxInt16, deadline)
		if time.Now().After(deadline) {
			break
		}
		chains[0], chains[best] = chains[best], chains[0]
	}
	return chains[0].Edge
}

// negamax returns a board's value, if that lies between alpha and beta, and the chain to open for it.
func negamax(board *coins.Board, chains []coins.Chain, depth, alpha, beta int, deadline time.Time) (value, best int) {
	for i := 0; i < len(chains) && alpha < beta && time.Now().Before(deadline); i++ {
		after := board.Clone()
		after.Draw(chains[i].Edge)
		capture := after.Capture()
		var rest int
		if next := capture.Rest.Chains(); depth == 1 || len(next) == 0 || capture.Handout > 0 {
			rest = capture.Rest.Unwind()
		} else {
			slices.SortStableFunc(next, coins.Cheaper)
			rest, _ = negamax(capture.Rest, next, depth-1, -beta-capture.Boxes, -alpha-capture.Boxes, deadline)
		}
		if worth := -capture.Value(rest); worth > alpha {
			alpha, best = worth, i
		}
	}
	return alpha, best
}
