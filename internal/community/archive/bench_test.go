package archive

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/proto"
)

var benchGames = flag.Int("games", 1_000_000, "how many games the benchmarks archive, with a player for every ten")

const (
	gamesPerPlayer  = 10
	gamesPerRegular = 1000 // every game has one of the regulars, who are one player in a hundred
)

// BenchmarkArchive reads the pages of regulars, which are the fullest, from a large archive and from one
// a tenth of its size. It then adds rated results to the large one. It needs about 2 GB of disk.
func BenchmarkArchive(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchArchive(b, dbtest.SQLiteURL(b), dbtest.SQLiteURL(b)) })
	b.Run("postgres", func(b *testing.B) {
		// Commits reach the disk. The other settings only spare the seeding its log.
		settings := []string{"fsync=on", "wal_level=minimal", "max_wal_senders=0"}
		benchArchive(b, dbtest.StartPostgres(b, settings...).URL, dbtest.StartPostgres(b, settings...).URL)
	})
}

func benchArchive(b *testing.B, tenthURL, fullURL string) {
	sizes := []int{*benchGames / 10, *benchGames}
	sites := []site{seed(b, tenthURL, sizes[0]), seed(b, fullURL, sizes[1])}
	viewer := seededID(1)
	for _, page := range []struct {
		name string
		read func(s site, handle string) (rows int, err error)
	}{
		{"profile", func(s site, handle string) (int, error) {
			account, err := s.players.ByHandle(b.Context(), handle, "")
			s.ok(err)
			profile, err := s.Profile(b.Context(), account, viewer)
			s.ok(err)
			return len(profile.History), nil
		}},
		{"games", func(s site, handle string) (int, error) {
			account, err := s.players.ByHandle(b.Context(), handle, "")
			s.ok(err)
			list, err := s.Games(b.Context(), account.ID, viewer, proto.GameFilter{})
			return len(list.Games), err
		}},
		{"leaderboard", func(s site, _ string) (int, error) {
			board, err := s.Leaderboard(b.Context(), proto.RatingLive)
			s.ok(err)
			return len(board.Players) + len(board.Programs), nil
		}},
	} {
		b.Run(page.name, func(b *testing.B) {
			var spent [2]time.Duration
			var rows [2]int
			for b.Loop() {
				for i, s := range sites { // Taking turns, the two meet the same noise.
					s.TB = b
					began := time.Now()
					count, err := page.read(s, fmt.Sprint("player", rand.IntN(sizes[i]/gamesPerRegular)))
					s.ok(err)
					spent[i], rows[i] = spent[i]+time.Since(began), rows[i]+count
				}
			}
			b.ReportMetric(0, "ns/op")
			for i, size := range []string{"tenth", "full"} {
				b.ReportMetric(spent[i].Seconds()*1000/float64(b.N), size+"-ms")
				b.ReportMetric(float64(rows[i])/float64(b.N), size+"-rows")
			}
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
		})
	}
	// A node takes up to 64 results at a time from each shard's outbox.
	for _, batch := range []int{1, 64} {
		b.Run(fmt.Sprint("results-by-", batch), func(b *testing.B) { benchResults(b, sites[1].Archive, batch) })
	}
}

func benchResults(b *testing.B, a *Archive, batch int) {
	const shards, rounds = 4, 10
	anyone := func() proto.Seat {
		i := rand.IntN(*benchGames / gamesPerPlayer)
		return proto.Seat{Player: seededID(i), Name: fmt.Sprint("player", i), Handle: fmt.Sprint("player", i)}
	}
	for b.Loop() {
		var loops sync.WaitGroup
		for range shards {
			loops.Go(func() {
				for range rounds {
					games := make([]*proto.Room, batch)
					for i := range games {
						games[i] = won(anyone(), anyone(), rated)
					}
					if _, err := a.Keep(b.Context(), games); err != nil {
						b.Error(err)
					}
				}
			})
		}
		loops.Wait()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*shards*rounds*batch)/b.Elapsed().Seconds(), "results/s")
}

// Seeded ids are as long as real ones.
const seededPrefix = "seeded-for-bm-"

func seededID(i int) string { return fmt.Sprint(seededPrefix, 10_000_000+i) }

func sqlID(number string) string { return fmt.Sprintf("'%s' || (10000000 + %s)", seededPrefix, number) }

