package record

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
)

// actions yields the words of a list of action ids, each with its line.
func actions(lines []line) iter.Seq2[line, string] {
	return func(yield func(line, string) bool) {
		for _, l := range lines {
			for word := range strings.FieldsFuncSeq(l.text, func(r rune) bool { return strings.ContainsRune(" ,;[]()", r) }) {
				if !yield(l, word) {
					return
				}
			}
		}
	}
}

// isActions reports whether most of a file's words are numbers, so that the others are slips in a
// list of action ids, and no sign of another format.
func isActions(lines []line) bool {
	balance := 0
	for _, word := range actions(lines) {
		if strings.Trim(word, "0123456789") == "" {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0 || balance == 0 && strings.Trim(lines[0].text, "[]() ") == ""
}

// readActions reads OpenSpiel's action ids, which are this game's edge ids.
func readActions(lines []line, size game.Size) (Record, error) {
	// A file with a slip in it should not be answered with a request for its size.
	for l, word := range actions(lines) {
		if _, err := strconv.Atoi(word); err != nil {
			return Record{}, refuse("records.notAnAction", "line", l.number, "text", quote(word))
		}
	}
	if size == (game.Size{}) {
		return Record{}, ErrNeedSize
	}
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		return Record{}, err
	}
	for l, word := range actions(lines) {
		edge := number(word)
		if edge < 0 || edge >= size.Edges() {
			return Record{}, ruleError{refuse("records.actionOffBoard", "line", l.number, "action", edge, "boxes", inBoxes(size), "last", size.Edges()-1), game.ErrIllegalEdge}
		}
		if _, err := l.play(g, edge, strconv.Itoa(edge)); err != nil {
			return Record{}, err
		}
	}
	return Record{Game: g}, nil
}

// WriteActions writes a game of two as OpenSpiel's action ids, and returns the seat that is its
// player 0. OpenSpiel has no openings, so those edges come first, as moves.
func WriteActions(w io.Writer, g *game.Game) (playerZero int, err error) {
	setup := g.Setup()
	if setup.Seats != 2 {
		return 0, errors.New("OpenSpiel's game is for two players")
	}
	_, err = fmt.Fprintf(w, "[%s]\n", joinNumbers(slices.Concat(setup.Drawn, g.Moves()), 0, ", "))
	return (setup.First + len(setup.Drawn)) % 2, err
}
