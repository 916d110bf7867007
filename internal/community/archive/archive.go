// Package archive keeps finished games, counts them towards ratings and totals, and reads profiles and
// the leaderboard from them.
//
// An error that is not a *proto.Error is the database's.
package archive

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// Reader reads finished games. It is the rooms.Archive.
type Reader struct{ db *db.DB }

// NewReader returns a reader, which needs no other service.
func NewReader(database *db.DB) Reader { return Reader{database} }

// Archive is one node's access to finished games.
type Archive struct {
	Reader
	players *players.Service
	now     func() time.Time
	hooks   []Hook
}

// New returns an archive that runs some hooks on each game that it keeps.
func New(database *db.DB, accounts *players.Service, now func() time.Time, hooks ...Hook) *Archive {
	return &Archive{Reader: NewReader(database), players: accounts, now: now, hooks: hooks}
}

// AccountHooks have games follow their players.
func AccountHooks() players.Hooks { return players.Hooks{Changed: follow} }

// Hook runs once for each game, inside the transaction that inserts it. The game has its ratings, and
// the seat of a guest who has since signed up has the account's id.
type Hook func(ctx context.Context, tx *db.Tx, game *proto.Room) error

// Review returns what KeepReview kept about a game, or nil.
func (a *Archive) Review(ctx context.Context, code string, number int) ([]byte, error) {
	found, err := db.Column[[]byte](ctx, a.db, "SELECT review FROM reviews JOIN games ON id = game WHERE code = $1 AND number = $2", code, number)
	return append(found, nil)[0], err
}

// KeepReview keeps a game's review for as long as the game, and reports whether the archive has that game.
func (a *Archive) KeepReview(ctx context.Context, code string, number int, review []byte) (kept bool, err error) {
	ids, err := db.Column[string](ctx, a.db, "SELECT id FROM games WHERE code = $1 AND number = $2", code, number)
	if len(ids) == 0 {
		return false, err
	}
	return db.Changed(ctx, a.db, "INSERT INTO reviews (game, review) VALUES ($1, $2) ON CONFLICT (game) DO UPDATE SET review = excluded.review", ids[0], review)
}

// RemoveGuestGames removes some of the games that ended before a time and belong to no account, and
// reports whether it found any.
func (a *Archive) RemoveGuestGames(ctx context.Context, before time.Time) (found bool, err error) {
	err = a.db.Tx(ctx, func(tx *db.Tx) error {
		if err := players.Hold(ctx, tx); err != nil {
			return err
		}
		found, err = removeGames(ctx, tx, "id IN (SELECT id FROM games WHERE guests_only AND ended_at < $1 ORDER BY ended_at, code LIMIT 200)", before.UnixMilli())
		return err
	})
	return found, err
}
