// Package position looks at a position between two players: its chains, its score, and a game that
// leads to it.
package position

import "github.com/doublecross/doublecross/game"

// At returns the position after the first ply moves of g.
func At(g *game.Game, ply int) *game.Game {
	earlier, _ := game.New(g.Setup(), g.Moves()[:ply]...) // they were legal once
	return earlier
}

// After returns what comes of drawing free edges, and leaves g as it is.
func After(g *game.Game, edges ...int) *game.Game {
	next := g.Clone()
	for _, edge := range edges {
		_, _ = next.Play(edge) // the caller knows it to be free
	}
	return next
}

// Lead returns by how many boxes one of two seats is ahead.
func Lead(g *game.Game, seat int) int {
	scores := g.Scores()
	return scores[seat] - scores[1-seat]
}
