package record

import (
	"cmp"
	"regexp"

	"github.com/doublecross/doublecross/game"
)

// usualSize is the board of Little Golem and of the contest, whose notations do not state one.
var usualSize = game.Size{Cols: 5, Rows: 5}

// golemMove is a cell of a grid that lies over dots, edges and boxes alike, with its move's number, if any.
var golemMove = regexp.MustCompile(`^(?:\d{1,6} ?[.)] ?)?([a-z])(\d{1,3})[ ,;]*`)

func readLittleGolem(lines []line, size game.Size) (Record, error) {
	size = cmp.Or(size, usualSize)
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		return Record{}, err
	}
	for _, l := range lines {
		for text := l.text; text != ""; {
			match := golemMove.FindStringSubmatch(text)
			if match == nil {
				return Record{}, refuse("records.notACell", "line", l.number, "text", quote(text))
			}
			text = text[len(match[0]):]

			// Counted from 0, a dot's cell is even both ways, and an edge's is halfway between two dots.
			cell, x, y := match[1]+match[2], int(match[1][0]-'a'), number(match[2])-1
			if (x+y)%2 == 0 {
				return Record{}, refuse("records.cellNotAnEdge", "line", l.number, "cell", cell)
			}
			edge, err := size.EdgeID(game.Between(game.Point{X: x / 2, Y: y / 2}, game.Point{X: (x + 1) / 2, Y: (y + 1) / 2}))
			if err != nil {
				return Record{}, ruleError{refuse("records.cellOffBoard", "line", l.number, "cell", cell, "boxes", inBoxes(size)), game.ErrIllegalEdge}
			}
			if _, err := l.play(g, edge, cell); err != nil {
				return Record{}, err
			}
		}
	}
	return Record{Game: g}, nil
}
