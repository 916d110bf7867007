package match

import (
	"math"

	"github.com/doublecross/doublecross/game"
)

// Tally is the result so far between two entrants. Pairs are in the order of the entrants, and single
// figures are from the first one's side.
type Tally struct {
	Engines    [2]string `json:"engines"`
	Seed       uint64    `json:"seed"`
	Games      int       `json:"games"`
	Wins       [2]int    `json:"wins"`
	Ties       int       `json:"ties"`
	WinsFirst  [2]int    `json:"winsFirst"`  // in games that the entrant began
	WinsSecond [2]int    `json:"winsSecond"` // in the others
	Forfeits   [2]int    `json:"forfeits"`
	Score      float64   `json:"score"`      // the share of wins, with a tie as half of one
	MeanMargin float64   `json:"meanMargin"` // in boxes, over the games played out
	// Elo and the ends of its 95% interval are nil where they are infinite.
	Elo         *float64    `json:"elo"`
	EloInterval [2]*float64 `json:"eloInterval"`

	playedOut, margins int
}

// Add counts one more game.
func (t *Tally) Add(o Outcome) {
	t.Games++
	switch o.Winner {
	case game.None:
		if o.PlayedOut() {
			t.Ties++
		}
	case o.First:
		t.Wins[o.Winner]++
		t.WinsFirst[o.Winner]++
	default:
		t.Wins[o.Winner]++
		t.WinsSecond[o.Winner]++
	}
	for side, fault := range o.Faults {
		if fault != "" {
			t.Forfeits[side]++
		}
	}
	if o.PlayedOut() {
		t.playedOut, t.margins = t.playedOut+1, t.margins+o.Margin
		t.MeanMargin = float64(t.margins) / float64(t.playedOut)
	}
	t.Score = (float64(t.Wins[0]) + float64(t.Ties)/2) / float64(t.Games)
	low, high := t.Interval()
	t.Elo, t.EloInterval = elo(t.Score), [2]*float64{elo(low), elo(high)}
}

// Interval returns the 95% interval of the score.
func (t *Tally) Interval() (low, high float64) { return wilson(t.Score, float64(t.Games)) }

// wilson returns the 95% Wilson interval of a score. Unlike the normal approximation it keeps
// a width after a clean sweep. Ties make it somewhat wider than it need be.
func wilson(score, games float64) (low, high float64) {
	const z = 1.959964
	middle := score + z*z/(2*games)
	half := z * math.Sqrt(score*(1-score)/games+z*z/(4*games*games))
	return (middle - half) / (1 + z*z/games), (middle + half) / (1 + z*z/games)
}

// elo returns the difference in rating at which a score is expected, to a tenth of a point.
func elo(score float64) *float64 {
	const rounding = 1e-12
	if score < rounding || score > 1-rounding {
		return nil
	}
	return new(math.Round(4000*math.Log10(score/(1-score))) / 10)
}
