// Package standings turns results into points, tie-breaks and ranks. Every function is pure.
package standings

import (
	"cmp"

	"github.com/doublecross/doublecross/proto"
)

// Outcome is how a game counts.
type Outcome string

// The outcomes. A game that is under way has none.
const (
	FirstWon  Outcome = "first"
	SecondWon Outcome = "second"
	Drawn     Outcome = "draw"
	Void      Outcome = "void" // it counts for neither player
)

// OutcomeOf returns the outcome in which the first mover, the second, both or neither are winners.
func OutcomeOf(first, second bool) Outcome {
	switch {
	case first && second:
		return Drawn
	case first:
		return FirstWon
	case second:
		return SecondWon
	}
	return Void
}

// Halves returns the half points of a side: 0 for the first mover, and 1 for the second.
func (o Outcome) Halves(side int) int {
	switch {
	case o == Drawn:
		return 1
	case o == FirstWon && side == 0, o == SecondWon && side == 1:
		return 2
	}
	return 0
}

// Winners returns the sides that won or drew.
func (o Outcome) Winners() (sides []int) {
	for side := range 2 {
		if o.Halves(side) > 0 {
			sides = append(sides, side)
		}
	}
	return sides
}

// Game is a game between two players, who are known by number.
type Game struct {
	Players [2]int  `json:"players"` // the first mover first
	Outcome Outcome `json:"outcome,omitempty"`
	Boxes   [2]int  `json:"boxes"`
}

// Counts reports whether the game has a result that earns points.
func (g Game) Counts() bool { return g.Outcome != "" && g.Outcome != Void }

// Score is what a player has earned. It has the same size after any number of games.
type Score struct {
	Wins   int `json:"wins,omitempty"`
	Draws  int `json:"draws,omitempty"`
	Losses int `json:"losses,omitempty"`
	Byes   int `json:"byes,omitempty"` // those that earned a point
	Boxes  int `json:"boxes,omitempty"`

	// SetTieBreaks sets these.
	Buchholz        float64 `json:"buchholz,omitempty"`
	SonnebornBerger float64 `json:"sonnebornBerger,omitempty"`
}

// Halves returns the score in half points.
func (s *Score) Halves() int { return 2*(s.Wins+s.Byes) + s.Draws }

// Points returns the score as a format shows it. A win is worth 2 in an arena, and otherwise 1.
func (s *Score) Points(format proto.TournamentFormat) float64 {
	if format == proto.Arena {
		return float64(s.Halves())
	}
	return float64(s.Halves()) / 2
}

// Add counts one side of a game.
func (s *Score) Add(g Game, side int) { s.count(g, side, 1) }

// Remove undoes Add.
func (s *Score) Remove(g Game, side int) { s.count(g, side, -1) }

func (s *Score) count(g Game, side, times int) {
	if g.Counts() {
		tallies := [...]*int{&s.Losses, &s.Draws, &s.Wins}
		*tallies[g.Outcome.Halves(side)] += times
		s.Boxes += times * g.Boxes[side]
	}
}

// SetTieBreaks works out the tie-breaks that depend on how opponents have fared. As in FIDE's rules, a
// bye counts as a win over an opponent with the player's own score. So does a game against the bot, with its result.
func SetTieBreaks(scores map[int]*Score, games []Game) {
	for _, s := range scores {
		s.Buchholz = float64(s.Byes*s.Halves()) / 2
		s.SonnebornBerger = s.Buchholz
	}
	for _, g := range games {
		for side, player := range g.Players {
			if own := scores[player]; g.Counts() && own != nil {
				points := float64(cmp.Or(scores[g.Players[1-side]], own).Halves()) / 2
				own.Buchholz += points
				own.SonnebornBerger += points * float64(g.Outcome.Halves(side)) / 2
			}
		}
	}
}

// Rules returns a format's tie-breaks, in the order in which they apply.
func Rules(format proto.TournamentFormat) []proto.TieBreak {
	switch format {
	case proto.Swiss:
		return []proto.TieBreak{proto.Buchholz, proto.SonnebornBerger, proto.MostBoxes}
	case proto.RoundRobin:
		return []proto.TieBreak{proto.SonnebornBerger, proto.MostWins, proto.MostBoxes}
	default:
		return []proto.TieBreak{proto.MostWins, proto.MostBoxes}
	}
}

// Compare is negative if a ranks above b, and 0 if points and the rules leave them level.
func Compare(a, b *Score, rules []proto.TieBreak) int {
	order := cmp.Compare(b.Halves(), a.Halves())
	for _, rule := range rules {
		order = cmp.Or(order, cmp.Compare(b.by(rule), a.by(rule)))
	}
	return order
}

func (s *Score) by(rule proto.TieBreak) float64 {
	switch rule {
	case proto.Buchholz:
		return s.Buchholz
	case proto.SonnebornBerger:
		return s.SonnebornBerger
	case proto.MostWins:
		return float64(s.Wins)
	default:
		return float64(s.Boxes)
	}
}
