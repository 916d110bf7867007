//go:build unix

package faults

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
)

// A databaseSite is a site of three nodes with a Redis and a PostgreSQL.
type databaseSite struct {
	*site
	redis    *redistest.Server
	postgres *dbtest.Postgres
	db       *db.DB

	tournaments map[contest]*tournament // those under way
}

func (s *site) database() {
	d := &databaseSite{site: s, redis: redistest.Start(s.t), postgres: dbtest.StartPostgres(s.t), tournaments: map[contest]*tournament{}}
	s.startNodes("--redis", d.redis.URL, "--database", d.postgres.URL)
	d.db = dbtest.Open(s.t, d.postgres.URL)
	rated := kind{name: "rated", size: 4, seats: twoPeople, devices: 1, rated: true}
	s.kinds = []kind{rated, racing, mixed}
	s.faults = append(s.nodeFaults(),
		fault{"PostgreSQL killed", func() { d.playWithout(d.postgres.Kill, d.postgres.Restart) }},
		fault{"PostgreSQL frozen", func() { d.playWithout(d.postgres.Freeze, d.postgres.Thaw) }},
		fault{"PostgreSQL restart", d.postgres.Restart},
	)
	s.beforeFault, s.afterRound, s.checkStored = d.keepTournamentsGoing, d.finishTournaments, d.checkTable
}

// playWithout stops the database until every table has ended a game and begun the next. Once the
// results are archived it puts them back, as if the nodes had died before they could remove them.
func (d *databaseSite) playWithout(stop, resume func()) {
	d.awaitPlay(now())
	stop()
	from := now()
	d.awaitNextGames(d.tables)
	d.checkDelays(window{from, now()})

	waiting := d.results()
	if len(waiting) == 0 {
		d.t.Error("games ended without the database, and no result is waiting")
	}
	resume()
	for key, results := range waiting {
		for id, data := range results {
			testkit.Eventually(d.t, "a result to be archived", func() bool { return d.redis.Do("HEXISTS", key, id) == int64(0) })
			d.redis.Do("HSET", key, id, data)
			d.redis.Do("ZADD", strings.TrimSuffix(key, "results")+"outbox", 0, id)
		}
	}
}

// results returns the outboxes that are not empty, by their keys in docs/storage.md.
func (d *databaseSite) results() map[string]map[string]string {
	outboxes := map[string]map[string]string{}
	for _, key := range d.redis.Client.Keys(d.t.Context(), "*:results").Val() {
		outboxes[key] = d.redis.Client.HGetAll(d.t.Context(), key).Val()
	}
	return outboxes
}

// checkDelays looks at the quickest of the moves that began, continued and ended games without the
// database. If one sort waited for it, all of that sort would take a timeout, however idle the machine.
func (d *databaseSite) checkDelays(down window) {
	const shortestTimeout = time.Second
	delays := map[string][]time.Duration{}
	for _, tb := range d.tables {
		edges := 2 * tb.size * (tb.size + 1)
		for _, o := range tb.recorded() {
			if o.kind != confirmed {
				continue
			}
			if o.to < down.from {
				d.figures.delays = append(d.figures.delays, o.to-o.from)
			} else if o.from > down.from {
				sort := map[int]string{0: "first", edges - 1: "last"}[o.n]
				delays[sort] = append(delays[sort], o.to-o.from)
				d.figures.delaysWithoutDatabase = append(d.figures.delaysWithoutDatabase, o.to-o.from)
			}
		}
	}
	for _, sort := range []string{"first", "", "last"} {
		if len(delays[sort]) == 0 || slices.Min(delays[sort]) >= shortestTimeout {
			d.t.Errorf("without the database, the %s moves of games took %v", sort, delays[sort])
		}
	}
}

func (d *databaseSite) checkTable(tb *table, games []proto.Room) {
	d.checkArchived(tb.code, games)
	for _, handle := range tb.handles {
		d.checkRating(handle, games)
	}
}

// checkArchived checks that the database has each of a room's games once, and that no outbox still has any.
func (d *databaseSite) checkArchived(code string, games []proto.Room) {
	var archived []string
	testkit.Eventually(d.t, "the games of "+code+" to be archived", func() bool {
		var err error
		archived, err = db.Column[string](d.t.Context(), d.db, "SELECT id FROM games WHERE code = $1 ORDER BY number", code)
		return err == nil && len(archived) >= len(games) && !strings.Contains(fmt.Sprint(d.results()), code+"/")
	})
	for i, game := range games {
		if archived[i] != game.GameID {
			d.t.Errorf("game %d of %s is %s, and the archive has %q", game.Game, code, game.GameID, archived)
		}
		if d.figures.archived++; game.Rated {
			d.figures.rated++
		}
	}
}

// checkRating checks that an account's totals are its games', and that its rating is the sum of their changes.
func (d *databaseSite) checkRating(handle string, games []proto.Room) {
	var want proto.Totals
	for _, game := range games {
		want = plus(want, game, slices.IndexFunc(game.Seats, func(s proto.Seat) bool { return s.Handle == handle }))
	}
	profile := retry(d.t, "the profile of "+handle, func() (proto.Profile, error) { return dial(d.urls(), 0, "").Profile(d.t.Context(), handle) })
	changes := retry(d.t, "the changes of a rating", func() ([]float64, error) {
		return db.Column[float64](d.t.Context(), d.db, "SELECT SUM(rating_after - rating_before) FROM seats WHERE player = $1", profile.Player)
	})
	if profile.Rated != want || profile.Rating.Games != len(games) || math.Abs(1500+changes[0]-float64(profile.Rating.Value)) > 0.5 {
		d.t.Errorf("%s played %+v and changed by %.1f, but has %+v and %+v", handle, want, changes[0], profile.Rated, profile.Rating)
	}
}

// plus adds one seat's result in a game of two.
func plus(totals proto.Totals, game proto.Room, seat int) proto.Totals {
	switch {
	case len(game.Winners) > 1:
		totals.Draws++
	case slices.Contains(game.Winners, seat):
		totals.Wins++
	case len(game.Winners) > 0:
		totals.Losses++
	}
	return totals
}
