package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
)

// Row is what one entrant has done against all whom it met.
type Row struct {
	Name      string     `json:"name"`
	Games     int        `json:"games"`
	Wins      int        `json:"wins"`
	Ties      int        `json:"ties"`
	Score     float64    `json:"score"`    // the share of wins, with a tie as half of one
	Interval  [2]float64 `json:"interval"` // of the score, at 95%
	MeanMS    float64    `json:"meanMs"`   // for a move
	LongestMS float64    `json:"longestMs"`
	Forfeits  int        `json:"forfeits"`
	Why       string     `json:"why,omitempty"` // the cause of its first forfeit

	entrant      int
	pace         Pace
	firstForfeit int // the number of that game
}

func (r Row) points() float64 { return float64(r.Wins) + float64(r.Ties)/2 }

func (r *Row) add(o Outcome, side int) {
	switch r.Games++; {
	case o.Faults[side] != "":
		if r.Forfeits++; r.Forfeits == 1 || o.Number < r.firstForfeit {
			r.Why, r.firstForfeit = o.Faults[side], o.Number
		}
	case o.Winner == side:
		r.Wins++
	case o.Winner == game.None:
		r.Ties++
	}
	r.Score = r.points() / float64(r.Games)
	low, high := wilson(r.Score, float64(r.Games))
	r.Interval = [2]float64{max(low, 0), min(high, 1)}
	if r.pace.add(o.Paces[side]); r.pace.Moves > 0 {
		r.MeanMS, r.LongestMS = inMS(r.pace.Total/time.Duration(r.pace.Moves)), inMS(r.pace.Longest)
	}
}

func inMS(d time.Duration) float64 { return math.Round(float64(d.Microseconds())/10) / 100 }

// listed returns the rows of those who are being graded, or else of all.
func (t *CrossTable) listed() []Row { return t.Rows[:cmp.Or(t.match.Graded, len(t.Rows))] }

// ranked is [CrossTable.listed] with the best score first.
func (t *CrossTable) ranked() []Row {
	return slices.SortedStableFunc(slices.Values(t.listed()), func(a, b Row) int { return cmp.Compare(b.Score, a.Score) })
}

// list lays a field out for people.
func (t *CrossTable) list() string {
	var text strings.Builder
	text.WriteString("rank   score   95% interval   games  ms a move  forfeits\n")
	ranked, rank := t.ranked(), 1
	for i, r := range ranked {
		if i > 0 && r.Score < ranked[i-1].Score {
			rank = i + 1
		}
		fmt.Fprintf(&text, "%4d %6.1f%% %5.1f to %5.1f %7d %10.2f %9d  %s\n",
			rank, 100*r.Score, 100*r.Interval[0], 100*r.Interval[1], r.Games, r.MeanMS, r.Forfeits, r.Name)
		if r.Why != "" {
			fmt.Fprintf(&text, "       %s\n", r.Why)
		}
	}
	fmt.Fprintf(&text, "\nseed %d\n", t.Seed)
	return text.String()
}

// Sheet returns a heading, and a row for each entrant in the order given. Those who are graded
// against others also get their score against each.
func (t *CrossTable) Sheet() [][]string {
	listed := t.listed()
	others := t.Engines[len(listed):]
	share := func(n float64) string { return strconv.FormatFloat(n, 'f', 3, 64) }
	heading := []string{"name", "games", "wins", "ties", "losses", "score", "score_low", "score_high"}
	for _, name := range others {
		heading = append(heading, "score_v_"+name)
	}
	sheet := [][]string{append(heading, "ms_per_move", "longest_ms", "forfeits", "why")}
	for i, r := range listed {
		cells := []string{
			r.Name, strconv.Itoa(r.Games), strconv.Itoa(r.Wins), strconv.Itoa(r.Ties), strconv.Itoa(r.Games - r.Wins - r.Ties),
			share(r.Score), share(r.Interval[0]), share(r.Interval[1]),
		}
		for other := range others {
			cells = append(cells, share(t.Pairs[i*len(others)+other].Score))
		}
		times := []string{"", ""}
		if r.pace.Moves > 0 {
			times = []string{fmt.Sprintf("%.2f", r.MeanMS), fmt.Sprintf("%.2f", r.LongestMS)}
		}
		sheet = append(sheet, slices.Concat(cells, times, []string{strconv.Itoa(r.Forfeits), r.Why}))
	}
	return sheet
}
