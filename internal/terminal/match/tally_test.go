package match

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
)

func TestTally(t *testing.T) {
	var tally Tally
	for range 8 {
		tally.Add(Outcome{Winner: 0, Margin: 3})
	}
	// The Wilson interval of 8 in 8 starts at 0.6756.
	if text := tally.String(); !strings.Contains(text, "+infinity (95% interval +127 to +infinity)") {
		t.Errorf("a clean sweep gave\n%s", text)
	}

	tally = Tally{}
	for i := range 74 {
		tally.Add(Outcome{First: i % 2, Winner: 0, Margin: 2})
	}
	for range 24 {
		tally.Add(Outcome{First: 1, Winner: 1, Faults: [2]string{"it hung"}})
	}
	tally.Add(Outcome{Winner: game.None})
	tally.Add(Outcome{Winner: game.None})
	// The Wilson interval of 75 in 100 is 0.6570 to 0.8245.
	for _, want := range []string{
		"A      74        37         37        24", "B      24        24          0         0",
		"100, of which 2 tied", "75.0%", "+1.95 boxes", "+191 (95% interval +113 to +269)",
	} {
		if text := tally.String(); !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}

func TestACrossTableRanksByScore(t *testing.T) {
	table := NewCrossTable(Match{Entrants: []Entrant{{Name: "weak"}, {Name: "fair"}, {Name: "best"}}, Seed: 7})
	for _, o := range []Outcome{
		{Pair: 0, Winner: 1}, {Pair: 0, Winner: game.None},
		{Pair: 1, Winner: 1}, {Pair: 1, Winner: 1, Faults: [2]string{"it hung"}},
		{Pair: 2, Winner: 1}, {Pair: 2, Winner: 0},
	} {
		table.Add(o)
	}
	const want = `     C    B    A    points   games   score  forfeits
C    -  1.0  2.0       3.0       4   75.0%         0  best
B  1.0    -  1.5       2.5       4   62.5%         0  fair
A  0.0  0.5    -       0.5       4   12.5%         1  weak

Elo, A - B   -191 (`
	if got := table.String(); !strings.HasPrefix(got, want) {
		t.Errorf("the table is\n%s", got)
	}
}
