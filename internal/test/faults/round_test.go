//go:build unix

package faults

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// round seats new tables, deals them the deck so many times, lets their games end, and judges them.
func (s *site) round(tables, deals int) {
	players := rand.New(rand.NewPCG(s.rng.Uint64(), 0))
	s.tables = nil
	for i := range tables {
		s.tables = append(s.tables, seat(s.t, casts[i%len(casts)], s.urls(), players))
	}
	s.awaitPlay(now())

	schedule := slices.Repeat(s.deck, deals)
	if s.outage != nil {
		schedule = append(schedule, *s.outage)
	}
	s.rng.Shuffle(len(schedule), func(i, j int) { schedule[i], schedule[j] = schedule[j], schedule[i] })
	var diary []string
	defer func() {
		if s.t.Failed() {
			s.t.Logf("the round's faults: %s", strings.Join(diary, "; "))
		}
	}()
	for _, f := range schedule {
		s.awaitFullClocks()
		diary = append(diary, fmt.Sprintf("%.3f %s", now().Seconds(), f.name))
		f.inject()
		s.figures.faults[f.name]++
		time.Sleep(s.upTo(time.Second)) // the effects of many faults last longer, and so overlap
	}
	s.judge()
}

func (s *site) judge() {
	for _, tb := range s.tables {
		tb.lastGame.Store(true)
	}
	// The stored board is what a node reads that has never seen the room.
	reader := s.nodes[0]
	if s.redis == "" {
		reader.Restart()
	} else {
		reader = s.startNode("--redis", s.redis)
		defer reader.Kill()
	}
	api := client.New(reader.URL, client.Options{})
	for _, tb := range s.tables {
		games := s.storedGames(api, tb)
		tb.leave()
		for _, problem := range s.problems(tb, games) {
			s.t.Errorf("%s (%s): %s", tb.code, tb.name, problem)
		}
	}
}

// storedGames waits until a table's game is over, and every client holds it as it is stored.
func (s *site) storedGames(api *client.Client, tb *table) []proto.Room {
	board := func(r proto.Room) string {
		return fmt.Sprint(r.Status, " game ", r.Game, r.Moves, r.Movers, r.Owners, r.Scores, r.Winners)
	}
	var last proto.Room
	settled := false
	defer func() {
		if !settled {
			for _, conn := range tb.conns {
				s.t.Logf("a client (error %v) holds %s", conn.Err(), board(conn.Room()))
			}
			stored, err := api.Room(s.t.Context(), tb.code)
			s.t.Logf("the store (error %v) holds %+v", err, stored)
		}
	}()
	testkit.Eventually(s.t, fmt.Sprintf("%s (%s) to end, on one board for all", tb.code, tb.name), func() bool {
		if tb.conns[0].Room().Status != proto.Finished {
			return false
		}
		var err error
		last, err = api.Room(s.t.Context(), tb.code)
		return err == nil && !slices.ContainsFunc(tb.conns, func(c *client.Conn) bool { return board(c.Room()) != board(last) })
	})
	settled = true

	games := make([]proto.Room, last.Game)
	for i := range games {
		testkit.Eventually(s.t, fmt.Sprintf("game %d of %s to be read", i+1, tb.code), func() bool {
			var err error
			games[i], err = api.Game(s.t.Context(), tb.code, i+1)
			return err == nil
		})
	}
	return games
}

func (s *site) problems(tb *table, games []proto.Room) []string {
	problems := slices.Compact(tb.problems)
	for _, stored := range games {
		// Nobody resigns, and no clock runs out unless an outage is charged to it.
		if g, err := stored.Replay(); err != nil || !g.Over() || stored.Reason != proto.Complete || !slices.Equal(g.Scores(), stored.Scores) {
			problems = append(problems, fmt.Sprintf("game %d was not played out by the rules (%v): %+v", stored.Game, err, stored))
		}
		s.figures.moves += len(stored.Moves)
	}
	// A rematch that was under way may have begun one more game.
	history := slices.DeleteFunc(tb.recorded(), func(o op) bool { return o.game > len(games) && o.kind != confirmed })
	for _, o := range history {
		if o.kind == confirmed && storedEdge(games, o.ply) != o.edge {
			s.figures.lost++
		}
	}
	s.figures.games += len(games)
	s.figures.reconnects += tb.reconnects
	s.figures.checked += len(history)
	return append(problems, unlinearizable(slices.Concat(history, storedOps(games, history, tb.isBot, now())), s.failovers)...)
}

// figures is what a run did and measured.
type figures struct {
	faults                                            map[string]int
	games, moves, checked, reconnects, lost, midWrite int
	recoveries                                        []time.Duration // for each kill, the longest pause at any table
}

func (f *figures) total() (n int) {
	for _, count := range f.faults {
		n += count
	}
	return n
}

func (f *figures) String() string {
	text := new(strings.Builder)
	fmt.Fprintf(text, "%d faults, %d games, %d moves, %d operations checked, %d broken or failed connections, %d confirmed moves lost",
		f.total(), f.games, f.moves, f.checked, f.reconnects, f.lost)
	for _, name := range slices.Sorted(maps.Keys(f.faults)) {
		fmt.Fprintf(text, "\n%5d %s", f.faults[name], name)
	}
	if f.midWrite > 0 {
		fmt.Fprintf(text, "\n%5d of the kills came as the node waited for its disk", f.midWrite)
	}
	if n := len(f.recoveries); n > 0 {
		slices.Sort(f.recoveries)
		fmt.Fprintf(text, "\nfrom a kill to the next move at the slowest table: median %.2f s, 90th percentile %.2f s, worst %.2f s",
			f.recoveries[n/2].Seconds(), f.recoveries[n*9/10].Seconds(), f.recoveries[n-1].Seconds())
	}
	return text.String()
}
