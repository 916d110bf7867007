package coins

import "github.com/doublecross/doublecross/game"

// Mirror is a rotation or a reflection of a board onto itself. It says where each edge goes.
type Mirror []int

// Mirrors returns the four symmetries of a board, or the eight of a square one. The first changes nothing.
func Mirrors(size game.Size) (mirrors []Mirror) {
	for way := range 8 {
		if way >= 4 && size.Cols != size.Rows {
			break
		}
		move := func(p game.Point) game.Point {
			if way&1 != 0 {
				p.X = size.Cols - p.X
			}
			if way&2 != 0 {
				p.Y = size.Rows - p.Y
			}
			if way&4 != 0 {
				p.X, p.Y = p.Y, p.X
			}
			return p
		}
		mirror := make(Mirror, size.Edges())
		for edge := range mirror {
			from, to := size.Edge(edge).Points()
			mirror[edge], _ = size.EdgeID(game.Between(move(from), move(to))) // it stays on the board
		}
		mirrors = append(mirrors, mirror)
	}
	return mirrors
}
