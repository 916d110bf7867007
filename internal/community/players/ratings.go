package players

import (
	"context"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// ratingColumns are the columns of ratings that games change, in the order of Account.ratingFields.
var ratingColumns = func() (columns []string) {
	for _, kind := range proto.RatingKinds() {
		for _, field := range []string{"value", "deviation", "volatility", "rated_at", "games", "opponents"} {
			columns = append(columns, string(kind)+"_"+field)
		}
	}
	return append(columns, "rated_wins", "rated_draws", "rated_losses", "casual_wins", "casual_draws", "casual_losses")
}()

// ratingFields returns pointers, which serve both to scan and as arguments.
func (a *Account) ratingFields() (fields []any) {
	for _, kind := range proto.RatingKinds() {
		r := a.Ratings.Of(kind)
		fields = append(fields, &r.Value, &r.Deviation, &r.Volatility, db.Time(&r.RatedAt), &r.Games, &r.Opponents)
	}
	return append(fields, &a.Rated.Wins, &a.Rated.Draws, &a.Rated.Losses, &a.Casual.Wins, &a.Casual.Draws, &a.Casual.Losses)
}

// MainRating returns the kind of rating that stands for the account.
func (a Account) MainRating() proto.RatingKind { return proto.KindOfRating(0, a.Program) }

// ShownRating returns the account's main rating as clients see it at a time.
func (a Account) ShownRating(now time.Time) proto.Rating {
	return a.Ratings.Of(a.MainRating()).Shown(now)
}

// SaveRatings writes the ratings and totals of accounts that are locked. The rows exist: an upsert is
// the form of multi-row update that both databases share.
func SaveRatings(ctx context.Context, tx *db.Tx, accounts []*Account) error {
	if len(accounts) == 0 {
		return nil
	}
	var args db.Args
	rows := make([]string, len(accounts))
	for i, a := range accounts {
		rows[i] = args.Add(append([]any{a.ID, a.Program}, a.ratingFields()...)...)
	}
	columns := strings.Join(ratingColumns, ", ")
	_, err := tx.ExecContext(ctx, "INSERT INTO ratings (player, program, "+columns+") VALUES "+strings.Join(rows, ",")+
		" ON CONFLICT (player) DO UPDATE SET ("+columns+") = (excluded."+strings.Join(ratingColumns, ", excluded.")+")", args...)
	return err
}
