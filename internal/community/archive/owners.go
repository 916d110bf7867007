package archive

import (
	"context"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
)

const gamesOfPlayer = "(SELECT game FROM seats WHERE player = $1)"

// claim gives a guest's games to the account that they have made.
func claim(ctx context.Context, tx *db.Tx, guest string, to players.Account) error {
	if _, err := tx.ExecContext(ctx, "UPDATE games SET guests_only = FALSE WHERE id IN "+gamesOfPlayer, guest); err != nil {
		return err
	}
	for _, statement := range []string{
		"UPDATE seats SET opponent = $2 WHERE opponent = $1 AND game IN " + gamesOfPlayer,
		`UPDATE ratings SET (casual_wins, casual_draws, casual_losses) =
			(SELECT ` + countResults + ` FROM seats WHERE player = $1) WHERE player = $2`,
		"UPDATE seats SET player = $2 WHERE player = $1",
	} {
		if _, err := tx.ExecContext(ctx, statement, guest, to.ID); err != nil {
			return err
		}
	}
	return nil
}

// anonymise takes an account's name off its games. Those with nobody else in them go at once, and
// those against guests when guests' games do.
func anonymise(ctx context.Context, tx *db.Tx, account players.Account) error {
	const otherPeople = "SELECT 1 FROM seats other WHERE other.game = games.id AND other.player NOT IN ($1, '')"
	if _, err := removeGames(ctx, tx, "id IN "+gamesOfPlayer+" AND NOT EXISTS ("+otherPeople+")", account.ID); err != nil {
		return err
	}
	for _, statement := range []string{
		"UPDATE games SET guests_only = TRUE WHERE id IN " + gamesOfPlayer +
			" AND NOT EXISTS (" + otherPeople + " AND EXISTS (SELECT 1 FROM players WHERE players.id = other.player))",
		"UPDATE seats SET player = '', name = '' WHERE player = $1",
	} {
		if _, err := tx.ExecContext(ctx, statement, account.ID); err != nil {
			return err
		}
	}
	return nil
}
