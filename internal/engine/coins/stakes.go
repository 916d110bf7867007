package coins

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// promises holds what a chain adds to the stakes, by its boxes and by its ends. Each further box adds 1.
// They are a least-squares fit to how 7x7 and 8x8 boards turn out once their safe edges are drawn.
var promises = [...][6]float64{
	// The ends: border and border, fork or crossing; two forks; a fork and a crossing; two crossings.
	{0, 0.19, 0.29, 0.35, 0.27, 0.22},
	{0.16, 0.30, 0.35, 0.56, 0.61, 0.56},
	{-0.29, 0.64, 0.52, 1.20, 1.20, 1.17},
	{-0.45, 1.35, 0.69, 2.30, 2.12, 1.68},
	{0.43, 2.23, 1.48, 3.19, 2.89, 2.57},
}

// loopCost is what a loop adds less than its boxes. It is about twice its handout.
const loopCost = 7.3

// Stakes guesses the margin that control will be worth, on a board with nothing to capture. Long
// chains raise it. Loops and chains of three lower it, since they cost more to decline than they bring.
func (b *Board) Stakes() (stakes float64) {
	for _, chain := range b.Chains() {
		stakes += b.promise(chain)
	}
	return stakes
}

// Raise returns what drawing a safe edge would add to the stakes.
func (b *Board) Raise(edge int) (raise float64) {
	b.around(edge, func(c Chain) { raise -= b.promise(c) })
	b.Draw(edge)
	b.around(edge, func(c Chain) { raise += b.promise(c) })
	b.erase(edge)
	return raise
}

// Exposure returns how much more an opponent could take from the stakes by a safe edge nearby, once
// this one is drawn. It is high for an edge that lets a loop be closed, and negative for one that
// prevents that.
func (b *Board) Exposure(edge int) float64 {
	nearby := make([]int, 0, 32)
	b.around(edge, func(c Chain) {
		for _, box := range c.Ends {
			if box == game.None {
				continue
			}
			for _, side := range b.size.Sides(box) {
				if !slices.Contains(nearby, side) {
					nearby = append(nearby, side)
				}
			}
		}
	})
	before := b.worstRaise(nearby)
	b.Draw(edge)
	after := b.worstRaise(nearby)
	b.erase(edge)
	return before - after
}

func (b *Board) worstRaise(edges []int) (worst float64) {
	for _, edge := range edges {
		beside := b.size.Beside(edge)
		safe := b.free[edge] && !b.has(beside[0], 2) && !b.has(beside[1], 2)
		if safe && b.Forks(edge) > 0 { // no other edge joins chains
			worst = min(worst, b.Raise(edge))
		}
	}
	return worst
}

// erase undoes the drawing of an edge.
func (b *Board) erase(edge int) {
	b.free[edge] = true
	for _, box := range b.size.Beside(edge) {
		if box != game.None {
			b.strings[box]++
		}
	}
}

// around visits the chains that run through the boxes beside an edge, or end in them.
func (b *Board) around(edge int, visit func(Chain)) {
	seen := make([]int, 0, 64)
	for _, box := range b.size.Beside(edge) {
		if box == game.None {
			continue
		}
		for _, side := range b.size.Sides(box) {
			if b.free[side] && !slices.Contains(seen, side) {
				seen = append(seen, side)
				visit(b.follow(side, func(passed int) { seen = append(seen, passed) }))
			}
		}
	}
}

func (b *Board) promise(c Chain) float64 {
	var spare [2]int
	for i, box := range c.Ends {
		if box != game.None {
			spare[i] = int(b.strings[box]) - 2
		}
	}
	return promise(c.Boxes, c.Loop || c.Ends[0] == c.Ends[1] && c.Ends[0] != game.None, spare[0], spare[1])
}

// Stakes is [Board.Stakes] for a graph.
func (g *Graph) Stakes() (stakes float64) {
	spare := func(n Node) int { return int(g.Junctions>>n&1 + g.Crossings>>n&1) }
	for _, l := range g.Links {
		stakes += promise(int(l.Boxes), l.A == l.B && l.A != Ground, spare(l.A), spare(l.B))
	}
	return stakes
}

// promise takes a chain's ends as 0 for the border, 1 for a fork and 2 for a crossing.
func promise(boxes int, loop bool, a, b int) float64 {
	if loop {
		return float64(boxes) - loopCost
	}
	length := min(boxes, len(promises)-1)
	return promises[length][a+b+min(a, b, 1)] + float64(boxes-length)
}

// Forks counts the boxes beside an edge that have three free sides. To draw it makes them part of a chain.
func (b *Board) Forks(edge int) (forks int) {
	for _, box := range b.size.Beside(edge) {
		if b.has(box, 3) {
			forks++
		}
	}
	return forks
}
