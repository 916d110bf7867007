package archive

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
)

const gamesOfPlayer = "(SELECT game FROM seats WHERE player = $1)"

// Rooms are kept for up to roomLife after a game. A player's list in the room store holds only the latest.
const roomLife, mostRooms = 30 * 24 * time.Hour, 5000

func follow(ctx context.Context, tx *db.Tx, event *players.Event) error {
	if event.Kind != players.Adopted && event.Kind != players.Renamed && event.Kind != players.Deleted {
		return nil
	}
	rooms, err := db.Column[string](ctx, tx, "SELECT code FROM seats s JOIN games ON id = game WHERE player = $1 AND s.ended_at > $2 ORDER BY s.ended_at DESC LIMIT $3",
		event.Player, event.At.Add(-roomLife).UnixMilli(), mostRooms)
	event.Rooms = append(event.Rooms, rooms...)
	switch {
	case err == nil && event.Kind == players.Renamed && event.Now.GivenName != "":
		_, err = tx.ExecContext(ctx, "UPDATE seats SET name = $2 WHERE player = $1", event.Player, event.Now.GivenName)
		return err
	case err != nil || event.Kind == players.Renamed:
		return err
	case event.Kind == players.Adopted:
		return claim(ctx, tx, event.Player, event.Other)
	default:
		return anonymise(ctx, tx, event.Player)
	}
}

// claim gives a guest's games to an account, under its handle, except those in which the two met.
func claim(ctx context.Context, tx *db.Tx, guest, account string) error {
	const theirs = "player = $1 AND NOT EXISTS (SELECT 1 FROM seats other WHERE other.game = seats.game AND other.player = $2)"
	const games = "(SELECT game FROM seats WHERE " + theirs + ")"
	for _, statement := range []string{
		"UPDATE games SET guests_only = FALSE WHERE id IN " + games,
		"UPDATE seats SET opponent = $2 WHERE opponent = $1 AND game IN " + games,
		`UPDATE ratings SET (casual_wins, casual_draws, casual_losses) = (SELECT casual_wins + COUNT(*) FILTER (WHERE result = 'win'),
			casual_draws + COUNT(*) FILTER (WHERE result = 'draw'), casual_losses + COUNT(*) FILTER (WHERE result = 'loss')
			FROM seats WHERE ` + theirs + ") WHERE player = $2",
		"UPDATE seats SET player = $2, name = CASE WHEN extra THEN name ELSE '' END WHERE " + theirs,
	} {
		if _, err := tx.ExecContext(ctx, statement, guest, account); err != nil {
			return err
		}
	}
	return nil
}

// anonymise takes an account's name off its games. Those with nobody else in them go at once, and
// those against guests when guests' games do.
func anonymise(ctx context.Context, tx *db.Tx, account string) error {
	const otherPeople = "SELECT 1 FROM seats other WHERE other.game = games.id AND other.player NOT IN ($1, '')"
	if _, err := removeGames(ctx, tx, "id IN "+gamesOfPlayer+" AND NOT EXISTS ("+otherPeople+")", account); err != nil {
		return err
	}
	for _, statement := range []string{
		"UPDATE games SET guests_only = TRUE WHERE id IN " + gamesOfPlayer +
			" AND NOT EXISTS (" + otherPeople + " AND EXISTS (SELECT 1 FROM players WHERE players.id = other.player))",
		"UPDATE seats SET player = '', name = '' WHERE player = $1",
	} {
		if _, err := tx.ExecContext(ctx, statement, account); err != nil {
			return err
		}
	}
	return nil
}
