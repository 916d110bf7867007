package game

import (
	"fmt"
	"slices"
)

// Opening names a way of drawing edges before the first move.
type Opening string

// The openings.
const (
	Empty     Opening = "empty"
	Swedish   Opening = "swedish"   // the whole border
	Icelandic Opening = "icelandic" // the left and bottom sides
	Quick     Opening = "quick"     // random safe edges, until about eight are left
)

// quickSafeEdges is how many safe edges the quick opening leaves to the players, at least.
const quickSafeEdges = 8

// Edges returns what the opening draws, in ascending order, for [Setup.Drawn]. It fails if that
// would complete a box. Only [Quick] calls perm, which is typically Perm of math/rand/v2.
func (o Opening) Edges(size Size, perm func(n int) []int) ([]int, error) {
	g, err := New(Setup{Size: size, Seats: MinSeats})
	if err != nil {
		return nil, err
	}
	drawn := []int{}
	switch o {
	case Empty:
	case Swedish, Icelandic:
		for edge := range size.Edges() {
			from, to := size.Edge(edge).Points()
			leftOrBottom, rightOrTop := to.X == 0 || from.Y == size.Rows, from.X == size.Cols || to.Y == 0
			if leftOrBottom || rightOrTop && o == Swedish {
				drawn = append(drawn, edge)
			}
		}
	case Quick:
		drawn = g.drawSafely(perm(size.Edges()))
	default:
		return nil, fmt.Errorf("opening must be empty, swedish, icelandic or quick, not %q", string(o))
	}
	if _, err := New(Setup{Size: size, Seats: MinSeats, Drawn: drawn}); err != nil {
		return nil, fmt.Errorf("the %s opening would complete a box on %v: choose a larger board or another opening", o, size)
	}
	return drawn, nil
}

// drawSafely draws, in the given order, the edges that are safe, short of the last few.
func (g *Game) drawSafely(order []int) []int {
	drawn, safe := []int{}, len(order)
	for _, edge := range order {
		if !g.IsSafe(edge) {
			continue
		}
		before := g.safeAround(edge)
		g.draw(edge, None)
		if safe -= before - g.safeAround(edge) + 1; safe < quickSafeEdges {
			break
		}
		drawn = append(drawn, edge)
	}
	slices.Sort(drawn)
	return drawn
}

// safeAround counts the other safe, free edges of the boxes beside an edge.
func (g *Game) safeAround(edge int) (count int) {
	for _, box := range g.setup.Size.Beside(edge) {
		if box == None {
			continue
		}
		for _, side := range g.setup.Size.Sides(box) {
			if side != edge && !g.IsDrawn(side) && g.IsSafe(side) {
				count++
			}
		}
	}
	return count
}
