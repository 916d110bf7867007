package db

import (
	"context"
	"database/sql"
	"time"

	"github.com/pressly/goose/v3/lock"
)

// migrationLock lets one node at a time migrate PostgreSQL. It is held by a transaction that stays open
// beside the migrations, since PgBouncer would hand a session's lock to another client.
type migrationLock struct{ holder *sql.Tx }

// Lock polls, so that the nodes which wait leave PgBouncer's connections to the one that migrates.
func (l *migrationLock) Lock(ctx context.Context, conns *sql.DB) error {
	for {
		if held, err := l.try(ctx, conns); held || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (l *migrationLock) try(ctx context.Context, conns *sql.DB) (held bool, err error) {
	if l.holder, err = conns.BeginTx(ctx, nil); err != nil {
		return false, err
	}
	err = l.holder.QueryRowContext(ctx, "SELECT pg_try_advisory_xact_lock($1)", lock.DefaultLockID).Scan(&held)
	if !held {
		_ = l.holder.Rollback() // It wrote nothing.
	}
	return held, err
}

func (l *migrationLock) Unlock(context.Context, *sql.DB) error { return l.holder.Rollback() }
