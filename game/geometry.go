package game

import "fmt"

// Point is a dot. The origin is top left; X grows to the right and Y downward.
type Point struct{ X, Y int }

// String formats p as "(x,y)".
func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }

// Edge is a line between two dots. It has no direction: Between(a, b) == Between(b, a).
// Whether it is legal depends on the board; see [Size.EdgeID].
type Edge struct{ from, to Point }

// Between returns the edge that joins a and b.
func Between(a, b Point) Edge {
	if b.Y < a.Y || b.Y == a.Y && b.X < a.X {
		a, b = b, a
	}
	return Edge{a, b}
}

// Points returns the ends of e, the upper or left one first.
func (e Edge) Points() (from, to Point) { return e.from, e.to }

// String formats e as "(x,y)-(x,y)".
func (e Edge) String() string { return e.from.String() + "-" + e.to.String() }

// Box is a cell of the board, named by its top-left dot.
type Box struct{ X, Y int }
