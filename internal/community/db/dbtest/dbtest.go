// Package dbtest gives tests real databases: SQLite files, and a PostgreSQL server.
package dbtest

import (
	"path/filepath"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db"
)

// Each runs a test once on SQLite and once on PostgreSQL, each time with a new, migrated database.
func Each(t *testing.T, test func(t *testing.T, d *db.DB)) {
	t.Helper()
	EachURL(t, func(t *testing.T, url string) { test(t, Open(t, url)) })
}

// EachURL is Each with the URL of an empty database, as --database takes it.
func EachURL(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLiteURL(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, PostgresURL(t)) })
}

// SQLiteURL returns the URL of a new SQLite database.
func SQLiteURL(tb testing.TB) string {
	tb.Helper()
	return "sqlite:" + filepath.Join(tb.TempDir(), "test.db")
}

// Open connects to a database and migrates it. It is closed when the test ends.
func Open(tb testing.TB, url string) *db.DB {
	tb.Helper()
	d, err := db.Open(url)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { d.Close() })
	if err := d.Prepare(tb.Context(), nil); err != nil {
		tb.Fatal(err)
	}
	return d
}
