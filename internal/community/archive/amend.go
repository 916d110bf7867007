package archive

import (
	"context"
	"database/sql"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// A tournament has the last word on its games' names and results. Each of its rooms holds one game, and
// these functions do nothing until the archive has that.

// Rename gives a seat of a tournament's game the name and alias that its entrant has today.
func Rename(ctx context.Context, tx *db.Tx, code string, seat int, to table.Person) error {
	const game = "game = (SELECT id FROM games WHERE code = $1 AND number = 1)"
	if to.Name == to.Handle {
		to.Name = ""
	}
	_, err := tx.ExecContext(ctx, "UPDATE seats SET name = $3, alias = $4, listed = listed AND $5 WHERE seat = $2 AND "+game, code, seat, to.Name, to.Alias, to.Alias == "")
	if err == nil && to.Alias != "" {
		_, err = tx.ExecContext(ctx, "UPDATE seats SET opponent = $3 WHERE seat <> $2 AND "+game, code, seat, to.Alias)
	}
	return err
}

// Decide gives a tournament's game the winners that its organiser has chosen, and returns it, or nil.
// Its players' totals follow, and any rating that it moved is given back.
func Decide(ctx context.Context, tx *db.Tx, accounts *players.Service, code string, winners []int) (*proto.Room, error) {
	if err := players.Hold(ctx, tx); err != nil {
		return nil, err
	}
	found, err := readGames(ctx, tx, "SELECT "+gameColumns+" FROM games g WHERE code = $1 AND number = 1"+tx.ForUpdate(), code)
	if len(found) == 0 || err != nil {
		return nil, err
	}
	game := &found[0]
	if game.Reason == proto.Decided && slices.Equal(game.Winners, winners) {
		return &game.Room, nil
	}
	game.Reason, game.Winners = proto.Decided, append([]int{}, winners...)
	game.NoteUnrated()
	for i := range game.Seats {
		seat := &game.Seats[i]
		seat.Resigned, seat.TimedOut, seat.Wins = false, false, 0
		if slices.Contains(winners, i) {
			seat.Wins = 1
		}
	}
	game.Result = game.Tell()
	room, _ := encode(game.Room)
	if _, err := tx.ExecContext(ctx, "UPDATE games SET room = $1 WHERE id = $2", room, game.id); err != nil {
		return nil, err
	}
	return &game.Room, recountDecided(ctx, tx, accounts, game)
}

func recountDecided(ctx context.Context, tx *db.Tx, accounts *players.Service, game *stored) error {
	owners, err := players.Select(ctx, tx, "WHERE p.id IN (SELECT player FROM seats WHERE game = $1) ORDER BY p.id"+tx.ForUpdate(), game.id)
	if err != nil {
		return err
	}
	seats, err := db.All(ctx, tx, func(rows *sql.Rows, r *seatRow) error {
		return rows.Scan(&r.seat, &r.player, &r.kind, &r.result, &r.before, &r.after)
	}, "SELECT seat, player, kind, result, rating_before, rating_after FROM seats WHERE game = $1", game.id)
	if err != nil {
		return err
	}
	results := "seats"
	if game.Voided {
		results, owners = "voided_seats", nil // The game counts for nobody until that is undone.
	}
	for _, row := range seats {
		if _, err := tx.ExecContext(ctx, "UPDATE "+results+" SET result = $1, rating_before = NULL, rating_after = NULL WHERE game = $2 AND seat = $3",
			resultOf(&game.Room, row.seat), game.id, row.seat); err != nil {
			return err
		}
	}
	changed, ids := make([]*players.Account, len(owners)), make([]string, len(owners))
	for i := range owners {
		changed[i], ids[i] = &owners[i], owners[i].ID
		row := seats[slices.IndexFunc(seats, func(r seatRow) bool { return r.player == ids[i] })]
		if err := row.recount(ctx, tx, changed[i], -1); err != nil {
			return err
		}
		count(&changed[i].Casual, resultOf(&game.Room, row.seat), 1)
	}
	if err := players.SaveRatings(ctx, tx, changed); err != nil {
		return err
	}
	return accounts.Announce(ctx, tx, ids...)
}
