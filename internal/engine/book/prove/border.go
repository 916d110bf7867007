package main

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// border numbers the states of a board's outer edges. It does not matter which of a box's outer edges
// are drawn, only how many, so a state has one digit for each box.
type border struct {
	digits []digit    // from the lowest; the first three are binary, and so choose among the lanes
	states int        // a multiple of [width]
	closed []row      // by box: 1 where it lacks no outer edge
	open   row        // all zeros
	images [][]uint16 // by mirror, then by state
	moves  [][]move   // by word, those that lead to another word
}

type digit struct {
	box, place int
	edges      []int
}

func (d digit) of(state int) int { return state / d.place % (len(d.edges) + 1) }

type move struct {
	to     int32
	closes boxSet // its box, if that then lacks no outer edge
}

// newBorder needs a board of at least 3x3.
func newBorder(size game.Size, mirrors []coins.Mirror) *border {
	b := &border{states: 1}
	for box := range size.Boxes() {
		sides := size.Sides(box)
		d := digit{box: box, edges: slices.DeleteFunc(sides[:], func(edge int) bool { return isInner(size, edge) })}
		if len(d.edges) == 1 {
			b.digits = slices.Insert(b.digits, 0, d)
		} else {
			b.digits = append(b.digits, d)
		}
	}
	places := map[int]int{} // by edge
	for i := range b.digits {
		d := &b.digits[i]
		d.place, b.states = b.states, b.states*(len(d.edges)+1)
		for _, edge := range d.edges {
			places[edge] = d.place
		}
	}
	b.open, b.closed, b.moves = b.newRow(), make([]row, size.Boxes()), make([][]move, b.states/width)
	for _, d := range b.digits {
		b.addMoves(d)
	}
	for _, mirror := range mirrors {
		images := make([]uint16, b.states)
		for state := range images {
			for _, d := range b.digits {
				for _, edge := range d.edges[:d.of(state)] {
					images[state] += uint16(places[mirror[edge]])
				}
			}
		}
		b.images = append(b.images, images)
	}
	return b
}

func (b *border) newRow() row { return make(row, b.states/width) }

func isInner(size game.Size, edge int) bool {
	beside := size.Beside(edge)
	return !slices.Contains(beside[:], game.None)
}

func (b *border) addMoves(d digit) {
	b.closed[d.box] = b.newRow()
	for state := range b.states {
		switch lacks := len(d.edges) - d.of(state); {
		case lacks == 0:
			b.closed[d.box].set(state, 1)
		case state%width == 0 && d.place >= width:
			m := move{to: int32((state + d.place) / width)}
			if lacks == 1 {
				m.closes = 1 << d.box
			}
			b.moves[state/width] = append(b.moves[state/width], m)
		}
	}
}

func (b *border) state(g *game.Game) (state int) {
	for _, d := range b.digits {
		for _, edge := range d.edges {
			if g.IsDrawn(edge) {
				state += d.place
			}
		}
	}
	return state
}

// completed returns the row that is 1 where a box is complete, given the boxes that lack no inner edge.
func (b *border) completed(box int, closedInside boxSet) row {
	if closedInside>>box&1 == 0 {
		return b.open
	}
	return b.closed[box]
}

// laneMoves draw the edges of the three lowest digits. Each names the lanes that it is made from,
// and comes after all the moves from the lanes that it leads to.
var laneMoves = []struct {
	digit int
	from  lanes
}{
	{0, 0xff << 48}, {1, 0xff << 40}, {2, 0xff << 24},
	{0, 0xff<<16 | 0xff<<32}, {1, 0xff<<8 | 0xff<<32}, {2, 0xff<<8 | 0xff<<16},
	{0, 0xff}, {1, 0xff}, {2, 0xff},
}

// tryEdges raises each margin of a row to that of its best outer edge.
func (b *border) tryEdges(margins row, closedInside boxSet) {
	var completes [3]lanes
	for i := range completes {
		completes[i] = lanes(closedInside>>b.digits[i].box&1) * ones
	}
	for word, moves := range slices.Backward(b.moves) {
		best := margins[word]
		for _, m := range moves {
			best = best.max(worth(margins[m.to], lanes(min(m.closes&closedInside, 1))*ones, 0))
		}
		for _, m := range laneMoves {
			best = best.max(worth(best>>(8<<m.digit), completes[m.digit], 0) & m.from)
		}
		margins[word] = best
	}
}
