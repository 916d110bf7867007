package main

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/ladder"
)

// style is an opponent that is built in.
type style func(g *game.Game, budget time.Duration, rng *rand.Rand) (edge int)

var styles = map[string]style{"sacrificer": opening(sacrifice), "looper": opening(makeLoops), "alphabeta": alphaBeta}

// openingLinks is the size down to which a style has its way.
const openingLinks = 40

// opening returns a style that plays by a whim while safe edges abound, and then as the level below master.
func opening(whim func(board *coins.Board, chains []coins.Chain, lead int) coins.Chain) style {
	return func(g *game.Game, _ time.Duration, rng *rand.Rand) int {
		if capture := coins.Read(g).Capture(); capture.Boxes == 0 {
			if chains := cheapestFirst(capture.Rest, rng); len(chains) > openingLinks && chains[0].Boxes == 0 {
				return whim(capture.Rest, chains, g.Scores()[g.Turn()]-g.Scores()[1-g.Turn()]).Edge
			}
		}
		return ladder.Choose(ladder.Top, g, rng)
	}
}

func cheapestFirst(board *coins.Board, rng *rand.Rand) []coins.Chain {
	chains := board.Chains()
	rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	slices.SortStableFunc(chains, coins.Cheaper)
	return chains
}

// sacrifice breaks up chains of two before they can grow, until it is a few boxes behind.
func sacrifice(_ *coins.Board, chains []coins.Chain, lead int) coins.Chain {
	const mostBehind = 3
	if i := slices.IndexFunc(chains, func(c coins.Chain) bool { return c.Boxes == 2 }); i >= 0 && lead > -mostBehind {
		return chains[i]
	}
	return chains[0]
}

// makeLoops draws the safe edge that leaves control worth the least: loops and chains of three cost
// more to decline than they bring.
func makeLoops(board *coins.Board, chains []coins.Chain, _ int) coins.Chain {
	safe := slices.DeleteFunc(chains, func(c coins.Chain) bool { return c.Boxes > 0 })
	return slices.MinFunc(safe, func(a, b coins.Chain) int { return cmp.Compare(board.Raise(a.Edge), board.Raise(b.Edge)) })
}
