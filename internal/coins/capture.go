package coins

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// The boxes that a double-cross costs: the last two of a chain, or the last four of a loop.
const (
	ChainHandout = 2
	LoopHandout  = 4
)

// Offer is the boxes that lie open to the mover. Nothing is ever better than to take them all and
// move again, or to take all but the handout and so make the opponent move next.
type Offer struct {
	Boxes   int
	Handout int // 0 if the boxes cannot be declined
}

// Take returns the margin of taking everything, if what is left is worth rest to its mover.
func (o Offer) Take(rest int) int { return o.Boxes + rest }

// Decline returns the margin of leaving the handout, if there is one.
func (o Offer) Decline(rest int) int { return o.Boxes - 2*o.Handout - rest }

// Value returns the margin of the better choice.
func (o Offer) Value(rest int) int {
	if o.Handout == 0 {
		return o.Take(rest)
	}
	return max(o.Take(rest), o.Decline(rest))
}

// Capture is an offer as it lies on a board.
type Capture struct {
	Offer
	Rest *Board // once all of it is taken

	// The next edge to draw for each choice, or [game.None] if there is no such choice. The two
	// are the same until only the handout is left.
	Taking, Declining int
}

// Capture finds everything that the mover can take.
func (b *Board) Capture() Capture {
	c := Capture{Rest: b.Clone(), Taking: game.None, Declining: game.None}
	var edges []int
	for start := range b.strings {
		for box := start; c.Rest.has(box, 1); {
			edge := c.Rest.exit(box, game.None)
			c.Boxes += c.Rest.Draw(edge)
			edges, box = append(edges, edge), b.across(edge, box)
		}
	}
	if len(edges) == 0 {
		return c
	}
	c.Taking = edges[0]
	if c.Declining, c.Handout = b.doubleCross(edges, c.Rest); c.Handout == 0 {
		return c
	}
	kept := b.size.Beside(c.Declining)
	for _, edge := range edges {
		spoils := func(box int) bool { return b.has(box, 2) && slices.Contains(kept[:], box) }
		if beside := b.size.Beside(edge); b.completes(edge) && !slices.ContainsFunc(beside[:], spoils) {
			c.Taking, c.Declining = edge, edge
			break
		}
	}
	return c
}

// doubleCross finds, among the edges of a capture, the cheapest one that would end the turn.
func (b *Board) doubleCross(edges []int, rest *Board) (edge, handout int) {
	edge = game.None
	for _, candidate := range edges {
		if b.completes(candidate) {
			continue
		}
		if beside := b.size.Beside(candidate); !rest.has(beside[0], 0) || !rest.has(beside[1], 0) {
			return candidate, ChainHandout
		}
		edge, handout = candidate, LoopHandout
	}
	return edge, handout
}

func (b *Board) completes(edge int) bool {
	beside := b.size.Beside(edge)
	return b.has(beside[0], 1) || b.has(beside[1], 1)
}
