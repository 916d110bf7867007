// Package playtest counts boxes and chains by playing moves. It knows only the rules, so tests can
// hold what is said about a position against it.
package playtest

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// takeAll takes every box that it can, and reports whether one move took two, as happens in a loop.
func takeAll(g *game.Game) (boxes int, loop bool) {
	for g = g.Clone(); ; {
		free := g.Free()
		i := slices.IndexFunc(free, func(edge int) bool {
			beside := g.Size().Beside(edge)
			return slices.ContainsFunc(beside[:], func(box int) bool { return box != game.None && g.SidesDrawn(box) == 3 })
		})
		if i < 0 {
			return boxes, loop
		}
		move, _ := g.Play(free[i]) // it is free
		boxes, loop = boxes+len(move.Boxes), loop || len(move.Boxes) == 2
	}
}

// Gives returns how many boxes the opponent can take straight after a free edge.
func Gives(g *game.Game, edge int) int {
	g = g.Clone()
	if move, _ := g.Play(edge); len(move.Boxes) > 0 {
		return 0
	}
	boxes, _ := takeAll(g)
	return boxes
}

// Line is what happened in a line of play.
type Line struct {
	End         *game.Game
	LongChains  int    // the moves that offered three boxes or more, other than in a loop
	Controller  int    // the seat that got the first such offer or loop, or [game.None]
	Early, Late [2]int // the boxes that each seat took before that, and after
}

// Follow plays legal moves from g.
func Follow(g *game.Game, moves []int) Line {
	line := Line{End: g.Clone(), Controller: game.None}
	for _, edge := range moves {
		before, _ := takeAll(line.End)
		move, _ := line.End.Play(edge)
		if offered, loop := takeAll(line.End); before == 0 && offered >= 3 {
			if line.Controller == game.None {
				line.Controller = 1 - move.Seat
			}
			if !loop {
				line.LongChains++
			}
		}
		if line.Controller == game.None {
			line.Early[move.Seat] += len(move.Boxes)
		} else {
			line.Late[move.Seat] += len(move.Boxes)
		}
	}
	return line
}
