package board

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/doublecross/doublecross/game"
)

// The dash in "(0,0)-(1,0)", which is how edges are printed.
var joiningDash = regexp.MustCompile(`[)\]]\s*-\s*[(\[]`)

// ParsePoints reads one point, or the two of an edge, as "x y". It forgives commas, brackets and
// any spacing, and returns nil for anything else. The points may be off the board.
func ParsePoints(text string) []game.Point {
	text = joiningDash.ReplaceAllString(width.Fold.String(text), " ")
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",()[]{}", r) })
	if len(fields) != 2 && len(fields) != 4 {
		return nil
	}
	var points []game.Point
	for i := 0; i < len(fields); i += 2 {
		x, xErr := strconv.Atoi(fields[i])
		y, yErr := strconv.Atoi(fields[i+1])
		if xErr != nil || yErr != nil {
			return nil
		}
		points = append(points, game.Point{X: x, Y: y})
	}
	return points
}

// FreeEdge returns the id of the edge between two points, or why it cannot be drawn:
// a [game.ErrIllegalEdge] or a [game.ErrEdgeTaken].
func FreeEdge(g *game.Game, a, b game.Point) (int, error) {
	edge, err := g.Size().EdgeID(game.Between(a, b))
	if err != nil {
		return 0, err
	}
	return edge, g.Check(edge)
}
