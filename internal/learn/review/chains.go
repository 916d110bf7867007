package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Chain is a run of open boxes, each with two or three sides drawn, that fall one after another.
type Chain struct {
	Boxes []int
	Loop  bool // it has no end
	Ready int  // how many of its boxes can be taken right now: more than 0 once it has been opened
}

// String names a chain as a sentence would: "a single box", "a chain of 5", "a loop of 4".
func (c *Chain) String() string {
	switch {
	case c.Loop:
		return fmt.Sprintf("a loop of %d", len(c.Boxes))
	case len(c.Boxes) == 1:
		return "a single box"
	}
	return fmt.Sprintf("a chain of %d", len(c.Boxes))
}

// long reports whether whoever is given c can always keep control.
func (c *Chain) long() bool { return len(c.Boxes) >= 3 }

// Chains returns the chains and loops of a position, longest first.
func Chains(g *game.Game) []*Chain {
	chains := readShape(g).chains
	slices.SortStableFunc(chains, func(a, b *Chain) int { return len(b.Boxes) - len(a.Boxes) })
	return chains
}

// shape is a position seen as chains.
type shape struct {
	game    *game.Game
	chains  []*Chain
	chainOf []*Chain // by box
	opened  int      // chains with a box ready to take
}

func readShape(g *game.Game) *shape {
	s := &shape{game: g, chainOf: make([]*Chain, g.Size().Boxes())}
	for box := range s.chainOf {
		if s.chainOf[box] == nil && s.inChain(box) {
			chain := s.follow(box)
			s.chains = append(s.chains, chain)
			s.opened += min(chain.Ready, 1)
		}
	}
	return s
}

func (s *shape) inChain(box int) bool {
	return box != game.None && (s.game.SidesDrawn(box) == 2 || s.game.SidesDrawn(box) == 3)
}

func (s *shape) follow(first int) *Chain {
	size := s.game.Size()
	chain := &Chain{Boxes: []int{first}}
	s.chainOf[first] = chain
	joins := 0 // each is counted from both sides
	for i := 0; i < len(chain.Boxes); i++ {
		box := chain.Boxes[i]
		chain.Ready += s.game.SidesDrawn(box) - 2
		for _, edge := range size.Sides(box) {
			for _, next := range size.Beside(edge) {
				if next == box || s.game.IsDrawn(edge) || !s.inChain(next) {
					continue
				}
				if joins++; s.chainOf[next] == nil {
					s.chainOf[next] = chain
					chain.Boxes = append(chain.Boxes, next)
				}
			}
		}
	}
	chain.Loop = joins == 2*len(chain.Boxes)
	return chain
}

// act is what drawing an edge amounts to. The gentler ones come first.
type act int

const (
	takes    act = iota // completes a box
	declines            // the double-cross: leaves the last two boxes of a chain, or four of a loop
	waits               // gives no box a third side
	opens               // offers a chain
	spoils              // draws through a chain that was there to be taken
)

// stroke is a free edge, and what drawing it would do to which chain.
type stroke struct {
	edge  int
	act   act
	chain *Chain // nil if it waits
	inner bool   // it has the chain on both sides
}

func (s *shape) stroke(edge int) stroke {
	st := stroke{edge: edge, act: waits}
	for _, box := range s.game.Size().Beside(edge) {
		if !s.inChain(box) {
			continue
		}
		st.inner, st.chain = st.chain != nil, s.chainOf[box]
		if s.game.SidesDrawn(box) == 3 {
			st.act = takes
		}
	}
	switch {
	case st.act == takes || st.chain == nil:
	case st.chain.Ready == 0:
		st.act = opens
	case len(st.chain.Boxes) == 2*st.chain.Ready:
		st.act = declines
	default:
		st.act = spoils
	}
	return st
}

// gentlestFirst sorts edges so that the one that is easiest to understand leads.
func (s *shape) gentlestFirst(edges []int) []int {
	slices.SortStableFunc(edges, func(x, y int) int {
		a, b := s.stroke(x), s.stroke(y)
		if a.act == opens && b.act == opens {
			return cmp.Compare(len(a.chain.Boxes), len(b.chain.Boxes))
		}
		return cmp.Compare(a.act, b.act)
	})
	return edges
}
