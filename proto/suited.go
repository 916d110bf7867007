package proto

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

const (
	lossesToFall = 2
	// leastBoxes keeps out boards on which moving first matters more than skill.
	leastBoxes = 9
)

// Suited is the level of the [Ladder] that a player should meet next.
type Suited struct {
	Level  int `json:"level"`
	Beaten int `json:"beaten,omitempty"` // the level that they have just beaten, if that is what raised it
	Losses int `json:"-"`                // in a row, at or below it
}

// Count adds a game against bots, unless it was tiny or had help. A win at the level or above raises
// it past that bot, and two losses in a row at it or below lower it by one.
func (s *Suited) Count(size game.Size, result *Result) {
	switch {
	case result == nil || len(result.Notes) > 0 || size.Boxes() < leastBoxes:
	case result.Beat >= s.Level:
		*s = Suited{Level: min(result.Beat+1, len(rungRatings))}
		if s.Level > result.Beat {
			s.Beaten = result.Beat
		}
	case result.LostTo == 0 || result.LostTo > s.Level:
	case s.Losses+1 < lossesToFall:
		*s = Suited{Level: s.Level, Losses: s.Losses + 1}
	default:
		*s = Suited{Level: max(s.Level-1, 1)}
	}
}

// SuitedBy returns the level that suits a player after some games, the newest first. It starts from
// their rating if that is established, and otherwise from [Classic].
func SuitedBy(player string, games []Summary) Suited {
	suited := Suited{Level: Rank(Classic)}
	for _, played := range games {
		if seat := slices.IndexFunc(played.Seats, func(s Seat) bool { return s.Player == player && s.Rating != 0 && !s.Provisional }); seat >= 0 {
			below, _ := slices.BinarySearch(rungRatings[:], played.Seats[seat].Rating+1)
			suited.Level = max(below, 1)
			break
		}
	}
	for _, played := range slices.Backward(games) {
		suited.Count(game.Size{Cols: played.Cols, Rows: played.Rows}, played.Result)
	}
	return suited
}
