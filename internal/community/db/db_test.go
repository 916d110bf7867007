package db_test

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

type roomStore struct {
	sync.Mutex
	id string
}

func (s *roomStore) ServiceID(proposed string) (string, error) {
	s.Lock()
	defer s.Unlock()
	if s.id == "" {
		s.id = proposed
	}
	return s.id, nil
}

func prepare(ctx context.Context, url string, store db.RoomStore) error {
	d, err := db.Open(url)
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Prepare(ctx, store)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	t.Run("directly", func(t *testing.T) { migrateTogether(t, dbtest.PostgresURL(t)) })
	t.Run("behind PgBouncer", func(t *testing.T) { migrateTogether(t, dbtest.PgBouncerURL(t)) })
}

func migrateTogether(t *testing.T, url string) {
	store := new(roomStore)
	var nodes errgroup.Group
	for range 4 {
		nodes.Go(func() error { return prepare(t.Context(), url, store) })
	}
	must(t, nodes.Wait())
	runs, err := db.Column[int](t.Context(), dbtest.Open(t, url), "SELECT COUNT(*) FROM goose_db_version WHERE version_id = 1")
	if err != nil || runs[0] != 1 {
		t.Errorf("the first migration ran %v times (%v)", runs, err)
	}
}

func TestAWrongPairIsRefusedUntilItIsPaired(t *testing.T) {
	dbtest.EachURL(t, func(t *testing.T, url string) {
		stranger := &roomStore{id: "another"}
		refused := func(when string) {
			if err := prepare(t.Context(), url, stranger); err == nil || !strings.Contains(err.Error(), "server admin pair another") {
				t.Errorf("%s: %v", when, err)
			}
		}
		refused("with a new database")
		own, emptied := new(roomStore), new(roomStore)
		must(t, prepare(t.Context(), url, own))
		must(t, prepare(t.Context(), url, emptied))
		if own.id == "" || emptied.id != own.id {
			t.Errorf("the stores have the ids %q and %q", own.id, emptied.id)
		}
		refused("with a used database")
		must(t, dbtest.Open(t, url).SetServiceID(t.Context(), "another"))
		must(t, prepare(t.Context(), url, stranger))
	})
}

func TestTransactionsLockAndRollBack(t *testing.T) {
	dbtest.Each(t, lockAndRollBack)
	t.Run("behind PgBouncer", func(t *testing.T) { lockAndRollBack(t, dbtest.Open(t, dbtest.PgBouncerURL(t))) })
	t.Run("where the default is serializable", func(t *testing.T) {
		lockAndRollBack(t, dbtest.Open(t, dbtest.PostgresURL(t)+"&default_transaction_isolation=serializable"))
	})
}

func lockAndRollBack(t *testing.T, d *db.DB) {
	ctx := t.Context()
	_, err := d.ExecContext(ctx, "CREATE TABLE counter AS SELECT 0 AS n")
	must(t, err)
	failure, commits := errors.New("failure"), make(chan int, 20)
	var writers sync.WaitGroup
	for i := range 20 {
		writers.Go(func() {
			err := d.Tx(ctx, func(tx *db.Tx) error {
				var n int
				if err := tx.QueryRowContext(ctx, "SELECT n FROM counter"+tx.ForUpdate()).Scan(&n); err != nil {
					return err
				}
				tx.AfterCommit(func() { commits <- i })
				if _, err := tx.ExecContext(ctx, "UPDATE counter SET n = $1", n+1); err != nil || i%2 == 0 {
					return err
				}
				return failure
			})
			if err != nil && !errors.Is(err, failure) {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if n, err := db.Column[int](ctx, d, "SELECT n FROM counter"); err != nil || n[0] != 10 || len(commits) != 10 {
		t.Errorf("the counter is %v (%v) after %d commits, want 10", n, err, len(commits))
	}
}

func TestURLs(t *testing.T) {
	for _, url := range []string{"", "sqlite:", "mysql://u:secret@127.0.0.1/x", "postgres://u:secret/#@127.0.0.1:port/x"} {
		if _, err := db.Open(url); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", url, err)
		}
	}
	path := filepath.Join(t.TempDir(), "a b?#%", "é.db")
	dbtest.Open(t, " SQLite:"+path)
	if found, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(path)), "*", "é.db-wal")); len(found) != 1 {
		t.Errorf("the database is not at %s", path)
	}
}

func TestPostgresOutages(t *testing.T) {
	server := dbtest.StartPostgres(t)
	d := dbtest.Open(t, server.URL)
	must(t, d.SetServiceID(t.Context(), "kept"))
	kept := func(patience time.Duration) bool {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		ids, err := db.Column[string](ctx, d, "SELECT id FROM service")
		return err == nil && ids[0] == "kept"
	}
	if err := prepare(t.Context(), strings.Replace(server.URL, "/postgres?", "/absent?", 1), nil); err == nil || errors.Is(err, db.ErrUnreachable) {
		t.Errorf("a database that does not exist: %v", err)
	}
	server.Freeze()
	if kept(200 * time.Millisecond) {
		t.Error("a frozen server answered")
	}
	server.Thaw()
	testkit.Eventually(t, "an answer after the thaw", func() bool { return kept(testkit.Patience) })
	server.Kill()
	if err := prepare(t.Context(), server.URL, nil); !errors.Is(err, db.ErrUnreachable) {
		t.Errorf("a server that is down: %v", err)
	}
	server.Restart()
	testkit.Eventually(t, "an answer after the restart", func() bool { return kept(testkit.Patience) })
}

func TestAPrimaryThatBecomesReadOnlyIsLeft(t *testing.T) {
	former, next := dbtest.StartPostgres(t), dbtest.PostgresURL(t)
	address, err := url.Parse(next)
	must(t, err)
	formerAddress, err := url.Parse(former.URL)
	must(t, err)
	admin := dbtest.Open(t, former.URL)
	_, err = admin.ExecContext(t.Context(), "CREATE DATABASE "+address.Path[1:])
	must(t, err)
	address.Host = formerAddress.Host + "," + address.Host
	successor, d := dbtest.Open(t, next), dbtest.Open(t, address.String())
	must(t, d.SetServiceID(t.Context(), "before"))

	for _, statement := range []string{"ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()"} {
		_, err = admin.ExecContext(t.Context(), statement)
		must(t, err)
	}
	testkit.Eventually(t, "a write to reach the next primary", func() bool {
		_ = d.SetServiceID(t.Context(), "after") // The first that is refused closes its connection.
		ids, err := db.Column[string](t.Context(), successor, "SELECT id FROM service")
		return err == nil && len(ids) == 1
	})
}
