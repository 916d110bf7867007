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

// opened returns the offer that is made by opening a chain or a loop.
func opened(boxes int, loop bool) Offer {
	switch {
	case boxes < Long:
		return Offer{Boxes: boxes}
	case loop:
		return Offer{boxes, LoopHandout}
	default:
		return Offer{boxes, ChainHandout}
	}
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

// TakeTarget returns what the rest must be worth, at least, for taking to reach target.
func (o Offer) TakeTarget(target int) int { return target - o.Boxes }

// DeclineTarget returns what the rest must not be worth, for declining to reach target.
func (o Offer) DeclineTarget(target int) int { return o.Decline(0) - target + 1 }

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
		c.Boxes += c.Rest.eat(start, func(edge int) { edges = append(edges, edge) })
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

// Forced reports whether there is a box to take, whatever the mover means to do in the end.
func (c Capture) Forced() bool { return c.Boxes > 0 && (c.Handout == 0 || c.Taking == c.Declining) }

// eat takes a box, if it can be taken, and then those that follow it. It tells drawn of each edge.
func (b *Board) eat(box int, drawn func(edge int)) (boxes int) {
	for b.has(box, 1) {
		edge := b.exit(box, game.None)
		boxes += b.Draw(edge)
		drawn(edge)
		box = b.across(edge, box)
	}
	return boxes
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
