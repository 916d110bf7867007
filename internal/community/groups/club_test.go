package groups_test

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func (s site) club(leader string, members ...string) (g group, joined []person) {
	g = s.create(s.account(leader), proto.GroupSettings{Name: "Dots", Kind: proto.Club})
	for _, handle := range members {
		joined = append(joined, s.account(handle))
		must(joined[len(joined)-1].JoinGroup(s.Context(), g.code))
	}
	return g, joined
}

func TestJoiningAndLeavingAClub(t *testing.T) {
	eachSite(t, func(s site) {
		ctx := s.Context()
		g, members := s.club("Ada", "Ben")
		ben, cat := members[0], s.account("Cat_1")
		s.call(401, s.guest(), "POST "+g.path+"/join", "")
		s.equal("an open club", g.roles(s.guest()), []string{"Ada leader", "Ben member"})
		s.call(400, g.leader, "PATCH "+g.path, `{"kind":"class"}`)
		s.call(200, g.leader, "PATCH "+g.path, `{"approval":true}`)
		for range 2 {
			s.equal("asking", must(cat.JoinGroup(ctx, g.code)).Role, proto.RoleApplicant)
		}
		s.equal("what each sees", []int{len(g.roles(cat)), len(g.roles(ben)), len(g.roles(g.leader))}, []int{0, 2, 3})
		event := g.announce(func(*proto.TournamentSettings) {}).Code
		s.equal("an applicant enters", refusal(cat.JoinTournament(ctx, event)), proto.NotAllowed)
		s.call(403, ben, "POST /api/tournaments", `{"group":"`+g.code+`"}`)
		s.call(403, ben, "PATCH "+g.path+"/members/Cat_1", `{"role":"member"}`)
		s.call(204, g.leader, "PATCH "+g.path+"/members/Cat_1", `{"role":"member"}`)
		must(cat.JoinTournament(ctx, event))
		s.equal("a search", len(decode[proto.MemberList](s.call(200, ben, "GET "+g.path+"/members?find=_", "")).Members), 1)

		_, leave := s.online(cat)
		online := func(viewer person) bool {
			return slices.ContainsFunc(g.seenBy(viewer).Members, func(m proto.Member) bool { return m.Online })
		}
		s.await("a member to be online", func() bool { return online(ben) })
		s.equal("who comes first", g.roles(ben), []string{"Ada leader", "Cat_1 member", "Ben member"})
		s.call(200, g.leader, "PATCH "+g.path, `{"approval":false}`)
		s.equal("online, to an outsider", online(s.guest()), false)
		leave()
		s.await("them to be offline", func() bool { return !online(ben) })

		s.call(204, g.leader, "DELETE "+g.path+"/members/Cat_1", "")
		must(0, cat.LeaveGroup(ctx, g.code))
		s.equal("the removed", []any{refusal(cat.JoinGroup(ctx, g.code)), must(ben.Tournament(ctx, event)).Entrants}, []any{proto.Removed, 0})
		s.call(204, g.leader, "PATCH "+g.path+"/members/Cat_1", `{"role":"member"}`)
		must(cat.JoinGroup(ctx, g.code))

		s.equal("the last leader leaves", refusal(0, g.leader.LeaveGroup(ctx, g.code)), proto.NotAllowed)
		must(0, g.leader.DeleteAccount(ctx, password))
		place := must(ben.Place(ctx, event))
		s.equal("the heir", []any{g.roles(ben), place.Organiser, place.Status}, []any{[]string{"Ben leader", "Cat_1 member"}, true, proto.Waiting})

		exported := s.call(200, cat, "GET /api/me/export", "")
		account := must(must(zip.NewReader(strings.NewReader(exported), int64(len(exported)))).Open("account.json"))
		s.equal("the export", decode[proto.GroupList](string(must(io.ReadAll(account)))).Groups, must(cat.Groups(ctx)))

		s.call(204, ben, "DELETE "+g.path, "")
		left := must(ben.Tournament(ctx, event))
		s.equal("a deleted club's tournament", []any{left.Status, left.Group}, []any{proto.Finished, ""})
	})
}

