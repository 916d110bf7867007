// Package board shows a board as text, and reads the points that people type.
package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Text draws a game in plain characters, with a final newline. It takes a name for each seat.
func Text(g *game.Game, names []string) string {
	size, initials := g.Size(), Initials(names)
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
					mark = initials[owner]
				}
				text.WriteString("   " + Pad(mark, maxInitialWidth) + stroke(x+1, y, 0, 1, "|", "."))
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

const maxInitialWidth = 3

// Initials returns a distinct mark for each name, one to three columns wide: its first letter;
// if that is shared, its first two; and failing that, its first and its seat's number.
func Initials(names []string) []string {
	marks := make([]string, len(names))
	for seat, name := range names {
		marks[seat] = firstLetters(name, 1)
	}
	replaceShared := func(other func(seat int) string) {
		before := slices.Clone(marks)
		for seat, mark := range before {
			if slices.Contains(before[:seat], mark) || slices.Contains(before[seat+1:], mark) || ansi.StringWidth(mark) > maxInitialWidth {
				marks[seat] = other(seat)
			}
		}
	}
	replaceShared(func(seat int) string { return firstLetters(names[seat], 2) })
	numbered := func(seat int) string { return firstLetters(names[seat], 1) + strconv.Itoa(seat+1) }
	for range names { // a numbered mark may meet a name such as "P2", which is then numbered too
		replaceShared(numbered)
	}
	return marks
}

// firstLetters returns the first few letters or digits of a name, or its first symbol if it has none.
func firstLetters(name string, count int) string {
	letters, symbol := "", ""
	for rest := proto.CleanText(name); rest != "" && count > 0; {
		cluster, width := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
		rest = rest[len(cluster):]
		switch first := []rune(cluster)[0]; {
		case width < 1 || width > 2 || unicode.IsSpace(first):
		case unicode.IsLetter(first) || unicode.IsDigit(first):
			if letters == "" {
				cluster = strings.ToUpper(cluster)
			}
			letters += cluster
			count--
		case symbol == "":
			symbol = cluster
		}
	}
	return cmp.Or(letters, symbol, "?")
}
