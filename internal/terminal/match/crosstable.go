package match

import (
	"cmp"
	"fmt"
	"slices"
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

	pairs [][2]int
}

// NewCrossTable returns the table of a match that has yet to begin.
func NewCrossTable(m Match) *CrossTable {
	t := &CrossTable{Seed: m.Seed, pairs: m.Pairs()}
	for _, entrant := range m.Entrants {
		t.Engines = append(t.Engines, entrant.Name)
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
	}
}

// total is what one engine has done against all the others.
type total struct {
	engine, games, forfeits int
	points                  float64
}

func (t total) score() float64 { return t.points / float64(max(t.games, 1)) }

// totals returns the engines, the best score first.
func (t *CrossTable) totals() []total {
	totals := make([]total, len(t.Engines))
	for i, pair := range t.pairs {
		for side, engine := range pair {
			totals[engine].engine = engine
			totals[engine].games += t.Pairs[i].Games
			totals[engine].forfeits += t.Pairs[i].Forfeits[side]
			totals[engine].points += t.Points[engine][pair[1-side]]
		}
	}
	slices.SortStableFunc(totals, func(a, b total) int { return cmp.Compare(b.score(), a.score()) })
	return totals
}

// String lays the table out for people: a row's points against each column, the best row first.
func (t *CrossTable) String() string {
	var text strings.Builder
	totals, width := t.totals(), len(strconv.Itoa(t.Games))+4
	text.WriteString(" ")
	for _, column := range totals {
		fmt.Fprintf(&text, "%*c", width, 'A'+column.engine)
	}
	text.WriteString("    points   games   score  forfeits\n")
	for _, row := range totals {
		fmt.Fprintf(&text, "%c", 'A'+row.engine)
		for _, column := range totals {
			if column.engine == row.engine {
				fmt.Fprintf(&text, "%*s", width, "-")
			} else {
				fmt.Fprintf(&text, "%*.1f", width, t.Points[row.engine][column.engine])
			}
		}
		fmt.Fprintf(&text, "%10.1f %7d %6.1f%% %9d  %s\n", row.points, row.games, 100*row.score(), row.forfeits, t.Engines[row.engine])
	}
	text.WriteString("\n")
	for i, pair := range t.pairs {
		if t.Pairs[i].Games > 0 {
			fmt.Fprintf(&text, "Elo, %c - %c   %s\n", 'A'+pair[0], 'A'+pair[1], t.Pairs[i].showElo())
		}
	}
	fmt.Fprintf(&text, "seed         %d\n", t.Seed)
	return text.String()
}
