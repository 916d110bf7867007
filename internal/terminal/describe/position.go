package describe

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// textWidth is where paragraphs are wrapped in line mode. It leaves room for an indent in 80 columns.
const textWidth = 75

// Wrap breaks a paragraph at spaces alone, so that an edge's two points stay together.
func Wrap(paragraph string) string {
	var text strings.Builder
	column := 0
	for word := range strings.FieldsSeq(paragraph) {
		width := len([]rune(word))
		if column > 0 && column+1+width > textWidth {
			text.WriteString("\n")
			column = 0
		} else if column > 0 {
			text.WriteString(" ")
			column++
		}
		text.WriteString(word)
		column += width
	}
	return text.String()
}

// Line tells legal moves from a position, one turn a string: "Owen: (0,0)-(1,0) (1,0)-(1,1), taking 1 box".
func Line(from *game.Game, edges []int, names []string) []string {
	var turns, drawn []string
	g, boxes := from.Clone(), 0
	for i, edge := range edges {
		move, _ := g.Play(edge) // the line is the solver's
		drawn, boxes = append(drawn, g.Size().Edge(edge).String()), boxes+len(move.Boxes)
		if g.Turn() == move.Seat && i < len(edges)-1 {
			continue
		}
		turn := names[move.Seat] + ": " + strings.Join(drawn, " ")
		if boxes > 0 {
			turn += ", taking " + Count(boxes, "box")
		}
		turns, drawn, boxes = append(turns, turn), nil, 0
	}
	return turns
}

// Chains gives the lengths of a position's loops, and of its chains. It leaves out a kind of which there is none.
func Chains(g *game.Game) (lines []string) {
	lengths := map[bool][]string{}
	for _, chain := range position.Chains(g) {
		lengths[chain.Loop] = append(lengths[chain.Loop], strconv.Itoa(len(chain.Boxes)))
	}
	if loops := lengths[true]; loops != nil {
		lines = append(lines, "Loops: "+strings.Join(loops, ", "))
	}
	if chains := lengths[false]; chains != nil {
		lines = append(lines, "Chains: "+strings.Join(chains, ", "))
	}
	return lines
}

// Margin formats a margin with its sign, which a tie lacks.
func Margin(margin int) string {
	if margin == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", margin)
}
