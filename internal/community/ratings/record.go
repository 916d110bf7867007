package ratings

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
)

const (
	// OpponentsToRank is how many different opponents a ranked player has met.
	OpponentsToRank = 5
	// LongestRun is how many wins in a row over one opponent count.
	LongestRun = 5
	// ceiling is as high as results against unranked players lift anyone. Accounts are free, so
	// beating new ones proves little.
	ceiling = 1799
)

// Record is one of a player's ratings, with what it rests on.
type Record struct {
	Rating              // as of RatedAt
	RatedAt   time.Time // when a game last changed it
	Games     int
	Opponents int
}

// At returns the rating at a time. Without games it is a new player's, whatever voided ones have left in it.
func (r Record) At(now time.Time) Rating {
	if r.Games == 0 {
		return Initial()
	}
	return r.Idle(now.Sub(r.RatedAt))
}

// Shown returns the rating as clients see it at a time.
func (r Record) Shown(now time.Time) proto.Rating {
	at := r.At(now)
	return proto.Rating{Value: Round(at.Value), Deviation: Round(at.Deviation), Games: r.Games, Provisional: at.Provisional(), Opponents: r.Opponents}
}

// Ranked reports whether the rating is established, and against enough opponents to be believed.
func (r Record) Ranked(now time.Time) bool {
	return r.Opponents >= OpponentsToRank && !r.At(now).Provisional()
}

// FromShown estimates a record of which only what people saw at a time is left. It takes a provisional
// one to be as uncertain as a new player's.
func FromShown(value int, provisional bool, at time.Time) Record {
	r := Record{Rating{float64(value), establishedDeviation, initialVolatility}, at, OpponentsToRank, OpponentsToRank}
	if provisional {
		r.Deviation = initialDeviation
	}
	return r
}

// Meetings are a player's scores in their latest rated games against one opponent, newest first.
type Meetings []float64

// With returns the meetings after one more.
func (m Meetings) With(score float64) Meetings {
	return append(Meetings{score}, m[:min(len(m), LongestRun-1)]...)
}

// Mirrored returns the same games as the opponent's scores.
func (m Meetings) Mirrored() Meetings {
	mirrored := make(Meetings, len(m))
	for i, score := range m {
		mirrored[i] = 1 - score
	}
	return mirrored
}

// extendsRun reports whether a score is one more win, for either side, after LongestRun of them.
func (m Meetings) extendsRun(score float64) bool {
	return score != 0.5 && len(m) >= LongestRun && !slices.ContainsFunc(m[:LongestRun], func(s float64) bool { return s != score })
}

// Play returns the record after a game, in which a score is 1 for a win, 0.5 for a draw and 0 for a loss.
// A game that counts for nothing leaves the deviation too, so that it cannot establish a rating.
func (r Record) Play(opponent Record, score float64, earlier Meetings, at time.Time) Record {
	before := r.At(at)
	after := before.After(Result{opponent.At(at), score})
	if r.Games++; len(earlier) == 0 {
		r.Opponents++
	}
	capped := after.Value > before.Value && !opponent.Ranked(at)
	if earlier.extendsRun(score) || capped && before.Value >= ceiling {
		return r
	}
	if r.Rating = after; capped {
		r.Value = min(r.Value, ceiling)
	}
	if at.After(r.RatedAt) {
		r.RatedAt = at
	}
	return r
}

// Records are a player's three ratings.
type Records struct{ Live, Slow, Bots Record }

// Of returns the record of one kind.
func (r *Records) Of(kind proto.RatingKind) *Record {
	switch kind {
	case proto.RatingSlow:
		return &r.Slow
	case proto.RatingBots:
		return &r.Bots
	default:
		return &r.Live
	}
}

// Shown returns the ratings as clients see them at a time.
func (r *Records) Shown(now time.Time) proto.Ratings {
	return proto.Ratings{Live: r.Live.Shown(now), Slow: r.Slow.Shown(now), Bots: r.Bots.Shown(now)}
}
