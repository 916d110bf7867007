package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrUnreachable marks a failure of Prepare that may pass by itself: PostgreSQL is down or still starting.
var ErrUnreachable = errors.New("it does not answer")

// RoomStore is the store of live rooms that the database is used with.
type RoomStore interface {
	// ServiceID stores an id unless there is one, and returns the one that is stored. With "" it only reads.
	ServiceID(proposed string) (string, error)
}

// Prepare brings the schema up to date, once however many nodes start together, and checks that the
// database and the room store belong to the same service. With a nil store it checks nothing.
func (d *DB) Prepare(ctx context.Context, store RoomStore) error {
	conns := d.writes
	if d.Postgres() {
		conns = stdlib.OpenDB(*d.postgres)
		defer conns.Close()
	}
	err := d.migrate(ctx, conns)
	if err == nil && store != nil {
		err = pair(ctx, conns, store)
	}
	if err != nil {
		return fmt.Errorf("the %s: %w", d, err)
	}
	d.prepared.Store(true)
	return nil
}

func (d *DB) migrate(ctx context.Context, conns *sql.DB) error {
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{
		goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(goose.NewGoMigration(rerateVersion, &goose.GoFunc{RunTx: rerate}, nil)),
	}
	if d.Postgres() {
		if err := conns.PingContext(ctx); err != nil {
			// The classes 53 and 57 are a server that is full, starting or stopping.
			if refused, ok := errors.AsType[*pgconn.PgError](err); ok && !strings.HasPrefix(refused.Code, "5") {
				return refused
			}
			return fmt.Errorf("%w: %w", ErrUnreachable, err)
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithLocker(new(migrationLock)))
	} else if _, err := conns.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, conns, files, options...)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// pair gives a new service its id. A store without one, such as a Redis that lost its data, takes the
// database's. A database without one is refused by a store that has one: accounts would seem to vanish.
func pair(ctx context.Context, conns *sql.DB, store RoomStore) error {
	stored, err := store.ServiceID("")
	if err != nil {
		return fmt.Errorf("reading the room store's id: %w", err)
	}
	if stored == "" {
		if _, err := conns.ExecContext(ctx, "INSERT INTO service (one, id) VALUES (1, $1) ON CONFLICT DO NOTHING", rand.Text()); err != nil {
			return err
		}
	}
	var id string
	if err := conns.QueryRowContext(ctx, "SELECT COALESCE(MAX(id), '') FROM service").Scan(&id); err != nil {
		return err
	}
	if stored == "" {
		if stored, err = store.ServiceID(id); err != nil {
			return fmt.Errorf("storing the room store's id: %w", err)
		}
	}
	if stored != id {
		return &WrongPairError{StoreID: stored}
	}
	return nil
}

// WrongPairError says that the room store has been used with another database.
type WrongPairError struct{ StoreID string }

func (e *WrongPairError) Error() string {
	return fmt.Sprintf(`the room store was used with another database; check --database, or run "server admin pair %s" to use this one from now on`, e.StoreID)
}

// SetServiceID pairs the database with the room store that has that id.
func (d *DB) SetServiceID(ctx context.Context, id string) error {
	_, err := d.ExecContext(ctx, "INSERT INTO service (one, id) VALUES (1, $1) ON CONFLICT (one) DO UPDATE SET id = excluded.id", id)
	return err
}
