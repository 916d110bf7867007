package ladder

import (
	"math/rand/v2"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// byChains knows the endgame, and does not plan for it. It takes what it is given unless a
// double-cross pays, plays safe while it can, and then gives away as little as possible.
func (s skill) byChains(g *game.Game, rng *rand.Rand) int {
	board := coins.Read(g)
	if capture := board.Capture(); capture.Boxes > 0 {
		if !capture.Forced() && g.Seats() == 2 && s.thinksOfDeclining(capture, rng) && worthDeclining(capture) {
			return capture.Declining
		}
		return capture.Taking
	}
	if !happens(s.givesLeast, rng) {
		return s.byEdges(g, rng)
	}
	chains := board.Chains()
	rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	order := coins.Shorter
	if g.Seats() == 2 && s.declinesLoops {
		order = coins.Cheaper
	}
	chain := slices.MinFunc(chains, order)
	if s.hardHearted {
		return chain.Edge
	}
	return pick(rng, board.Edges(chain))
}

func (s skill) thinksOfDeclining(capture coins.Capture, rng *rand.Rand) bool {
	return (s.declinesLoops || capture.Handout == coins.ChainHandout) && happens(s.doubleCrosses, rng)
}

// worthDeclining reports whether control is worth its price. While safe edges remain it is too early to tell.
func worthDeclining(capture coins.Capture) bool {
	if slices.ContainsFunc(capture.Rest.Chains(), func(chain coins.Chain) bool { return chain.Boxes == 0 }) {
		return false
	}
	rest := capture.Rest.Unwind()
	return capture.Decline(rest) > capture.Take(rest)
}
