package db

import (
	"context"
	"database/sql"
	"errors"
	"hash/crc32"

	"github.com/jackc/pgx/v5/pgconn"
)

// Tx is a transaction. SQLite runs one at a time. PostgreSQL runs many, at the level "read committed",
// so lock what you read in order to change it.
type Tx struct {
	Querier

	postgres  bool
	committed []func()
}

// Tx runs work in a transaction, and commits unless it returns an error. After a deadlock it runs
// work again, so leave effects outside the database to AfterCommit.
func (d *DB) Tx(ctx context.Context, work func(tx *Tx) error) error {
	const attempts, deadlockDetected = 4, "40P01"
	for attempt := 1; ; attempt++ {
		err := d.attempt(ctx, work)
		if refused, ok := errors.AsType[*pgconn.PgError](err); !ok || refused.Code != deadlockDetected || attempt == attempts {
			return err
		}
	}
}

func (d *DB) attempt(ctx context.Context, work func(tx *Tx) error) error {
	var options sql.TxOptions
	if d.Postgres() {
		options.Isolation = sql.LevelReadCommitted // A server's default may differ.
	}
	begun, err := d.writes.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }() // It does nothing after a commit.
	if d.Postgres() {
		// A node that freezes inside a transaction must not keep its locks from the others.
		if _, err := begun.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = '15s'"); err != nil {
			return err
		}
	}
	tx := &Tx{Querier: begun, postgres: d.Postgres()}
	if err := work(tx); err != nil {
		return err
	}
	if err := begun.Commit(); err != nil {
		return err
	}
	for _, f := range tx.committed {
		f()
	}
	return nil
}

// AfterCommit calls f once the transaction has committed, before DB.Tx returns.
func (tx *Tx) AfterCommit(f func()) { tx.committed = append(tx.committed, f) }

// ForUpdate returns what to append to a SELECT so that it locks its rows.
func (tx *Tx) ForUpdate() string {
	if tx.postgres {
		return " FOR UPDATE"
	}
	return ""
}

// Lock waits until no other transaction holds a name, and holds it until this one ends.
func (tx *Tx) Lock(ctx context.Context, name string) error {
	return tx.lock(ctx, "SELECT pg_advisory_xact_lock($1)", name)
}

// LockShared is Lock, except that any number of transactions may hold a name this way at once.
func (tx *Tx) LockShared(ctx context.Context, name string) error {
	return tx.lock(ctx, "SELECT pg_advisory_xact_lock_shared($1)", name)
}

func (tx *Tx) lock(ctx context.Context, query, name string) error {
	if !tx.postgres {
		return nil
	}
	_, err := tx.ExecContext(ctx, query, int64(crc32.ChecksumIEEE([]byte(name))))
	return err
}
