package board

import (
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
)

func TestTextKeepsAWideMarkInLine(t *testing.T) {
	g, err := game.New(game.Setup{Size: game.Size{Cols: 1, Rows: 1}, Seats: 2}, 0, 1, 2, 3)
	if err != nil {
		t.Fatal(err)
	}
	if text := Text(g, []string{"S", "小"}); !strings.Contains(text, "\n    |   小 |\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestParsePoints(t *testing.T) {
	edge := []game.Point{{X: 0, Y: 1}, {X: 12, Y: 1}}
	for typed, want := range map[string][]game.Point{
		"0 1": edge[:1], " [0,\t1] ": edge[:1], "（０，１）": edge[:1], "-1 0": {{X: -1}},
		"0 1 12 1": edge, "(0,1)-(12,1)": edge, "(0, 1), (12, 1)": edge,
		"": nil, "0": nil, "0 1 2": nil, "a b": nil, "0.5 1": nil, "0 1-12 1": nil, "99999999999999999999 1": nil,
	} {
		if got := ParsePoints(typed); !slices.Equal(got, want) {
			t.Errorf("ParsePoints(%q) = %v, want %v", typed, got, want)
		}
	}
}
