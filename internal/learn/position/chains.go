package position

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Chain is a run of open boxes, each with two or three sides drawn, that fall one after another. It
// stops at a junction, so opening it can give away more boxes than it has.
type Chain struct {
	Boxes []int
	Loop  bool // it has no end
	Ready int  // how many of its boxes can be taken right now: more than 0 once it has been opened
}

// Chains returns the chains and loops of a position, longest first.
func Chains(g *game.Game) []*Chain {
	var chains []*Chain
	seen := make([]bool, g.Size().Boxes())
	for box := range seen {
		if !seen[box] && inChain(g, box) {
			chains = append(chains, follow(g, box, seen))
		}
	}
	slices.SortStableFunc(chains, func(a, b *Chain) int { return len(b.Boxes) - len(a.Boxes) })
	return chains
}

func inChain(g *game.Game, box int) bool {
	return box != game.None && (g.SidesDrawn(box) == 2 || g.SidesDrawn(box) == 3)
}

// follow returns the chain of a box, and marks its boxes as seen.
func follow(g *game.Game, first int, seen []bool) *Chain {
	size := g.Size()
	chain := &Chain{Boxes: []int{first}}
	seen[first] = true
	joins := 0 // each is counted from both sides
	for i := 0; i < len(chain.Boxes); i++ {
		box := chain.Boxes[i]
		chain.Ready += g.SidesDrawn(box) - 2
		for _, edge := range size.Sides(box) {
			for _, next := range size.Beside(edge) {
				if next == box || g.IsDrawn(edge) || !inChain(g, next) {
					continue
				}
				if joins++; !seen[next] {
					seen[next] = true
					chain.Boxes = append(chain.Boxes, next)
				}
			}
		}
	}
	chain.Loop = joins == 2*len(chain.Boxes)
	return chain
}
