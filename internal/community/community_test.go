package community

import (
	"database/sql"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, url string, live *rooms.Service, options Options) *Service {
	database := must(db.Open(url))
	t.Cleanup(func() { database.Close() })
	return New(database, live, options)
}

func openRooms(t *testing.T) *rooms.Service {
	live := must(rooms.Open(t.Context(), rooms.Config{DataDir: t.TempDir()}))
	t.Cleanup(func() { live.Close() })
	return live
}

// loadFixture runs a file as a database's first migration.
func loadFixture(t *testing.T, url, path string) {
	script := must(os.ReadFile(path))
	source, isFile := strings.CutPrefix(url, "sqlite:")
	driver, dialect := "sqlite", goose.DialectSQLite3
	if !isFile {
		driver, dialect = "pgx", goose.DialectPostgres
		script = regexp.MustCompile(`\bX'`).ReplaceAllLiteral(script, []byte(`'\x`)) // Only bytes are spelled differently.
	}
	conns := must(sql.Open(driver, source))
	defer conns.Close()
	must(must(goose.NewProvider(dialect, conns, fstest.MapFS{"001_fixture.sql": {Data: script}})).Up(t.Context()))
}

func TestTheFirstSchemaOpensWhole(t *testing.T) {
	t.Parallel()
	dbtest.EachURL(t, func(t *testing.T, url string) {
		loadFixture(t, url, "testdata/schema1.sql")
		ctx, s := t.Context(), open(t, url, nil, Options{})
		must(0, s.DB.Prepare(ctx, nil))
		caller := must(s.Players.Identify(ctx, "jI81hYbVA3E8TxSi6VGMWg.5SGGLWDWNQWFF4MBEHOCO6UGU5"))
		for _, proof := range []proto.SignIn{{Password: "correct horse"}, {Recovery: "WAAG-43PT-0306-0141", Password: "battery staple"}} {
			proof.Handle = "susan"
			must(s.Players.SignIn(ctx, proof, players.Origin{}))
		}
		profile := must(s.Archive.Profile(ctx, must(s.Players.ByID(ctx, caller.Player)), caller.Player))
		games := must(s.Archive.Games(ctx, caller.Player, caller.Player, proto.GameFilter{})).Games
		first := must(s.Archive.Game(ctx, "NME4XAVT", 1))
		got := fmt.Sprintln(profile.Rating.Value, profile.Rated, *profile.Casual, len(games), games[0].Rated,
			first.Seats[0].Name, first.Seats[0].Handle, first.Moves, len(must(s.Archive.Review(ctx, "NME4XAVT", 1))),
			string(must(s.Players.Document(ctx, caller.Player, "learn"))))
		// Her one rated game was against a built-in level on 4x4, which is now casual.
		if want := "1500 {0 0 0} {0 1 4} 5 false Sue Susan [0 1 2 10 3 11 4 5 9 6 7 8] 613 {\"rating\":912}\n"; got != want {
			t.Errorf("got  %swant %s", got, want)
		}
	})
}

func TestGuestsGamesAreSweptAway(t *testing.T) {
	t.Parallel()
	dbtest.EachURL(t, func(t *testing.T, url string) {
		ctx, s := t.Context(), open(t, url, openRooms(t), Options{KeepGuestGames: time.Second})
		t.Cleanup(must(s.Start(ctx)))
		must(s.Archive.Keep(ctx, []*proto.Room{{Code: "K7QM2X4P", Game: 1, Seats: []proto.Seat{{Player: "guest", Name: "Sue"}}}}))
		testkit.Eventually(t, "the game to go", func() bool { return must(s.Archive.Game(ctx, "K7QM2X4P", 1)) == nil })
	})
}

func TestOnlyAKnownServiceStartsWithoutItsDatabase(t *testing.T) {
	t.Parallel()
	ctx, server, store := t.Context(), dbtest.StartPostgres(t), openRooms(t)
	must(open(t, server.URL, store, Options{}).Start(ctx))()
	server.Kill()
	if _, err := open(t, server.URL, openRooms(t), Options{}).Start(ctx); err == nil {
		t.Error("a new service started, although its --database may be mistyped")
	}
	s := open(t, server.URL, store, Options{})
	t.Cleanup(must(s.Start(ctx)))
	server.Restart()
	testkit.Eventually(t, "the leaderboard", func() bool {
		_, err := s.Archive.Leaderboard(ctx, proto.RatingLive)
		return err == nil
	})
}
