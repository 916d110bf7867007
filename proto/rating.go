package proto

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// RatingKind names one of an account's three ratings.
type RatingKind string

// The kinds of rating.
const (
	RatingLive RatingKind = "live" // games between people, on a clock
	RatingSlow RatingKind = "slow" // games between people, with days for each turn
	RatingBots RatingKind = "bots" // games in which a built-in level or a program sat
)

// RatingKinds returns every kind of rating.
func RatingKinds() []RatingKind { return []RatingKind{RatingLive, RatingSlow, RatingBots} }

// KindOfRating returns the rating that a game moves. bots says whether a built-in level or a program sits in it.
func KindOfRating(days int, bots bool) RatingKind {
	switch {
	case bots:
		return RatingBots
	case days > 0:
		return RatingSlow
	default:
		return RatingLive
	}
}

// Ratings are an account's three ratings.
type Ratings struct {
	Live Rating `json:"live"`
	Slow Rating `json:"slow"`
	Bots Rating `json:"bots"`
}

// Of returns the rating of one kind.
func (r Ratings) Of(kind RatingKind) Rating {
	switch kind {
	case RatingSlow:
		return r.Slow
	case RatingBots:
		return r.Bots
	default:
		return r.Live
	}
}

// Unrated is why a game that was set up as rated moves no rating.
type Unrated string

// The reasons.
const (
	UnratedBoard   Unrated = "board"   // a built-in level sits on a board or opening where it has no rating
	UnratedUnmoved Unrated = "unmoved" // it ended before both sides had moved
	UnratedDecided Unrated = "decided" // a tournament's organiser set its result
)

// RatesLevels reports whether a game against a built-in level can be rated. The ratings of the
// [Ladder] were measured on an empty 5x5 board, and say little about any other.
func (o Options) RatesLevels() bool { return o.Cols == 5 && o.Rows == 5 && o.Opening == game.Empty }

// RatingKind returns the rating that the room's game moves, if it is rated.
func (r *Room) RatingKind() RatingKind {
	return KindOfRating(r.Days, slices.ContainsFunc(r.Seats, func(s Seat) bool { return s.Bot != "" || s.Program }))
}

// NoteUnrated sets Unrated if the room was set up as rated, but its game cannot count. Where no game
// in the room ever could, it also clears Rated.
func (r *Room) NoteUnrated() {
	switch {
	case !r.Rated:
	case !r.RatesLevels() && slices.ContainsFunc(r.Seats, func(s Seat) bool { return s.Bot != "" }):
		r.Rated, r.Unrated = false, UnratedBoard
	case r.Reason == Decided:
		r.Unrated = UnratedDecided
	case r.Status == Finished && (!slices.Contains(r.Movers, 0) || !slices.Contains(r.Movers, 1)):
		r.Unrated = UnratedUnmoved
	}
}
