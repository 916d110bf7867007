//go:build unix

package faults

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// round seats new tables, injects each fault so many times, lets the games end, and checks them.
func (s *site) round(tables, times int) {
	players := rand.New(rand.NewPCG(s.rng.Uint64(), 0))
	s.tables = nil
	for i := range tables {
		s.tables = append(s.tables, seat(s.t, s.kinds[i%len(s.kinds)], s.urls(), players))
	}
	s.awaitPlay(now())
	s.injectFaults(times)
	s.checkTables()
	s.afterRound()
}

// injectFaults injects each fault so many times, and the outage once, in a shuffled order.
func (s *site) injectFaults(times int) {
	schedule := slices.Repeat(s.faults, times)
	if s.outage != nil {
		schedule = append(schedule, *s.outage)
	}
	s.rng.Shuffle(len(schedule), func(i, j int) { schedule[i], schedule[j] = schedule[j], schedule[i] })
	var injected []string
	defer func() {
		if s.t.Failed() {
			s.t.Logf("the round's faults: %s", strings.Join(injected, "; "))
		}
	}()
	for _, f := range schedule {
		s.beforeFault()
		injected = append(injected, fmt.Sprintf("%.3f %s", now().Seconds(), f.name))
		f.inject()
		s.figures.faults[f.name]++
		time.Sleep(s.upTo(time.Second)) // the effects of many faults last longer, and so overlap
	}
}

func (s *site) checkTables() {
	for _, tb := range s.tables {
		tb.stopOffering()
	}
	// The stored board is what a node reads that has never seen the room.
	reader := s.nodes[0]
	if s.flags == nil {
		reader.Restart()
	} else {
		reader = s.startNode(s.flags...)
		defer reader.Kill()
	}
	api := client.New(reader.URL, client.Options{})
	for _, tb := range s.tables {
		games := s.storedGames(api, tb)
		tb.leave()
		for _, problem := range s.problems(tb, games) {
			s.t.Errorf("%s (%s): %s", tb.code, tb.name, problem)
		}
		s.checkClocks(tb, games)
		s.checkStored(tb, games)
	}
}

// storedGames waits until a table's game is over, and every client holds it as it is stored.
func (s *site) storedGames(api *client.Client, tb *table) []proto.Room {
	board := func(r proto.Room) string {
		return fmt.Sprint(r.Status, " game ", r.Game, r.Epoch, r.Moves, r.Movers, r.Owners, r.Scores, r.Winners)
	}
	var last proto.Room
	s.awaitAt(tb, "an end, on one board for all", func() bool {
		if tb.conns[0].Room().Status != proto.Finished {
			return false
		}
		var err error
		last, err = api.Room(s.t.Context(), tb.code)
		return err == nil && last.Status == proto.Finished && !rematchOffered(&last) &&
			!slices.ContainsFunc(tb.conns, func(c *client.Conn) bool { return board(c.Room()) != board(last) })
	})

	games := make([]proto.Room, last.Game)
	for i := range games {
		games[i] = retry(s.t, fmt.Sprintf("game %d of %s", i+1, tb.code), func() (proto.Room, error) { return api.Game(s.t.Context(), tb.code, i+1) })
	}
	return games
}

func (s *site) problems(tb *table, games []proto.Room) []string {
	problems := slices.Compact(tb.problems)
	for _, stored := range games {
		if g, err := stored.Replay(); err != nil || !g.Over() || stored.Reason != proto.Complete || !slices.Equal(g.Scores(), stored.Scores) {
			problems = append(problems, fmt.Sprintf("game %d was not played out by the rules (%v): %+v", stored.Game, err, stored))
		}
		s.figures.moves += len(stored.Moves)
		s.figures.takebacks += stored.Epoch
	}
	history := tb.recorded()
	for _, o := range history {
		if o.kind == confirmed && !ended(games, o.ply) && storedEdge(games, o.ply) != o.edge {
			s.figures.lost++
		}
	}
	s.figures.games += len(games)
	s.figures.reconnects += tb.reconnects
	s.figures.checked += len(history)
	return append(problems, violations(tb.kind, games, history, s.lossy)...)
}
