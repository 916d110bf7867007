package coins

import "github.com/doublecross/doublecross/game"

// Long is the length from which a chain can be declined, however it is opened.
const Long = 3

// Chain is a run of boxes that have two free sides each: to draw any of its edges is to give all of
// them away. A safe edge is a chain of no boxes.
type Chain struct {
	Boxes int
	Edge  int    // the best one to open it with: in a chain of two, the one that cannot be declined
	Ends  [2]int // the junctions that it joins, or [game.None] for the border
	Loop  bool   // it has no ends
}

// Chains divides the free edges into chains. The board must have nothing to capture.
func (b *Board) Chains() []Chain {
	var chains []Chain
	seen := make([]bool, len(b.free))
	for edge, free := range b.free {
		if free && !seen[edge] {
			chains = append(chains, b.follow(edge, func(passed int) { seen[passed] = true }))
		}
	}
	return chains
}

// Edges returns all the edges of a chain.
func (b *Board) Edges(chain Chain) []int {
	edges := []int{chain.Edge}
	b.follow(chain.Edge, func(edge int) { edges = append(edges, edge) })
	return edges
}

// follow walks from an edge to both ends of its chain, and tells pass of the other edges.
func (b *Board) follow(start int, pass func(edge int)) Chain {
	chain := Chain{Edge: start}
	for side, box := range b.size.Beside(start) {
		for edge := start; b.has(box, 2); {
			chain.Boxes++
			if edge = b.exit(box, edge); edge == start {
				chain.Ends, chain.Loop = [2]int{game.None, game.None}, true
				return chain
			}
			pass(edge)
			if box = b.across(edge, box); b.has(box, 2) {
				chain.Edge = edge
			}
		}
		chain.Ends[side] = box
	}
	return chain
}

// Graph contracts a board that has nothing to capture. It also returns, for each link, the edge
// that plays it. It fails if the position has more than [MaxLinks] links or [MaxJunctions] junctions.
func (b *Board) Graph() (g *Graph, edges []int, ok bool) {
	chains := b.Chains()
	if len(chains) > MaxLinks {
		return nil, nil, false
	}
	g = &Graph{}
	nodes := make([]Node, len(b.strings))
	next := firstJunction
	for box, strings := range b.strings {
		if strings > 0 {
			g.Boxes++
		}
		if strings < 3 {
			continue
		}
		if len(b.strings) <= MaxJunctions {
			next = firstJunction + Node(box) // the same from move to move, and so the keys are too
		} else if next == MaxNodes {
			return nil, nil, false
		}
		nodes[box] = next
		g.Junctions |= next.Set()
		if strings == 4 {
			g.Crossings |= next.Set()
		}
		next++
	}
	node := func(box int) Node {
		if box == game.None {
			return Ground
		}
		return nodes[box]
	}
	for _, chain := range chains {
		link := Join(node(chain.Ends[0]), node(chain.Ends[1]), uint16(chain.Boxes))
		if chain.Loop {
			link.A, link.B = Ring, Ring
		}
		g.Links, edges = append(g.Links, link), append(edges, chain.Edge)
	}
	return g, edges, true
}
