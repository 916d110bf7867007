package match

import (
	"fmt"
	"strconv"
	"strings"
)

// CrossTable is the result so far of a match among any number of engines.
type CrossTable struct {
	Engines []string `json:"engines"`
	Seed    uint64   `json:"seed"`
	Games   int      `json:"games"`
	// Points has a row for each engine: its wins against each of the others, with a tie as half of one.
	Points [][]float64 `json:"points"`
	Pairs  []Tally     `json:"pairs"` // in the order of [Match.Pairs]
	Rows   []Row       `json:"rows"`  // in the order of Engines

	match Match
	pairs [][2]int
}

// NewCrossTable returns the table of a match that has yet to begin.
func NewCrossTable(m Match) *CrossTable {
	t := &CrossTable{Seed: m.Seed, match: m, pairs: m.Pairs()}
	for i, entrant := range m.Entrants {
		t.Engines = append(t.Engines, entrant.Name)
		t.Rows = append(t.Rows, Row{Name: entrant.Name, entrant: i})
		t.Points = append(t.Points, make([]float64, len(m.Entrants)))
	}
	for _, pair := range t.pairs {
		t.Pairs = append(t.Pairs, Tally{Engines: [2]string{t.Engines[pair[0]], t.Engines[pair[1]]}, Seed: m.Seed})
	}
	return t
}

// Add counts one more game.
func (t *CrossTable) Add(o Outcome) {
	t.Games++
	tally, pair := &t.Pairs[o.Pair], t.pairs[o.Pair]
	tally.Add(o)
	for side, engine := range pair {
		t.Points[engine][pair[1-side]] = float64(tally.Wins[side]) + float64(tally.Ties)/2
		t.Rows[engine].add(o, side)
	}
}

// String lays the table out for people: a row's points against each column, the best row first.
// A field is too wide for that, and is only listed.
func (t *CrossTable) String() string {
	if t.match.IsField() {
		return t.list()
	}
	var text strings.Builder
	ranked, width := t.ranked(), len(strconv.Itoa(t.Games))+4
	text.WriteString(" ")
	for _, column := range ranked {
		fmt.Fprintf(&text, "%*c", width, 'A'+column.entrant)
	}
	text.WriteString("    points   games   score  forfeits\n")
	for _, row := range ranked {
		fmt.Fprintf(&text, "%c", 'A'+row.entrant)
		for _, column := range ranked {
			if column.entrant == row.entrant {
				fmt.Fprintf(&text, "%*s", width, "-")
			} else {
				fmt.Fprintf(&text, "%*.1f", width, t.Points[row.entrant][column.entrant])
			}
		}
		fmt.Fprintf(&text, "%10.1f %7d %6.1f%% %9d  %s\n", row.points(), row.Games, 100*row.Score, row.Forfeits, row.Name)
	}
	text.WriteString("\n")
	for i, pair := range t.pairs {
		if t.Pairs[i].Games > 0 {
			fmt.Fprintf(&text, "Elo, %c - %c   %s\n", 'A'+pair[0], 'A'+pair[1], t.Pairs[i].showElo())
		}
	}
	for _, row := range ranked {
		if row.Why != "" {
			fmt.Fprintf(&text, "%c forfeited  %s\n", 'A'+row.entrant, row.Why)
		}
	}
	fmt.Fprintf(&text, "seed         %d\n", t.Seed)
	return text.String()
}
