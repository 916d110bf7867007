// Package board shows a board as text, and reads the points that people type.
package board

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
)

// boxWidth is the number of columns inside a box.
const boxWidth = 6

// Text draws a game in plain characters, with a final newline. It takes a mark for each seat.
func Text(g *game.Game, marks []string) string {
	size := g.Size()
	ruler := "    "
	for x := range size.Cols + 1 {
		ruler += fmt.Sprintf("%-7d", x)
	}
	ruler = strings.TrimRight(ruler, " ") + "\n"
	stroke := func(x, y, dx, dy int, drawn, free string) string {
		edge, err := size.EdgeID(game.Between(game.Point{X: x, Y: y}, game.Point{X: x + dx, Y: y + dy}))
		if err == nil && g.IsDrawn(edge) {
			return drawn
		}
		return free
	}

	var text strings.Builder
	text.WriteString(ruler)
	for y := range size.Rows + 1 {
		fmt.Fprintf(&text, "%3d +", y)
		for x := range size.Cols {
			text.WriteString(stroke(x, y, 1, 0, "------+", "......+"))
		}
		text.WriteString("\n")
		for line := 0; line < 3 && y < size.Rows; line++ {
			text.WriteString("    " + stroke(0, y, 0, 1, "|", "."))
			for x := range size.Cols {
				mark := ""
				if owner := g.Owner(size.BoxID(game.Box{X: x, Y: y})); line == 1 && owner != game.None {
					mark = ansi.Truncate(marks[owner], boxWidth, "")
				}
				text.WriteString(Pad(Pad("", min(boxWidth/2, boxWidth-ansi.StringWidth(mark)))+mark, boxWidth) + stroke(x+1, y, 0, 1, "|", "."))
			}
			text.WriteString("\n")
		}
	}
	return text.String() + ruler
}

// Pad adds spaces to text until it takes up so many columns.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-ansi.StringWidth(text)))
}
