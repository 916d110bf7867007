package position

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Action is what drawing an edge amounts to.
type Action int

// The actions, the easiest to understand first.
const (
	Takes    Action = iota // completes a box
	Declines               // the double-cross: leaves the last two boxes of a chain, or four of a loop
	Safe                   // gives no box a third side
	Opens                  // offers a chain or a loop
	Spoils                 // draws through a chain that was there to be taken
)

// Effect is a free edge, and what drawing it would do to which chain.
type Effect struct {
	Edge   int
	Action Action
	Chain  *Chain // nil for a safe edge
	Inner  bool   // it has the chain on both sides
}

// OpensLong reports whether the edge opens three boxes or more, which can always be declined.
func (e Effect) OpensLong() bool { return e.Action == Opens && len(e.Chain.Boxes) >= 3 }

// Shape is a position seen as chains.
type Shape struct {
	Opened int // how many chains have a box ready to take

	game    *game.Game
	chainOf []*Chain // by box
}

// ShapeOf returns the shape of g, which must not change while the shape is in use.
func ShapeOf(g *game.Game) *Shape {
	s := &Shape{game: g, chainOf: make([]*Chain, g.Size().Boxes())}
	for _, chain := range Chains(g) {
		s.Opened += min(chain.Ready, 1)
		for _, box := range chain.Boxes {
			s.chainOf[box] = chain
		}
	}
	return s
}

// Effect returns what drawing a free edge would do.
func (s *Shape) Effect(edge int) Effect {
	e := Effect{Edge: edge, Action: Safe}
	for _, box := range s.game.Size().Beside(edge) {
		if !inChain(s.game, box) {
			continue
		}
		e.Inner, e.Chain = e.Chain != nil, s.chainOf[box]
		if s.game.SidesDrawn(box) == 3 {
			e.Action = Takes
		}
	}
	switch {
	case e.Action == Takes || e.Chain == nil:
	case e.Chain.Ready == 0:
		e.Action = Opens
	case len(e.Chain.Boxes) == 2*e.Chain.Ready:
		e.Action = Declines
	default:
		e.Action = Spoils
	}
	return e
}

// SimplestFirst returns free edges by their action, and those that open a chain by its length.
func (s *Shape) SimplestFirst(edges []int) []int {
	return slices.SortedStableFunc(slices.Values(edges), func(x, y int) int {
		a, b := s.Effect(x), s.Effect(y)
		if a.Action == Opens && b.Action == Opens {
			return cmp.Compare(len(a.Chain.Boxes), len(b.Chain.Boxes))
		}
		return cmp.Compare(a.Action, b.Action)
	})
}
