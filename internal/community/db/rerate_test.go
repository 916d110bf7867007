package db_test

import (
	"database/sql"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
)

// The database is filled as a server with four migrations would have left it.
func TestRatingsAreWorkedOutAgainFromTheArchive(t *testing.T) {
	t.Parallel()
	dbtest.EachURL(t, func(t *testing.T, url string) {
		ok := func(_ any, err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		source, isFile := strings.CutPrefix(url, "sqlite:")
		driver, dialect := "sqlite", goose.DialectSQLite3
		if !isFile {
			driver, dialect = "pgx", goose.DialectPostgres
		}
		old, err := sql.Open(driver, source)
		ok(nil, err)
		defer old.Close()
		provider, err := goose.NewProvider(dialect, old, os.DirFS("migrations"))
		ok(nil, err)
		ok(provider.UpTo(t.Context(), 4))
		for _, id := range []string{"ann", "ben", "cat", "dan"} {
			ok(old.ExecContext(t.Context(), `INSERT INTO players VALUES ($1, $1, $1, '', FALSE, FALSE, FALSE, '', '', 1)`, id))
			ok(old.ExecContext(t.Context(), `INSERT INTO ratings (player, program, value, deviation, volatility, rated_wins) VALUES ($1, FALSE, 3598, 60, 0.06, 30)`, id))
		}
		games := 0
		won := func(winner, loser, terms, movers string) {
			games++
			id, other := fmt.Sprint("game", games), fmt.Sprintf(`{"player":%q}`, loser)
			if loser == "bot:12" {
				other = `{"bot":"master"}`
			}
			room := fmt.Sprintf(`{%s,"status":"finished","winners":[0],"rated":true,"seats":[{"player":%q},%s]}`, terms, winner, other)
			ok(old.ExecContext(t.Context(), "INSERT INTO games VALUES ($1, $1, 1, $2, FALSE, $3, $4)", id, games, room, `{"movers":`+movers+`}`))
			const seat = "INSERT INTO seats VALUES ($1, $2, $3, '', FALSE, $4, TRUE, TRUE, '5x5', $5, $6, FALSE, 3000, 3100)"
			if ok(old.ExecContext(t.Context(), seat, id, 0, winner, games, loser, "win")); loser != "bot:12" {
				ok(old.ExecContext(t.Context(), seat, id, 1, loser, games, winner, "loss"))
			}
		}
		const live = `"cols":5,"rows":5,"opening":"empty"`
		for range 30 {
			won("ann", "ben", live, "[0,1]")
		}
		won("cat", "dan", live+`,"days":3`, "[0,1]")
		won("cat", "dan", live, "[0]")
		won("dan", "bot:12", `"cols":4,"rows":4,"opening":"swedish"`, "[0,1]")
		won("cat", "dan", live, "[0,1]")
		ok(old.ExecContext(t.Context(), "UPDATE seats SET result = '', rating_before = NULL, rating_after = NULL WHERE game = 'game34'"))

		d := dbtest.Open(t, url)
		for query, want := range map[string]string{
			"SELECT CAST(ROUND(live_value) AS BIGINT) || '/' || live_games FROM ratings ORDER BY player": "[1792/30 1208/30 0/0 0/0]",
			"SELECT CAST(ROUND(slow_value) AS BIGINT) FROM ratings WHERE slow_games > 0 ORDER BY player": "[1662 1338]",
			"SELECT bots_games || '/' || rated_wins || '/' || casual_wins FROM ratings ORDER BY player":  "[0/30/0 0/30/0 0/29/1 0/29/1]",
			`SELECT id FROM games WHERE room LIKE '%"unrated"%' OR voided ORDER BY id`:                   "[game32 game33 game34]",
		} {
			if got, err := db.Column[string](t.Context(), d, query); fmt.Sprint(got) != want {
				t.Errorf("%s: got %v, %v; want %s", query, got, err, want)
			}
		}
	})
}
