package archive

import (
	"context"
	"database/sql"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/proto"
)

var scoreOf = map[string]float64{win: 1, draw: 0.5, loss: 0}

// meetings holds, for one transaction, the latest results of the pairs in it. It is ahead of the table
// of seats, which is written last.
type meetings map[pairing]ratings.Meetings

type pairing struct {
	player, opponent string
	kind             proto.RatingKind
}

// load reads a pair's results from one side, unless it has them already.
func (m meetings) load(ctx context.Context, tx *db.Tx, p pairing) error {
	if _, known := m[p]; known {
		return nil
	}
	results, err := db.Column[string](ctx, tx, `SELECT result FROM seats WHERE player = $1 AND opponent = $2 AND kind = $3 AND result <> ''
		ORDER BY ended_at DESC, game DESC LIMIT $4`, p.player, p.opponent, string(p.kind), ratings.LongestRun)
	scores := make(ratings.Meetings, len(results))
	for i, result := range results {
		scores[i] = scoreOf[result]
	}
	m[p], m[pairing{p.opponent, p.player, p.kind}] = scores, scores.Mirrored()
	return err
}

// rate applies a rated game to each of its accounts.
func (e *entry) rate(ctx context.Context, tx *db.Tx, met meetings) error {
	game := e.game
	game.Seats = slices.Clone(game.Seats)
	for i, owner := range e.owners {
		game.Seats[i].Program = game.Seats[i].Program || owner != nil && owner.Program
	}
	kind := game.RatingKind()
	before, rated := e.recordsBefore(kind)
	for i := range e.seats {
		row := &e.seats[i]
		if !rated || row.result == "" || e.owners[row.seat] == nil {
			continue
		}
		pair, score := pairing{row.player, row.opponent, kind}, scoreOf[row.result]
		if err := met.load(ctx, tx, pair); err != nil {
			return err
		}
		own := before[row.seat].At(e.endedAt)
		after := before[row.seat].Play(before[1-row.seat], score, met[pair], e.endedAt)
		*e.owners[row.seat].Ratings.Of(kind), met[pair] = after, met[pair].With(score)
		row.kind, row.provisional = kind, own.Provisional()
		row.before, row.after = sql.NullFloat64{Float64: own.Value, Valid: true}, sql.NullFloat64{Float64: after.Value, Valid: true}
	}
	return nil
}

// recordsBefore returns both sides' ratings, and false if the game moves neither.
func (e *entry) recordsBefore(kind proto.RatingKind) (before [2]ratings.Record, rated bool) {
	if !e.game.Rated || e.game.Unrated != "" || len(e.game.Seats) != 2 {
		return before, false
	}
	for i, seat := range e.game.Seats {
		level, isLevel := ratings.Level(seat.Bot, e.endedAt)
		switch owner := e.owners[i]; {
		case owner != nil && owner.ID == seat.Player:
			before[i] = *owner.Ratings.Of(kind)
		case isLevel && seat.Player == "":
			before[i] = level
		case owner == nil && seat.Rating != 0:
			// The account was deleted during the game, which must not cost the opponent their win.
			before[i] = ratings.FromShown(seat.Rating, seat.Provisional, e.endedAt)
		default:
			return before, false // A guest has no rating.
		}
	}
	return before, true
}
