package position

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// Mirrors are some of the rotations and reflections of a board.
type Mirrors []coins.Mirror

// Symmetries returns the mirrors that leave the drawn edges as they are.
func Symmetries(g *game.Game) Mirrors {
	return slices.DeleteFunc(coins.Mirrors(g.Size()), func(mirror coins.Mirror) bool {
		for edge, image := range mirror {
			if g.IsDrawn(edge) != g.IsDrawn(image) {
				return true
			}
		}
		return false
	})
}

// Images returns where the mirrors take an edge, in ascending order and without repeats.
func (m Mirrors) Images(edge int) []int {
	images := make([]int, len(m))
	for i, mirror := range m {
		images[i] = mirror[edge]
	}
	slices.Sort(images)
	return slices.Compact(images)
}
