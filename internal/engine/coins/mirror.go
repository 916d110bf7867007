package coins

import "github.com/doublecross/doublecross/game"

// Mirror is a rotation or a reflection of a board onto itself.
type Mirror struct {
	Edges []int // where each edge goes
	nodes [MaxNodes]Node
}

// Mirrors returns the four symmetries of a board, or the eight of a square one. The first changes nothing.
func Mirrors(size game.Size) (mirrors []Mirror) {
	for way := range 8 {
		if way >= 4 && size.Cols != size.Rows {
			break
		}
		move := func(p game.Point, cols, rows int) game.Point {
			if way&1 != 0 {
				p.X = cols - p.X
			}
			if way&2 != 0 {
				p.Y = rows - p.Y
			}
			if way&4 != 0 {
				p.X, p.Y = p.Y, p.X
			}
			return p
		}
		m := Mirror{nodes: [MaxNodes]Node{Ground, Ring}}
		for edge := range size.Edges() {
			from, to := size.Edge(edge).Points()
			id, _ := size.EdgeID(game.Between(move(from, size.Cols, size.Rows), move(to, size.Cols, size.Rows))) // it stays on the board
			m.Edges = append(m.Edges, id)
		}
		for box := range MaxJunctions {
			image := box
			if box < size.Boxes() && size.Boxes() <= MaxJunctions {
				p := move(game.Point{X: box % size.Cols, Y: box / size.Cols}, size.Cols-1, size.Rows-1)
				image = p.Y*size.Cols + p.X
			}
			m.nodes[firstJunction+Node(box)] = firstJunction + Node(image)
		}
		mirrors = append(mirrors, m)
	}
	return mirrors
}

// LeastKey returns the same key for a graph and its mirror images: the [Graph.Key] of one of them.
func (g *Graph) LeastKey(mirrors []Mirror) uint64 {
	least := ^uint64(0)
	for i := range mirrors {
		var key uint64
		nodes := &mirrors[i].nodes
		for _, link := range g.Links {
			key += Join(nodes[link.A%MaxNodes], nodes[link.B%MaxNodes], link.Boxes).Hash()
		}
		least = min(least, key)
	}
	return least
}
