package position

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// Form is a position turned to face a fixed way, so that its rotations and reflections are all the same.
type Form struct {
	// Key stands for the size, the drawn edges and the mover's lead. It is stored, so it must never change.
	Key int64

	ways Mirrors // each of which turns the position to face that way
}

// NormalForm returns the form of an unfinished game. The board lies on its longer side, and of its
// mirror images the form is the one whose drawn edges come last.
func NormalForm(g *game.Game) Form {
	size := g.Size()
	lying := game.Size{Cols: max(size.Cols, size.Rows), Rows: min(size.Cols, size.Rows)}
	var form Form
	var least []byte
	for _, mirror := range coins.Mirrors(size) {
		image := make([]byte, len(mirror))
		for edge, to := range mirror {
			if lying != size {
				a, b := size.Edge(to).Points()
				mirror[edge], _ = lying.EdgeID(game.Between(game.Point{X: a.Y, Y: a.X}, game.Point{X: b.Y, Y: b.X})) // it is on the board
			}
			if g.IsDrawn(edge) {
				image[mirror[edge]] = 1
			}
		}
		if least == nil || bytes.Compare(image, least) < 0 {
			least, form.ways = image, nil
		}
		if bytes.Equal(image, least) {
			form.ways = append(form.ways, mirror)
		}
	}
	sum := sha256.Sum256(fmt.Appendf(least, "%dx%d%+d", lying.Cols, lying.Rows, Lead(g, g.Turn())))
	form.Key = int64(binary.BigEndian.Uint64(sum[:]))
	return form
}

// Edge returns what an edge of the position is in its form. Edges that are the same move by symmetry share it.
func (f Form) Edge(edge int) int { return f.ways.Images(edge)[0] }
