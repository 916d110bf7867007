package bot

import (
	"math/rand/v2"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// strong knows the endgame, and does not plan for it. It takes what it is given unless a
// double-cross pays, plays safe while it can, and then gives away as little as possible.
func strong(g *game.Game, rng *rand.Rand) int {
	board := coins.Read(g)
	if capture := board.Capture(); capture.Boxes > 0 {
		if !capture.Forced() && g.Seats() == 2 && worthDeclining(capture) {
			return capture.Declining
		}
		return capture.Taking
	}
	chains := board.Chains()
	rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	if g.Seats() == 2 {
		return slices.MinFunc(chains, coins.Cheaper).Edge
	}
	return slices.MinFunc(chains, coins.Shorter).Edge
}

// worthDeclining reports whether control is worth its price. While safe edges remain it is too early to tell.
func worthDeclining(capture coins.Capture) bool {
	if slices.ContainsFunc(capture.Rest.Chains(), func(chain coins.Chain) bool { return chain.Boxes == 0 }) {
		return false
	}
	rest := capture.Rest.Unwind()
	return capture.Decline(rest) > capture.Take(rest)
}
