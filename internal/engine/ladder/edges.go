package ladder

import (
	"math/rand/v2"

	"github.com/doublecross/doublecross/game"
)

// byEdges completes a box, or else draws a safe edge, or else any edge: at random among equals, and
// when it remembers to.
func (s skill) byEdges(g *game.Game, rng *rand.Rand) int {
	captures, safe, sacrifices := sortEdges(g)
	switch {
	case len(captures) > 0 && !happens(s.missesBox, rng):
		return pick(rng, captures)
	case happens(s.missesDanger, rng):
		return pick(rng, g.Free())
	default:
		return pick(rng, safe, sacrifices, captures)
	}
}

// sortEdges divides the free edges into those that complete a box, the safe ones and the rest.
func sortEdges(g *game.Game) (captures, safe, sacrifices []int) {
	size := g.Size()
	fullest := make([]uint8, size.Edges()) // the most sides drawn of an open box beside each edge
	for box := range size.Boxes() {
		if drawn := uint8(g.SidesDrawn(box)); drawn == 2 || drawn == 3 {
			for _, edge := range size.Sides(box) {
				fullest[edge] = max(fullest[edge], drawn)
			}
		}
	}
	free := g.Free()
	safe, sacrifices = free[:0], make([]int, 0, len(free))
	for _, edge := range free {
		switch fullest[edge] {
		case 3:
			captures = append(captures, edge)
		case 2:
			sacrifices = append(sacrifices, edge)
		default:
			safe = append(safe, edge)
		}
	}
	return captures, safe, sacrifices
}

// pick returns a random edge of the first group that has any.
func pick(rng *rand.Rand, groups ...[]int) int {
	for _, edges := range groups {
		if len(edges) > 0 {
			return edges[rng.IntN(len(edges))]
		}
	}
	return game.None
}
