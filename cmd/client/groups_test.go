//go:build unix

package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestJoiningAClubAndItsLeague(t *testing.T) {
	t.Parallel()
	server, ctx := startServer(t), patience(t)
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	session, err := client.New(server.URL, client.Options{}).SignUp(ctx, proto.SignUp{Handle: "Owen", Password: "tulip ladder violin"})
	check(session, err)
	leader := client.New(server.URL, client.Options{Token: session.Token})
	club, err := leader.CreateGroup(ctx, proto.GroupSettings{Name: "Dots", Kind: proto.Club})
	check(club, err)
	settings := proto.DefaultTournament()
	settings.Name, settings.Group, settings.Format, settings.Game.Days = "Winter league", club.Code, proto.RoundRobin, 3
	league, err := leader.CreateTournament(ctx, settings)
	check(league, err)
	check(leader.JoinTournament(ctx, league.Code))

	u := newUser(t, server.URL)
	prints := func(args []string, words ...string) {
		t.Helper()
		out, _ := u.run(0, "", args...)
		wantInOrder(t, out, words...)
	}
	u.run(0, "tulip ladder violin\n", "register", "Susan")
	_, stderr := u.run(1, "", "tournament", "join", league.Code)
	wantInOrder(t, stderr, "members")
	prints([]string{"join", server.URL + "/g/" + club.Code}, "Dots: a club, which you are in", "2 members", league.Code, "Winter league", "to play:")
	prints([]string{"group", "list"}, club.Code, "club", "member", "Dots")
	prints([]string{"tournament", "join", league.Code}, "you are in, as Susan", "its games are slow")
	begun, err := leader.Organise(ctx, league.Code, proto.StartTournament, proto.Order{})
	check(begun, err)
	prints([]string{"games"}, begun.Games[0].Room)

	request, err := http.NewRequestWithContext(ctx, http.MethodPut, server.URL+"/api/me/holiday", strings.NewReader(`{"days":5}`))
	check(request, err)
	request.Header.Set("Authorization", "Bearer "+session.Token)
	response, err := http.DefaultClient.Do(request)
	check(response, err)
	defer response.Body.Close()
	waitForOutput(t, u.start("", "watch", begun.Games[0].Room), "after a holiday until")

	screen := u.terminal("tournament", "join", league.Code)
	screen.See("Owen v Susan")
	prints([]string{"group", "show", club.Code}, "SEASON", "Susan")
	prints([]string{"group", "leave", club.Code}, "you have left")
}
