package game

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxSide is the most boxes along one side of a board.
const MaxSide = 50

// Size is a board's extent in boxes. It numbers the edges (horizontal ones row by row, then
// vertical ones row by row, as OpenSpiel numbers its actions) and the boxes (row by row).
type Size struct{ Cols, Rows int }

// ParseSize reads a size as people type it: "5x3", "5X3", "5 × 3", or "5" for a square.
func ParseSize(text string) (Size, error) {
	first, second, oblong := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !oblong {
		second = first
	}
	cols, colsErr := strconv.Atoi(strings.TrimSpace(first))
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(second))
	if colsErr != nil || rowsErr != nil {
		return Size{}, fmt.Errorf("%q is not a size: give columns and rows of boxes, such as 5x5", text)
	}
	size := Size{cols, rows}
	return size, size.Validate()
}

// Validate reports whether a board can have this size.
func (s Size) Validate() error {
	if s.Cols < 1 || s.Cols > MaxSide {
		return fmt.Errorf("cols must be 1 to %d", MaxSide)
	}
	if s.Rows < 1 || s.Rows > MaxSide {
		return fmt.Errorf("rows must be 1 to %d", MaxSide)
	}
	return nil
}

// String gives both units, as in "5x5 boxes (6x6 dots)".
func (s Size) String() string {
	return fmt.Sprintf("%dx%d boxes (%dx%d dots)", s.Cols, s.Rows, s.Cols+1, s.Rows+1)
}

// Boxes returns the number of boxes.
func (s Size) Boxes() int { return s.Cols * s.Rows }

// Edges returns the number of edges.
func (s Size) Edges() int { return s.horizontals() + s.Rows*(s.Cols+1) }

func (s Size) horizontals() int { return s.Cols * (s.Rows + 1) }

func (s Size) holds(p Point) bool { return p.X >= 0 && p.X <= s.Cols && p.Y >= 0 && p.Y <= s.Rows }

// EdgeID returns the id of e, or an [ErrIllegalEdge] that says what is wrong with it.
func (s Size) EdgeID(e Edge) (int, error) {
	switch dx, dy := e.to.X-e.from.X, e.to.Y-e.from.Y; {
	case !s.holds(e.from) || !s.holds(e.to):
		return 0, fmt.Errorf("%w: %v is off the board", ErrIllegalEdge, e)
	case dx == 1 && dy == 0:
		return e.from.Y*s.Cols + e.from.X, nil
	case dx == 0 && dy == 1:
		return s.horizontals() + e.from.Y*(s.Cols+1) + e.from.X, nil
	case dx == 0 && dy == 0:
		return 0, fmt.Errorf("%w: %v joins a dot to itself", ErrIllegalEdge, e)
	case dx != 0 && dy != 0:
		return 0, fmt.Errorf("%w: %v is diagonal", ErrIllegalEdge, e)
	default:
		return 0, fmt.Errorf("%w: %v is too long", ErrIllegalEdge, e)
	}
}

// Edge returns the edge with the given id, which must be on the board.
func (s Size) Edge(id int) Edge {
	if id < s.horizontals() {
		x, y := id%s.Cols, id/s.Cols
		return Edge{Point{x, y}, Point{x + 1, y}}
	}
	id -= s.horizontals()
	x, y := id%(s.Cols+1), id/(s.Cols+1)
	return Edge{Point{x, y}, Point{x, y + 1}}
}

// BoxID returns the id of b, or [None] if it is off the board.
func (s Size) BoxID(b Box) int {
	if b.X < 0 || b.X >= s.Cols || b.Y < 0 || b.Y >= s.Rows {
		return None
	}
	return b.Y*s.Cols + b.X
}

// Box returns the box with the given id, which must be on the board.
func (s Size) Box(id int) Box { return Box{id % s.Cols, id / s.Cols} }

// Sides returns the top, bottom, left and right edges of a box.
func (s Size) Sides(box int) [4]int {
	left := s.horizontals() + box + box/s.Cols
	return [4]int{box, box + s.Cols, left, left + 1}
}

// Beside returns the boxes above and below an edge, or left and right of it.
// One of them is [None] at the border.
func (s Size) Beside(edge int) [2]int {
	after := Box(s.Edge(edge).from)
	before := Box{after.X - 1, after.Y}
	if edge < s.horizontals() {
		before = Box{after.X, after.Y - 1}
	}
	return [2]int{s.BoxID(before), s.BoxID(after)}
}
