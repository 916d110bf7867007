package main

import (
	"math"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// styledOpening draws safe edges on a large board until so many links are left. Most boards get
// walls. One player raises the stakes, as master does, and the other raises, ignores or lowers them.
func (p *player) styledOpening(links int) *coins.Graph {
	side := p.sides[p.rng.IntN(len(p.sides))]
	g := empty(game.Size{Cols: side, Rows: side})
	for range p.rng.IntN(side/2 + 1) {
		p.buildWall(g)
	}
	board, tastes := coins.Read(g), [2]float64{1, float64(p.rng.IntN(3) - 1)}
	for turn := 0; ; turn++ {
		chains := board.Chains()
		count := len(chains)
		safe := slices.DeleteFunc(chains, func(c coins.Chain) bool { return c.Boxes > 0 })
		if count <= links || len(safe) == 0 {
			graph, _, _ := board.Graph() // a junction has three links, so these few fit
			return graph
		}
		board.Draw(p.toTaste(board, safe, tastes[turn%2]))
	}
}

// buildWall draws most of one straight line across the middle of a square board.
func (p *player) buildWall(g *game.Game) {
	const gaps = 0.15
	side := g.Size().Cols
	line, upright := side/3+p.rng.IntN(side-2*(side/3)+1), p.rng.IntN(2) == 0
	for i := range side {
		edge := line*side + i
		if upright {
			edge = side*(side+1) + i*(side+1) + line
		}
		if !g.IsDrawn(edge) && g.IsSafe(edge) && p.rng.Float64() > gaps {
			_, _ = g.Play(edge) // it is free
		}
	}
}

// toTaste returns the one of a few safe edges that moves the stakes furthest in a direction.
func (p *player) toTaste(board *coins.Board, safe []coins.Chain, direction float64) (best int) {
	const tries = 8
	most := math.Inf(-1)
	for range tries {
		edge := safe[p.rng.IntN(len(safe))].Edge
		if direction == 0 {
			return edge
		}
		if merit := direction * (board.Raise(edge) - board.Exposure(edge)/2); merit > most {
			best, most = edge, merit
		}
	}
	return best
}
