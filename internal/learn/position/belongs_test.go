package position

import (
	"testing"

	"github.com/doublecross/doublecross/game"
)

func TestWhichPositionsBelongToAGame(t *testing.T) {
	// On 4x3 boxes the edges 0 to 15 are the horizontal ones, four to a row.
	board := func(cols, rows int, moves ...int) *game.Game {
		g, err := game.New(game.Setup{Size: game.Size{Cols: cols, Rows: rows}, Seats: 2}, moves...)
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	young, old := board(4, 3, 0, 1), board(4, 3, 0, 1, 2, 4, 5, 8, 9, 10, 12)
	for name, c := range map[string]struct {
		asked, played *game.Game
		want          bool
	}{
		"the position itself":           {old, old, true},
		"an earlier one":                {board(4, 3, 1, 0, 2), old, true},
		"a line that follows":           {After(old, 20, 21, 22, 23, 24), old, true},
		"its reflection":                {board(4, 3, 3, 2, 1, 7, 6, 11, 10, 9, 15), old, true},
		"with an edge moved":            {board(4, 3, 0, 1, 2, 4, 5, 8, 9, 10, 30), old, true},
		"on its side":                   {board(3, 4, 15, 19), young, true},
		"the empty board":               {board(4, 3), old, false},
		"another game":                  {board(4, 3, 16, 17, 18, 19, 20, 21, 22, 23, 24), old, false},
		"another board":                 {board(4, 4, 0, 1), young, false},
		"far on from a game just begun": {old, young, false},
	} {
		if got := BelongsTo(c.asked, c.played); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
