// Package coins sees Dots and Boxes as the game of Strings and Coins: each open box is a coin, and
// each free edge a string that ties it to a neighbour or to the ground.
//
// A position is reduced in two steps. [Board.Capture] removes what the mover can take, which leaves
// one decision, an [Offer]. [Board.Graph] contracts the rest into links between junctions, so that
// a whole chain is a single move.
package coins

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Board is what is left to play of a game of any size. It knows neither the score nor the turn.
type Board struct {
	size    game.Size
	free    []bool // by edge
	strings []int8 // by box: its free sides
}

// Read returns the board of g.
func Read(g *game.Game) *Board {
	size := g.Size()
	b := &Board{size: size, free: make([]bool, size.Edges()), strings: make([]int8, size.Boxes())}
	for edge := range b.free {
		b.free[edge] = !g.IsDrawn(edge)
	}
	for box := range b.strings {
		b.strings[box] = int8(4 - g.SidesDrawn(box))
	}
	return b
}

// Clone returns a board that can be drawn on without affecting b.
func (b *Board) Clone() *Board {
	return &Board{size: b.size, free: slices.Clone(b.free), strings: slices.Clone(b.strings)}
}

// Draw removes a free edge, and returns how many boxes that completes.
func (b *Board) Draw(edge int) (completed int) {
	b.free[edge] = false
	for _, box := range b.size.Beside(edge) {
		if box == game.None {
			continue
		}
		if b.strings[box]--; b.strings[box] == 0 {
			completed++
		}
	}
	return completed
}

// has reports whether box is on the board, with exactly so many free sides.
func (b *Board) has(box int, strings int8) bool {
	return box != game.None && b.strings[box] == strings
}

// across returns the box on the other side of an edge, or [game.None] at the border.
func (b *Board) across(edge, box int) int {
	beside := b.size.Beside(edge)
	return beside[0] + beside[1] - box
}

// exit returns a free side of box other than the given one.
func (b *Board) exit(box, entrance int) int {
	for _, side := range b.size.Sides(box) {
		if b.free[side] && side != entrance {
			return side
		}
	}
	return game.None
}
