package groups_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/proto"
)

// BenchmarkOpen times, over loopback, all the requests that open a group's page for its leader. Nothing is cached between them.
func BenchmarkOpen(b *testing.B) {
	for _, database := range []struct {
		name string
		url  func(testing.TB) string
	}{{"sqlite", dbtest.SQLiteURL}, {"postgres", dbtest.PostgresURL}} {
		open := func(name string, fill func(site) (group, []string)) {
			b.Run(database.name+"/"+name, func(b *testing.B) {
				s := newSite(b, database.url(b), nil)
				g, pages := fill(s)
				if s.DB.Postgres() {
					must(s.DB.ExecContext(b.Context(), "VACUUM ANALYZE")) // as the server does by itself in time
				}
				for b.Loop() {
					for _, page := range pages {
						s.call(200, g.leader, "GET "+g.path+page, "")
					}
				}
			})
		}
		open("class", largeClass)
		open("club", largeClub)
	}
}

// largeClass has 200 pupils and 30 tasks, all done. Each pupil has solved 200 puzzles.
func largeClass(s site) (group, []string) {
	g := s.create(s.account("Teacher"), proto.GroupSettings{Name: "School", Kind: proto.Class})
	var names []string
	for i := range proto.MaxPupils {
		names = append(names, fmt.Sprint("Pupil ", i))
	}
	var learnt proto.Progress
	for i, lesson := range lessons.Course().Lessons {
		due := time.Now().Add(time.Duration(i+1) * time.Hour)
		for _, task := range []proto.Task{
			{Kind: proto.TaskLesson, Subject: lesson.ID, Due: due}, {Kind: proto.TaskPuzzles, Count: 5, Due: due}, {Kind: proto.TaskLevel, Subject: "3", Due: due},
		} {
			s.call(201, g.leader, "POST "+g.path+"/assignments", task)
		}
		for n := range lesson.Exercises {
			learnt.Exercises = append(learnt.Exercises, fmt.Sprint(lesson.ID, "/", n))
		}
	}
	for _, p := range puzzles.All()[:proto.PuzzlesKept] {
		learnt.Tried, learnt.Solved = append(learnt.Tried, p.ID), append(learnt.Solved, p.ID)
	}
	g.add(names...)
	must(s.DB.ExecContext(s.Context(), "INSERT INTO player_data SELECT id, 'learn', CAST($1 AS TEXT) FROM players", string(must(json.Marshal(learnt)))))
	must(s.DB.ExecContext(s.Context(), "INSERT INTO assignment_steps SELECT a.id, p.id, 5 FROM assignments a, players p WHERE kind <> 'lesson' AND class <> ''"))
	return g, []string{"", "/progress"}
}

// largeClub has 5,000 members, of whom 500 are online, and 500 tournaments of 50 players in its season.
func largeClub(s site) (group, []string) {
	const members, online, tournaments, entrants = 5000, 500, 500, 50
	g, ctx, random := s.create(s.account("Leader"), proto.GroupSettings{Name: "Dots", Kind: proto.Club}), s.Context(), rand.New(rand.NewPCG(1, 2))
	id := func(i int) string { return proto.PlayerID(fmt.Sprint(i)) }
	must(0, s.DB.Tx(ctx, func(tx *db.Tx) error {
		insert := func(into string, values ...any) {
			var args db.Args
			must(tx.ExecContext(ctx, "INSERT INTO "+into+" VALUES "+args.Add(values...), args...))
		}
		insert("online_nodes", "node", time.Now().Add(time.Hour).UnixMilli())
		for i := range members {
			handle := fmt.Sprint("Member", i)
			insert("players (id, handle, handle_key, guest, program, password_hash, recovery_hash, created_at)", id(i), handle, strings.ToLower(handle), "", false, "", "", i)
			insert("members (group_code, player, role, joined_at)", g.code, id(i), "member", i)
			if i%(members/online) == 0 {
				insert("online_players", id(i), "node")
			}
		}
		for i := range tournaments {
			t := proto.TournamentSummary{Code: proto.NewCode(), TournamentSettings: proto.DefaultTournament(), Status: proto.Finished, Entrants: entrants}
			insert("tournaments (code, version, round, public, finished, created_at, state, group_code)", t.Code, 1, 5, false, true, i, string(must(json.Marshal(t))), g.code)
			for number, member := range random.Perm(members)[:entrants] {
				wins := min(random.IntN(6), random.IntN(6))
				state := fmt.Sprintf(`{"number":%d,"player":%q,"name":"Member%d","wins":%d,"losses":%d,"boxes":60,"games":5}`, number, id(member), member, wins, 5-wins)
				insert("tournament_entrants (tournament, number, player, name_key, state, group_code, began_at, points)", t.Code, number, id(member), id(member), state, g.code, i, float64(wins))
			}
		}
		return nil
	}))
	page := g.seenBy(g.leader)
	s.equal("the page", []any{page.Size, len(page.Members), len(page.Tournaments), len(page.Season), page.Tournaments[0].Winner != ""},
		[]any{members + 1, proto.GroupPageMembers, proto.GroupPageTournaments, proto.GroupPageMembers, true})
	return g, []string{""}
}
