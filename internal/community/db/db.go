// Package db connects to the SQL database that holds what outlasts a room: SQLite for one node, and
// PostgreSQL for any number.
//
// Every query and migration must run on both. So placeholders are $1, $2 and so on; columns are TEXT,
// BIGINT, DOUBLE PRECISION, BOOLEAN or BYTEA; times are Unix milliseconds; and ids are made in Go.
// A frozen PostgreSQL never answers, so give every call a context with a deadline.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // registers the driver "sqlite"
)

const (
	postgresConns  = 10 // for each node
	sqliteReaders  = 4
	connectTimeout = 5 * time.Second
	// connLifetime bounds how long a connection that only reads can stay on a former primary.
	connLifetime = 5 * time.Minute

	readOnlyTransaction = "25006" // an SQLSTATE
	busyTimeout         = "busy_timeout(10000)"
)

var errNotPrepared = errors.New("the database has not answered since this node started")

// Querier runs statements: a *DB or a *Tx.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// DB is a pool of connections. It is of no use until Prepare has succeeded.
type DB struct {
	// SQLite has one writer at a time, so its writes queue here for a pool of one, in place of
	// polling for the file's lock. On PostgreSQL these are the same pool.
	reads, writes *sql.DB

	postgres *pgx.ConnConfig // nil for SQLite
	path     string          // of SQLite's file
	name     string
	prepared atomic.Bool
}

// Open reads a URL of the form postgres://… or sqlite:PATH. It creates a missing SQLite file, and
// does not yet connect to PostgreSQL.
func Open(address string) (*DB, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(address), ":")
	switch scheme = strings.ToLower(scheme); {
	case scheme == "postgres" || scheme == "postgresql":
		return openPostgres(scheme + ":" + rest)
	case SQLitePath(address) != "":
		return openSQLite(SQLitePath(address))
	default:
		return nil, errors.New("a database is postgres://USER:PASSWORD@HOST/NAME or sqlite:PATH")
	}
}

// SQLitePath returns the file that a URL of the form sqlite:PATH names, and "" for any other.
func SQLitePath(address string) string {
	if scheme, path, _ := strings.Cut(strings.TrimSpace(address), ":"); strings.EqualFold(scheme, "sqlite") {
		return path
	}
	return ""
}

func openPostgres(address string) (*DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The parser's error quotes the URL, and cannot always find the password in a malformed one.
		return nil, errors.New("the PostgreSQL URL is malformed, or names a setting or file that cannot be used; percent-encode any @, /, ? or # in its password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// PgBouncer in transaction mode keeps nothing from one transaction to the next: no prepared
	// statement, setting or lock may be the session's.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	// After a failover, a former primary answers but takes no writes.
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	survives := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		return err.Code != readOnlyTransaction && survives(conn, err)
	}
	d := &DB{postgres: config, name: fmt.Sprintf("PostgreSQL database %q at %s, port %d", config.Database, config.Host, config.Port)}
	d.reads = stdlib.OpenDB(*config,
		stdlib.OptionBeforeConnect(func(context.Context, *pgx.ConnConfig) error {
			if !d.prepared.Load() {
				return errNotPrepared
			}
			return nil
		}))
	d.reads.SetMaxOpenConns(postgresConns)
	d.reads.SetMaxIdleConns(postgresConns)
	d.reads.SetConnMaxLifetime(connLifetime)
	d.writes = d.reads
	return d, nil
}

func openSQLite(path string, pragmas ...string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// SQLite would let every user of the machine read the hashes of passwords.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil { //nolint:gosec // The operator names the file.
		file.Close()
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": append([]string{busyTimeout, "foreign_keys(1)", "synchronous(FULL)", "fullfsync(1)", "secure_delete(1)"}, pragmas...),
	}.Encode()}
	d := &DB{path: path, name: "SQLite database " + path}
	if d.reads, err = sql.Open("sqlite", source.String()); err != nil {
		return nil, err
	}
	if d.writes, err = sql.Open("sqlite", source.String()); err != nil {
		return nil, errors.Join(err, d.reads.Close())
	}
	d.reads.SetMaxOpenConns(sqliteReaders)
	d.reads.SetMaxIdleConns(sqliteReaders)
	d.writes.SetMaxOpenConns(1)
	return d, nil
}

// String names the database for people, without its password.
func (d *DB) String() string { return d.name }

// Postgres reports whether the database is PostgreSQL.
func (d *DB) Postgres() bool { return d.postgres != nil }

// Path returns the absolute path of a SQLite database, or "" for PostgreSQL.
func (d *DB) Path() string { return d.path }

// Close waits for running statements, and closes every connection.
func (d *DB) Close() error { return errors.Join(d.reads.Close(), d.writes.Close()) }

// ExecContext runs a statement that writes. Inside Tx, use the transaction: on SQLite this would wait for it.
func (d *DB) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return d.writes.ExecContext(ctx, query, args...)
}

// QueryContext runs a query.
func (d *DB) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return d.reads.QueryContext(ctx, query, args...)
}

// QueryRowContext runs a query for one row.
func (d *DB) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return d.reads.QueryRowContext(ctx, query, args...)
}

// Scrub empties SQLite's write-ahead log, which otherwise keeps deleted rows until they are written over.
// It fails rather than hold up writes for a long read, such as a backup. On PostgreSQL it does nothing.
func (d *DB) Scrub(ctx context.Context) error {
	if d.Postgres() {
		return nil
	}
	conn, err := d.writes.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx = context.WithoutCancel(ctx) // The connection must get its patience back.
	if _, err := conn.ExecContext(ctx, "PRAGMA busy_timeout = 100"); err != nil {
		return err
	}
	var busy bool
	if err = conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int)); busy {
		err = errors.New("a reader is still using the write-ahead log")
	}
	_, restored := conn.ExecContext(ctx, "PRAGMA "+busyTimeout)
	return errors.Join(err, restored)
}

// Copy writes a consistent copy of a SQLite database to a new file. Unless the database is in use, it
// locks it, which spares it a file of shared memory that a full disk would refuse.
func Copy(ctx context.Context, from, to string, inUse bool) error {
	locking := "locking_mode(EXCLUSIVE)"
	if inUse {
		locking = "locking_mode(NORMAL)"
	}
	d, err := openSQLite(from, locking)
	if err != nil {
		return err
	}
	defer d.Close()
	if err := os.WriteFile(to, nil, 0o600); err != nil {
		return err
	}
	if _, err := d.reads.ExecContext(ctx, "VACUUM INTO $1", to); err != nil {
		return fmt.Errorf("copying the %s: %w", d, err)
	}
	return nil
}
