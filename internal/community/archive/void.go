package archive

import (
	"context"
	"database/sql"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/proto"
)

// GameID returns the archive's name for a game of a room, or a NotFound. The number 0 means its latest.
func (a *Archive) GameID(ctx context.Context, q db.Querier, code string, number int) (string, error) {
	found, err := a.find(ctx, q, code, number)
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", proto.Refuse(proto.NotFound, "ratings.noSuchGame", "code", code)
	}
	return found[0].id, nil
}

// SetVoided takes a game out of its players' totals and gives back the points that it moved, or undoes
// that. The game stays in the archive, and later games are not rated again. It reports whether anything changed.
func (a *Archive) SetVoided(ctx context.Context, tx *db.Tx, id string, voided bool) (changed bool, err error) {
	if err := players.Hold(ctx, tx); err != nil {
		return false, err
	}
	owners, err := players.Select(ctx, tx, "WHERE p.id IN (SELECT player FROM seats WHERE game = $1) ORDER BY p.id"+tx.ForUpdate(), id)
	if err != nil {
		return false, err
	}
	if changed, err = db.Changed(ctx, tx, "UPDATE games SET voided = $1 WHERE id = $2 AND voided <> $1", voided, id); !changed || err != nil {
		return false, err
	}
	const columns = "result, rated, rating_before, rating_after"
	times, move := 1, "UPDATE seats SET ("+columns+") = (SELECT "+columns+" FROM voided_seats v WHERE v.game = $1 AND v.seat = seats.seat)"+
		" WHERE game = $1 AND seat IN (SELECT seat FROM voided_seats WHERE game = $1)"
	if voided {
		times, move = -1, "UPDATE seats SET result = '', rated = FALSE, rating_before = NULL, rating_after = NULL WHERE game = $1"
		if _, err := tx.ExecContext(ctx, "INSERT INTO voided_seats (game, seat, "+columns+") SELECT game, seat, "+columns+" FROM seats WHERE game = $1", id); err != nil {
			return false, err
		}
	}
	if _, err := tx.ExecContext(ctx, move, id); err != nil {
		return false, err
	}
	if err := a.recount(ctx, tx, id, owners, times); err != nil {
		return false, err
	}
	_, err = tx.ExecContext(ctx, "DELETE FROM voided_seats WHERE game = $1 AND NOT $2", id, voided)
	return true, err
}

// recount adds a game's voided seats to their accounts once, or with -1 takes them away.
func (a *Archive) recount(ctx context.Context, tx *db.Tx, id string, owners []players.Account, times int) error {
	seats, err := db.All(ctx, tx, func(rows *sql.Rows, r *seatRow) error {
		return rows.Scan(&r.player, &r.kind, &r.result, &r.before, &r.after)
	},
		"SELECT player, kind, v.result, v.rating_before, v.rating_after FROM voided_seats v JOIN seats USING (game, seat) WHERE game = $1", id)
	if err != nil {
		return err
	}
	accounts, ids := make([]*players.Account, len(owners)), make([]string, len(owners))
	for i := range owners {
		accounts[i], ids[i] = &owners[i], owners[i].ID
		for _, row := range seats {
			if row.player == ids[i] {
				if err := row.recount(ctx, tx, accounts[i], times); err != nil {
					return err
				}
			}
		}
	}
	if err := players.SaveRatings(ctx, tx, accounts); err != nil {
		return err
	}
	return a.players.Announce(ctx, tx, ids...)
}

func (r seatRow) recount(ctx context.Context, tx *db.Tx, owner *players.Account, times int) error {
	if !r.after.Valid {
		count(&owner.Casual, r.result, times)
		return nil
	}
	count(&owner.Rated, r.result, times)
	record := owner.Ratings.Of(r.kind)
	record.Value = ratings.Bounded(record.Value + float64(times)*(r.after.Float64-r.before.Float64))
	return tx.QueryRowContext(ctx, "SELECT COUNT(*), COUNT(DISTINCT opponent) FROM seats WHERE player = $1 AND kind = $2 AND rating_after IS NOT NULL",
		owner.ID, string(r.kind)).Scan(&record.Games, &record.Opponents)
}
