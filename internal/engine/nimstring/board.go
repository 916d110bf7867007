package nimstring

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// Position is a board of any size that has nothing to capture, divided where only long chains cross.
type Position struct {
	graphs  []coins.Graph // the one with the largest region is last
	Largest int           // how many short links the largest region has, or more if it is beyond [MaxLinks]
}

// Read divides a board that has nothing to capture.
func (s *Solver) Read(board *coins.Board) (p Position) {
	chains := board.Chains()
	groups := joinedByShortChains(chains)
	index, nodes := make([]int, len(groups)), make([]coins.Node, len(groups)) // by box
	p.graphs = make([]coins.Graph, 1)                                         // the first holds the chains that touch no junction
	node := func(box int) (graph int, n coins.Node) {
		if box == game.None {
			return 0, coins.Ground
		}
		group := groups.find(box)
		if index[group] == 0 {
			index[group], p.graphs = len(p.graphs), append(p.graphs, coins.Graph{})
		}
		if g := &p.graphs[index[group]]; nodes[box] == coins.Ground {
			nodes[box] = coins.Ring + 1 + coins.Node(g.Junctions.Len())
			g.Junctions |= nodes[box].Set()
		}
		return index[group], nodes[box]
	}
	add := func(graph int, link coins.Link) { p.graphs[graph].Links = append(p.graphs[graph].Links, link) }
	for _, chain := range chains {
		from, a := node(chain.Ends[0])
		to, b := node(chain.Ends[1])
		if chain.Boxes < coins.Long {
			add(max(from, to), coins.Join(a, b, uint16(chain.Boxes)))
		} else {
			add(from, coins.Join(a, coins.Ground, coins.Long))
			add(to, coins.Join(b, coins.Ground, coins.Long))
		}
	}
	last := len(p.graphs) - 1
	for i := range slices.Backward(p.graphs) {
		largest := len(p.graphs[i].Links)
		if p.graphs[i].Junctions.Len() < coins.MaxJunctions {
			largest = s.enter(&p.graphs[i]).largest()
		}
		if largest > p.Largest {
			p.Largest, p.graphs[i], p.graphs[last] = largest, p.graphs[last], p.graphs[i]
		}
	}
	return p
}

// Attempt is like [Solver.Control] for a whole board, but it begins however poor its chances are.
func (s *Solver) Attempt(p Position, effort int) Control {
	if p.Largest > MaxLinks {
		return Unknown
	}
	s.left, s.stopped = effort, false
	last, others := len(p.graphs)-1, 0
	for i := range last {
		nimber, ok := s.value(&p.graphs[i])
		if !ok {
			return Unknown
		}
		others ^= nimber
	}
	return control(s.sumEquals(s.enter(&p.graphs[last]), others))
}

// OnTurn tries to find who gets control of a board on which boxes may lie open.
func (s *Solver) OnTurn(board *coins.Board, effort int) Control {
	capture := board.Capture()
	if capture.Handout > 0 {
		return Mover // by taking or by declining, whichever the rest calls for
	}
	return s.Attempt(s.Read(capture.Rest), effort)
}

// groups is a union-find forest of boxes.
type groups []int

func joinedByShortChains(chains []coins.Chain) (g groups) {
	for _, chain := range chains {
		for len(g) <= max(chain.Ends[0], chain.Ends[1]) {
			g = append(g, len(g))
		}
		if chain.Boxes < coins.Long && !slices.Contains(chain.Ends[:], game.None) {
			g[g.find(chain.Ends[0])] = g.find(chain.Ends[1])
		}
	}
	return g
}

func (g groups) find(box int) int {
	for g[box] != box {
		g[box], box = g[g[box]], g[box]
	}
	return box
}