// seed fills a database by SQL, and builds the indexes of seats afterwards, since Keep would take minutes.
func seed(b *testing.B, url string, games int) site {
	empty := dbtest.Open(b, url)
	s := site{TB: b}
	driver, source, indexQuery := "sqlite", strings.TrimPrefix(url, "sqlite:"), "SELECT sql FROM sqlite_master WHERE name LIKE 'seats\\_%' ESCAPE '\\'"
	statements := []string{"PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF", "BEGIN"}
	if empty.Postgres() {
		driver, source, indexQuery = "pgx", url, "SELECT indexdef FROM pg_indexes WHERE tablename = 'seats' AND indexname <> 'seats_pkey'"
		statements = []string{"SET session_replication_role = replica", "SET maintenance_work_mem = '256MB'", "BEGIN", "TRUNCATE games CASCADE"}
	}
	indexes, err := db.Column[string](b.Context(), empty, indexQuery)
	s.ok(err)
	s.ok(empty.Close())
	for _, index := range indexes {
		statements = append(statements, "DROP INDEX "+strings.Fields(index)[2])
	}
	statements = append(append(append(statements, seedRows(games)...), indexes...), "COMMIT")
	if empty.Postgres() {
		statements = append(statements, "VACUUM ANALYZE seats, players, ratings", "ANALYZE games", "CHECKPOINT") // as it would have by itself
	}
	raw, err := sql.Open(driver, source)
	s.ok(err)
	raw.SetMaxOpenConns(1)
	for _, statement := range statements {
		_, err := raw.ExecContext(b.Context(), statement)
		s.ok(err)
	}
	s.ok(raw.Close())
	return newSite(b, dbtest.Open(b, url))
}

// seedRows returns statements that add whole 5x5 games, one every 30 s, of which half are rated. A player's
// games lie far apart in the tables. Of the players, a quarter are active and established, and one in 19 is a program.
func seedRows(games int) []string {
	people, now := games/gamesPerPlayer, time.Now().UnixMilli()
	numbers := func(count int) string {
		return fmt.Sprintf("WITH RECURSIVE n (i) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d)", count)
	}
	room, lists := encode(*won(guest("A"), guest("B"), rated))
	game, endedAt := "'game-id-of-its-len' || (10000000 + i)", fmt.Sprintf("%d - i * 7919 %% %d * 30000", now, games)
	regular, other := fmt.Sprintf("i %% %d", games/gamesPerRegular), fmt.Sprintf("(i / 7 * 104729 + i) %% %d", people)
	side := func(first, second string) string {
		return sqlID(fmt.Sprintf("CASE seat WHEN 0 THEN %s ELSE %s END", first, second))
	}
	isRated := fmt.Sprintf("i / %d %% 2 = 0", games/gamesPerRegular)
	rating := fmt.Sprintf("CASE WHEN %s THEN 1400.5 + i %% 199 END", isRated)
	return []string{
		fmt.Sprintf(`INSERT INTO players (id, handle, handle_key, guest, program, password_hash, recovery_hash, created_at)
			%s SELECT %s, 'player' || i, 'player' || i, 'guest' || i, i %% 19 = 0, '%s', '%s', %d FROM n`,
			numbers(people), sqlID("i"), strings.Repeat("h", 97), strings.Repeat("r", 43), now),
		fmt.Sprintf(`INSERT INTO ratings (player, program, live_value, live_deviation, live_volatility, live_rated_at, live_games, live_opponents, rated_wins)
			%s SELECT %s, i %% 19 = 0, 800 + i * 7919 %% 140000 / 100.0, 70 + i %% 2 * 100, 0.06, %d - i / 2 %% 60 * 86400000, 10, 10, 10 FROM n`,
			numbers(people), sqlID("i"), now),
		fmt.Sprintf(`INSERT INTO games (id, code, number, ended_at, guests_only, room, board)
			%s SELECT %s, '' || (10000000 + i), 1, %s, FALSE, '%s', '%s' FROM n`, numbers(games), game, endedAt, room, lists),
		fmt.Sprintf(`INSERT INTO seats (game, seat, player, name, extra, ended_at, listed, rated, size, opponent, result, kind, provisional, rating_before, rating_after)
			%s SELECT %s, seat, %s, '', FALSE, %s, %s, %[5]s, '5x5', %s, CASE WHEN i %% 7 %% 2 = seat THEN 'win' ELSE 'loss' END, 'live', FALSE, %s, %[7]s
			FROM (SELECT i / 2 AS i, i %% 2 AS seat FROM n) halves`, numbers(2*games), game, side(regular, other), endedAt, isRated, side(other, regular), rating),
	}
}
