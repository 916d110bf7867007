package archive

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/rooms"
)

// Ledger is what the room service needs of the database to mend either store, if it goes back to an older state.
type Ledger struct{ db *db.DB }

// NewLedger returns a ledger, which needs no other service.
func NewLedger(database *db.DB) Ledger { return Ledger{database} }

const (
	rowsPerPage = 200
	pageTimeout = 10 * time.Second
	// keepRemovals outlasts the week of backups that a room store may be restored from.
	keepRemovals = 30 * 24 * time.Hour
	// stillSaved leaves out a saved room that has expired, or whose game has ended. $1 is the time.
	stillSaved = "s.expires_at > $1 AND NOT EXISTS (SELECT 1 FROM games g WHERE g.code = s.code AND g.number = s.number)"
)

// Has implements rooms.Ledger.
func (l Ledger) Has(ctx context.Context, games []rooms.GameRef) (map[rooms.GameRef]bool, error) {
	has := map[rooms.GameRef]bool{}
	for some := range slices.Chunk(games, codesPerQuery) {
		codes := make([]string, len(some))
		for i, game := range some {
			codes[i] = game.Code
		}
		var args db.Args
		in := args.List(codes)
		found, err := db.All(ctx, l.db, func(rows *sql.Rows, game *rooms.GameRef) error { return rows.Scan(&game.Code, &game.Number) },
			"SELECT code, number FROM games WHERE code IN "+in+" UNION ALL SELECT code, number FROM removed_games WHERE code IN "+in, args...)
		if err != nil {
			return nil, err
		}
		for _, game := range found {
			has[game] = true
		}
	}
	return has, nil
}

// EndedSince implements rooms.Ledger.
func (l Ledger) EndedSince(ctx context.Context, since time.Time, each func(codes []string) error) error {
	type ending struct {
		at   int64
		code string
	}
	last := ending{at: since.UnixMilli()}
	for {
		page, err := readPage(ctx, l.db, func(rows *sql.Rows, e *ending) error { return rows.Scan(&e.at, &e.code) },
			"SELECT ended_at, code FROM games WHERE (ended_at, code) > ($1, $2) ORDER BY ended_at, code LIMIT $3", last.at, last.code)
		if len(page) == 0 {
			return err
		}
		codes := make([]string, len(page))
		for i, e := range page {
			codes[i], last = e.code, e
		}
		if err := each(codes); err != nil {
			return err
		}
	}
}

// readPage runs a query whose last argument is its limit.
func readPage[T any](ctx context.Context, q db.Querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	return db.All(ctx, q, scan, query, append(args, rowsPerPage)...)
}

// Save implements rooms.Ledger.
func (l Ledger) Save(ctx context.Context, room rooms.SavedRoom) error {
	_, err := l.db.ExecContext(ctx, `INSERT INTO saved_rooms (code, number, progress, head, expires_at, room) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (code) DO UPDATE SET (number, progress, head, expires_at, room) =
			(excluded.number, excluded.progress, excluded.head, excluded.expires_at, excluded.room)
		WHERE excluded.progress >= saved_rooms.progress`,
		room.Code, room.Number, room.Progress, room.Head, room.Expires.UnixMilli(), room.Data)
	return err
}

// Unsave implements rooms.Ledger.
func (l Ledger) Unsave(ctx context.Context, code string) error {
	_, err := l.db.ExecContext(ctx, "DELETE FROM saved_rooms WHERE code = $1", code)
	return err
}

// SavedRooms implements rooms.Ledger.
func (l Ledger) SavedRooms(ctx context.Context, each func([]rooms.SavedRoom) error) error {
	for last := ""; ; {
		page, err := readPage(ctx, l.db, func(rows *sql.Rows, r *rooms.SavedRoom) error { return rows.Scan(&r.Code, &r.Head, &r.Data) },
			"SELECT code, head, room FROM saved_rooms s WHERE "+stillSaved+" AND code > $2 ORDER BY code LIMIT $3", time.Now().UnixMilli(), last)
		if len(page) == 0 {
			return err
		}
		if err := each(page); err != nil {
			return err
		}
		last = page[len(page)-1].Code
	}
}

// Expects implements rooms.Ledger.
func (l Ledger) Expects(ctx context.Context, code string) (bool, error) {
	found, err := db.Column[int](ctx, l.db, "SELECT 1 FROM saved_rooms s WHERE "+stillSaved+` AND code = $2
		UNION ALL SELECT 1 FROM tournament_games WHERE room = $2 AND pending AND NOT EXISTS (SELECT 1 FROM games WHERE code = $2)`, time.Now().UnixMilli(), code)
	return len(found) > 0, err
}

// removeGames deletes the games that meet a condition, and notes that they were not lost: the room
// store would otherwise bring them again.
func removeGames(ctx context.Context, tx *db.Tx, condition string, args ...any) (found bool, err error) {
	note := fmt.Sprintf("INSERT INTO removed_games (code, number, removed_at) SELECT code, number, %d FROM games WHERE ", time.Now().UnixMilli())
	if _, err := tx.ExecContext(ctx, note+condition, args...); err != nil {
		return false, err
	}
	return db.Changed(ctx, tx, "DELETE FROM games WHERE "+condition, args...)
}

// Sweep removes the saved rooms and the notes of removal that the room store can no longer need.
func (l Ledger) Sweep(ctx context.Context) error {
	if _, err := l.db.ExecContext(ctx, "DELETE FROM saved_rooms WHERE expires_at <= $1", time.Now().UnixMilli()); err != nil {
		return err
	}
	_, err := l.db.ExecContext(ctx, "DELETE FROM removed_games WHERE removed_at < $1", time.Now().Add(-keepRemovals).UnixMilli())
	return err
}
