package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
)

var (
	sizeLine    = regexp.MustCompile(`^(\d{1,6}) ?, ?(\d{1,6})$`)
	actionsLine = regexp.MustCompile(`^(?:[\d\[]|\([\d ,]*\)?$)`)
)

func separatesActions(r rune) bool { return strings.ContainsRune(" ,;[]()", r) }

// isMoveList tells a .dbl file from action ids, which may also begin with a line like "2,3".
func isMoveList(lines []line, size game.Size) bool {
	if !sizeLine.MatchString(lines[0].text) {
		return false
	}
	if len(lines) == 1 {
		return size == game.Size{}
	}
	return slices.ContainsFunc(lines[1:], func(l line) bool { return strings.Trim(l.text, "0123456789 ,;") != "" })
}

// readMoveList reads a .dbl file: the size in boxes, then the moves of two players.
func readMoveList(lines []line) (Record, error) {
	match := sizeLine.FindStringSubmatch(lines[0].text)
	g, err := game.New(game.Setup{Size: game.Size{Cols: number(match[1]), Rows: number(match[2])}, Seats: 2})
	if err != nil {
		return Record{}, lines[0].errorf("%w", err)
	}
	return Record{Game: g}, playLines(g, lines[1:])
}

// readActions reads OpenSpiel's action ids, which are this game's edge ids.
func readActions(lines []line, size game.Size) (Record, error) {
	// A file that is something else altogether should not be answered with a request for its size.
	for _, l := range lines {
		for word := range strings.FieldsFuncSeq(l.text, separatesActions) {
			if _, err := strconv.Atoi(word); err != nil {
				return Record{}, l.errorf("%.40q is not an action id", word)
			}
		}
	}
	if size == (game.Size{}) {
		return Record{}, ErrNeedSize
	}
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		return Record{}, err
	}
	for _, l := range lines {
		for word := range strings.FieldsFuncSeq(l.text, separatesActions) {
			if _, err := g.Play(number(word)); err != nil {
				return Record{}, l.errorf("action %d on %v: %w", number(word), size, err)
			}
		}
	}
	return Record{Game: g}, nil
}
