package position

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

const (
	// A game is its own after so many moves. Before that, most positions on its board could follow from it.
	distinctAfter = 8
	// lookAhead is how far a line that follows from a younger game still belongs to it.
	lookAhead = 2
	// disguise is how many edges may be missing from a position that still belongs to a game.
	disguise = 2
)

// BelongsTo reports whether knowing about one position would help to play a game: it is a position that
// the game has had since its first move, or that follows from its present one, in any rotation or reflection.
func BelongsTo(asked, played *game.Game) bool {
	size := played.Size()
	drawn, fits := drawnAs(asked, size)
	return fits && slices.ContainsFunc(coins.Mirrors(size), func(mirror coins.Mirror) bool {
		return holds(played, func(edge int) bool { return drawn[mirror[edge]] }, size.Edges()-asked.Remaining())
	})
}

// drawnAs returns which edges of a board a position has drawn, if it is on that board, upright or on its side.
func drawnAs(g *game.Game, size game.Size) (drawn []bool, fits bool) {
	turned := g.Size() != size
	if turned && g.Size() != (game.Size{Cols: size.Rows, Rows: size.Cols}) {
		return nil, false
	}
	drawn = make([]bool, size.Edges())
	for edge := range drawn {
		theirs := edge
		if from, to := size.Edge(edge).Points(); turned {
			theirs, _ = g.Size().EdgeID(game.Between(game.Point{X: from.Y, Y: from.X}, game.Point{X: to.Y, Y: to.X}))
		}
		drawn[edge] = g.IsDrawn(theirs)
	}
	return drawn, true
}

// holds is BelongsTo for one orientation of a position that has so many edges.
func holds(played *game.Game, has func(edge int) bool, count int) bool {
	opening := played.Setup().Drawn
	edges := slices.Concat(opening, played.Moves())
	lacks := func(edge int) bool { return !has(edge) }
	if count > len(opening) && count <= len(edges) && !slices.ContainsFunc(edges[:count], lacks) {
		return true
	}
	missing := len(edges) - len(slices.DeleteFunc(slices.Clone(edges), lacks))
	if played.Ply() < distinctAfter {
		return missing == 0 && count <= len(edges)+lookAhead
	}
	return missing == 0 || missing <= disguise && count <= len(edges)+disguise
}
