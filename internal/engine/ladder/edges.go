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
	for _, edge := range g.Free() {
		switch {
		case g.IsSafe(edge):
			safe = append(safe, edge)
		case completesBox(g, edge):
			captures = append(captures, edge)
		default:
			sacrifices = append(sacrifices, edge)
		}
	}
	return captures, safe, sacrifices
}

func completesBox(g *game.Game, edge int) bool {
	for _, box := range g.Size().Beside(edge) {
		if box != game.None && g.SidesDrawn(box) == 3 {
			return true
		}
	}
	return false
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
