package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
)

var sizeLine = regexp.MustCompile(`^(\d{1,6}) ?, ?(\d{1,6})$`)

// isDBL tells a .dbl file from action ids, which may also begin with a line like "2,3".
func isDBL(lines []line, size game.Size) bool {
	if !sizeLine.MatchString(lines[0].text) {
		return false
	}
	if len(lines) == 1 {
		return size == game.Size{}
	}
	return slices.ContainsFunc(lines[1:], func(l line) bool { return strings.Trim(l.text, "0123456789 ,;") != "" })
}

// readDBL reads a .dbl file in the given form, or with "" in the likelier one. Nearly every file of
// Dabble's also fits KSquares' form, as a game on a larger board that never touches the border.
func readDBL(lines []line, format Format) (Reading, error) {
	if format != "" {
		return readMoveList(lines, format)
	}
	chosen, err := readMoveList(lines, FormatKSquares)
	other, otherErr := readMoveList(lines, FormatDabble)
	switch {
	case otherErr != nil:
		return chosen, err
	case err != nil:
		return other, nil //nolint:nilerr // only one form needs to fit
	case other.Game.Over():
		chosen, other = other, chosen
	}
	chosen.Other = &Alternative{other.Format, other.Game.Size()}
	return chosen, nil
}

// readMoveList reads a size, and then the moves of two players.
func readMoveList(lines []line, format Format) (Reading, error) {
	top := lines[0]
	match := sizeLine.FindStringSubmatch(top.text)
	if match == nil {
		return Reading{}, refuse("records.movesNeedSize", "line", top.number)
	}
	size, edgeOf := game.Size{Cols: number(match[1]), Rows: number(match[2])}, edgeFunc(line.edgeBetween)
	if format == FormatDabble { // it counts dots
		size, edgeOf = game.Size{Cols: size.Cols - 1, Rows: size.Rows - 1}, line.edgeSeparating
	}
	g, err := top.newGame(size)
	if err != nil {
		return Reading{}, err
	}
	return Reading{Record: Record{Game: g}, Format: format}, playLines(g, lines[1:], edgeOf)
}

// edgeSeparating returns the edge between two of Dabble's cells. Boxes count from 1, so a cell has the
// numbers of its bottom right dot, and the cells numbered 0 lie outside the board.
func (l line) edgeSeparating(size game.Size, one, another game.Point) (int, error) {
	cells := game.Between(one, another)
	first, second := cells.Points()
	dx, dy := second.X-first.X, second.Y-first.Y
	edge, err := size.EdgeID(game.Between(game.Point{X: first.X - dy, Y: first.Y - dx}, first))
	if err != nil {
		return 0, ruleError{refuse("records.notCells", "line", l.number, "cells", cells.String(), "boxes", inBoxes(size)), game.ErrIllegalEdge}
	}
	return edge, nil
}
