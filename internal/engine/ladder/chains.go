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
	if g.Seats() > 2 { // control is a matter between two
		s.doubleCrosses, s.declinesLoops = 0, false
	}
	board := coins.Read(g)
	if capture := board.Capture(); capture.Boxes > 0 {
		return s.takeOrDecline(capture, rng)
	}
	if !happens(s.givesLeast, rng) {
		return s.byEdges(g, rng)
	}
	chains := board.Chains()
	rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	chain := slices.MinFunc(chains, s.order())
	if s.hardHearted {
		return chain.Edge
	}
	return pick(rng, board.Edges(chain))
}

// order returns how the level compares chains that it might open.
func (s skill) order() func(a, b coins.Chain) int {
	if s.declinesLoops {
		return coins.Cheaper
	}
	return coins.Shorter
}

func (s skill) takeOrDecline(capture coins.Capture, rng *rand.Rand) int {
	if !capture.Forced() && s.thinksOfDeclining(capture, rng) && worthDeclining(capture) {
		return capture.Declining
	}
	return capture.Taking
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
