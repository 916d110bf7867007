package archive

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/proto"
)

// Void takes a game out of its players' totals, and gives back the points that it moved. The game stays
// in the archive, unrated. Later games are not rated again. It reports whether the game still counted.
func (a *Archive) Void(ctx context.Context, code string, number int) (counted bool, err error) {
	err = a.db.Tx(ctx, func(tx *db.Tx) error {
		if err := players.Hold(ctx, tx); err != nil {
			return err
		}
		found, err := a.find(ctx, tx, code, number)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("the archive has no game %d of room %s", number, code)
		}
		game := found[0]
		if counted, err = a.uncount(ctx, tx, game.id); err != nil {
			return err
		}
		game.Rated = false
		room, _ := encode(game.Room)
		_, err = tx.ExecContext(ctx, "UPDATE games SET room = $1 WHERE id = $2", room, game.id)
		return err
	})
	return counted, err
}

func (a *Archive) uncount(ctx context.Context, tx *db.Tx, id string) (counted bool, err error) {
	owners, err := players.Select(ctx, tx, "WHERE p.id IN (SELECT player FROM seats WHERE game = $1) ORDER BY p.id"+tx.ForUpdate(), id)
	if err != nil {
		return false, err
	}
	seats, err := db.All(ctx, tx, func(rows *sql.Rows, r *seatRow) error { return rows.Scan(&r.player, &r.result, &r.before, &r.after) },
		"SELECT player, result, rating_before, rating_after FROM seats WHERE game = $1 AND result <> ''", id)
	if err != nil {
		return false, err
	}
	accounts, ids := make([]*players.Account, len(owners)), make([]string, len(owners))
	for i := range owners {
		accounts[i], ids[i] = &owners[i], owners[i].ID
		for _, row := range seats {
			if row.player == ids[i] {
				takeBack(accounts[i], row)
			}
		}
	}
	if err := saveRatings(ctx, tx, accounts); err != nil {
		return false, err
	}
	if _, err := tx.ExecContext(ctx, "UPDATE seats SET result = '', rated = FALSE, rating_before = NULL, rating_after = NULL WHERE game = $1", id); err != nil {
		return false, err
	}
	return len(seats) > 0, a.players.Announce(ctx, tx, ids...)
}

func takeBack(owner *players.Account, row seatRow) {
	if !row.after.Valid {
		count(&owner.Casual, row.result, -1)
		return
	}
	count(&owner.Rated, row.result, -1)
	owner.Rating.Value -= row.after.Float64 - row.before.Float64
	if owner.Rated == (proto.Totals{}) {
		owner.Rating = ratings.Initial()
	}
}