func TestASeasonAddsUpItsTournaments(t *testing.T) {
	eachSite(t, func(s site) {
		g, members := s.club("Ada", "Ben", "Cat")
		ben, cat := members[0], members[1]
		season := func() (lines []string) {
			for _, l := range g.seenBy(ben).Season {
				lines = append(lines, fmt.Sprint(l.Rank, " ", l.Handle, " ", l.Points, "/", l.Tournaments))
			}
			return lines
		}
		g.contest("One", ben, cat)
		second := g.contest("Two", cat, g.leader)
		third := g.contest("Three", cat, ben)
		s.equal("the season", season(), []string{"1 Cat 2/3", "2 Ben 1/2", "3 Ada 0/1"})
		s.await("the past results", func() bool {
			return slices.EqualFunc(g.seenBy(ben).Tournaments, []string{"Cat", "Cat", "Ben"}, func(t proto.TournamentSummary, name string) bool { return t.Winner == name })
		})
		s.equal("a later page", len(decode[proto.GroupTournaments](s.call(200, ben, "GET "+g.path+"/tournaments?offset=2", "")).Tournaments), 1)

		must(g.leader.Organise(s.Context(), third.Code, proto.CorrectResult, proto.Order{Room: third.Games[0].Room, Winners: third.Games[0].Players}))
		s.equal("after a correction", season(), []string{"1 Ben 1.5/2", "1 Cat 1.5/3", "3 Ada 0/1"})
		dates := map[string]time.Time{"seasonFrom": second.StartedAt, "seasonUntil": third.StartedAt}
		s.call(200, g.leader, "PATCH "+g.path, dates)
		s.equal("between two dates", sheet(s.call(200, ben, "GET "+g.path+"/season.csv", ""))[1:], [][]string{{"1", "Cat", "Cat", "1", "1"}, {"2", "Ada", "Ada", "0", "1"}})
		s.call(400, g.leader, "PATCH "+g.path, map[string]time.Time{"seasonUntil": second.StartedAt})
		must(0, cat.LeaveGroup(s.Context(), g.code))
		s.equal("after one has left", season(), []string{"1 Ada 0/1"})
	})
}

func TestAHolidayReachesEverySlowGame(t *testing.T) {
	const day, route = 24 * time.Hour, " /api/me/holiday"
	eachSite(t, func(s site) {
		ctx := s.Context()
		g, members := s.club("Ada", "Ben")
		ada, ben := g.leader, members[0]
		league := func(name string) string {
			code := g.announce(func(t *proto.TournamentSettings) { t.Name, t.Format, t.Game.Days = name, proto.RoundRobin, 3 }).Code
			must(ada.JoinTournament(ctx, code))
			must(ben.JoinTournament(ctx, code))
			return must(ada.Organise(ctx, code, proto.StartTournament, proto.Order{})).Games[0].Room
		}
		shows := func(code string, until time.Time, left time.Duration) {
			s.Helper()
			s.await(fmt.Sprint("a holiday until ", until), func() bool {
				room := must(ben.Room(ctx, code))
				return room.Seats[0].HolidayUntil.Equal(until) && (time.Until(room.Deadline)-left).Abs() < time.Hour
			})
		}
		before := league("Before")
		taken := decode[proto.Holiday](s.call(200, ada, "PUT"+route, `{"days":10}`))
		s.equal("the request again", decode[proto.Holiday](s.call(200, ada, "PUT"+route, `{"days":10}`)), proto.Holiday{Until: taken.Until, DaysLeft: 20})
		shows(before, taken.Until, 13*day)
		during := league("During")
		shows(during, taken.Until, 13*day)

		for range 2 {
			s.equal("ending it", decode[proto.Holiday](s.call(200, ada, "DELETE"+route, "")), proto.Holiday{DaysLeft: 29})
		}
		shows(before, time.Time{}, 3*day)
		shows(during, time.Time{}, 3*day)
		s.call(400, ada, "PUT"+route, `{"days":30}`)
		s.call(400, ada, "PUT"+route, `{}`)
		must(s.DB.ExecContext(ctx, "UPDATE holidays SET began_at = began_at - $1, ends_at = ends_at - $1", (366 * day).Milliseconds()))
		s.call(200, ada, "PUT"+route, `{"days":30}`)
	})
}
