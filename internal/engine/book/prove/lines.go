package main

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// writer follows one best move of its own, from either seat, and every turn of the opponent's.
type writer struct {
	*values
	entries map[book.Position]book.Entry
	left    map[book.Position]bool // what the entries leave the opponent
}

// write enters every line from an empty board, as far as master's own proofs reach.
func write(entries map[book.Position]book.Entry, v *values, empty *game.Game) {
	w := writer{v, entries, map[book.Position]bool{}}
	for turns := append(replies(empty), empty); len(turns) > 0; {
		turns = w.answer(turns)
	}
}

// answer enters those of the book's turns that are beyond master's reach, and returns its next turns.
func (w *writer) answer(turns []*game.Game) (next []*game.Game) {
	for _, g := range turns {
		position, mirrors := book.Orient(g)
		if _, entered := w.entries[position]; entered || !beyondReach(g) {
			continue
		}
		edge := w.best(g)
		w.entries[position] = book.Entry{Edge: mirrors[0][edge], Value: w.of(g)}
		after := play(g, edge)
		if left, _ := book.Orient(after); after.Turn() == g.Turn() {
			next = append(next, after)
		} else if !w.left[left] && beyondReach(after) {
			w.left[left], next = true, append(next, replies(after)...)
		}
	}
	return next
}

// best returns one of the best moves. To keep the book small, it prefers one that joins another line,
// and then one that leaves the fewest links.
func (w *writer) best(g *game.Game) int {
	value, cost := w.of(g), map[int]int{}
	best := slices.DeleteFunc(g.Free(), func(edge int) bool {
		after := play(g, edge)
		if after.Turn() == g.Turn() {
			return after.Scores()[g.Turn()]-g.Scores()[g.Turn()]+w.of(after) < value
		}
		return -w.of(after) < value
	})
	for _, edge := range best {
		if left, _ := book.Orient(play(g, edge)); !w.left[left] {
			cost[edge] = links(play(g, edge))
		}
	}
	return slices.MinFunc(best, func(a, b int) int { return cmp.Compare(cost[a], cost[b]) })
}

// replies returns the position at the end of every turn that the mover can play, if it is beyond reach.
func replies(g *game.Game) (ends []*game.Game) {
	for _, edge := range g.Free() {
		if after := play(g, edge); after.Turn() == g.Turn() {
			ends = append(ends, replies(after)...)
		} else if beyondReach(after) {
			ends = append(ends, after)
		}
	}
	return ends
}

func play(g *game.Game, edge int) *game.Game {
	g = g.Clone()
	if _, err := g.Play(edge); err != nil {
		panic(err) // it is one of the free edges
	}
	return g
}

func beyondReach(g *game.Game) bool { return links(g) > book.Reach }

func links(g *game.Game) int {
	rest, _, _ := coins.Read(g).Capture().Rest.Graph() // these boards always fit
	return rest.Tangled()
}
