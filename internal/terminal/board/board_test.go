package board

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
)

func TestInitials(t *testing.T) {
	for names, want := range map[string]string{
		"Susan,owen":        "S,O",
		"Susan,sam,Owen":    "Su,Sa,O",
		"Classic,Classic 2": "C1,C2",
		"小明,小红,élise":       "小1,小2,É",
		"🙂,,(x)":            "🙂,?,X",
		"Pa,Pa,P2":          "P1,P2,P3",
	} {
		if got := strings.Join(Initials(strings.Split(names, ",")), ","); got != want {
			t.Errorf("Initials(%s) = %s, want %s", names, got, want)
		}
	}
}

func TestInitialsAreDistinctAndNarrowWhateverTheNames(t *testing.T) {
	pool := []string{"", "1", "11", "12", "P", "P1", "P2", "P3", "小", "小1", "ß"}
	for i := range len(pool) * len(pool) * len(pool) {
		names := []string{pool[i%len(pool)], pool[i/len(pool)%len(pool)], pool[i/len(pool)/len(pool)]}
		marks := Initials(names)
		misfit := func(mark string) bool { return mark == "" || ansi.StringWidth(mark) > maxInitialWidth }
		if len(slices.Compact(slices.Sorted(slices.Values(marks)))) != len(names) || slices.ContainsFunc(marks, misfit) {
			t.Errorf("Initials(%q) = %q", names, marks)
		}
	}
}

func TestTextKeepsAWideInitialInLine(t *testing.T) {
	g, err := game.New(game.Setup{Size: game.Size{Cols: 1, Rows: 1}, Seats: 2}, 0, 1, 2, 3)
	if err != nil {
		t.Fatal(err)
	}
	if text := Text(g, []string{"Susan", "小明"}); !strings.Contains(text, "\n    |   小 |\n") {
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
