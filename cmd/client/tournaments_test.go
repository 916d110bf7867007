//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func (u user) newTournament(flags ...string) (t proto.Tournament) {
	u.t.Helper()
	u.decode(&t, append([]string{"tournament", "new", "--pause", "0", "--first-move", "10m"}, flags...)...)
	return t
}

func TestBotsAndAPersonPlayATournamentThroughARestart(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	organiser, u := newUser(t, server.URL), newUser(t, server.URL)
	code := organiser.newTournament("--name", "Club night", "--format", "round-robin", "--size", "2", "--public").Code
	watcher := organiser.start("", "tournament", "watch", code)
	var bots []*testkit.Process
	for _, name := range []string{"Deep", "Wide"} {
		bots = append(bots, u.start("", "bot", code, "--name", name, "--", "sh", script(t, lowestEdge)))
		waitForOutput(t, watcher, name+" has joined")
	}
	susan := u.start("/resign\n/resign\n", "join", server.URL+"/t/"+code, "--name", "Susan")
	waitForOutput(t, watcher, "Susan has joined")
	out, _ := u.run(0, "", "tournament", "list")
	wantInOrder(t, out, code, "round-robin", "3", "waiting for the organiser", "Club night")

	server.Restart()
	_, stderr := u.run(1, "", "tournament", "start", code)
	wantInOrder(t, stderr, "organiser")
	organiser.run(0, "", "tournament", "start", code)
	for _, bot := range bots {
		wantExit(t, bot, 0, "game 1: ", "the tournament is over")
	}
	wantExit(t, susan, 0, "Susan resigned", "Susan resigned", "Susan has place 3", "lost 2")
	wantExit(t, watcher, 0, "round 3, room ", "RANK", "finished")
}

// enrol enters some guests for a tournament, and returns the last.
func enrol(t *testing.T, server, code string, names ...string) (entrant *client.Client) {
	t.Helper()
	for _, name := range names {
		entrant = client.New(server, client.Options{Name: name})
		if _, err := entrant.JoinTournament(patience(t), code); err != nil {
			t.Fatal(err)
		}
	}
	return entrant
}

func TestTheOrganiserCutsAPauseShort(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	organiser := newUser(t, server.URL)
	code := organiser.newTournament("--rounds", "2", "--size", "1", "--pause", "1h").Code
	entrant := enrol(t, server.URL, code, "Ada", "Ben", "Cy", "Di")
	organiser.run(0, "", "tournament", "start", code)
	_, stderr := organiser.run(1, "", "tournament", "next", code)
	wantInOrder(t, stderr, "2 games are still being played")
	first, err := entrant.Tournament(patience(t), code)
	if err != nil {
		t.Fatal(err)
	}
	var out string
	for _, game := range first.Games {
		out, _ = organiser.run(0, "", "tournament", "correct", code, "--room", game.Room, "--draw")
	}
	wantInOrder(t, out, "round 2 begins in")
	out, _ = organiser.run(0, "", "tournament", "next", code)
	wantInOrder(t, out, "round 2, 2 games under way")
}

func TestTheOrganiserRunsATournamentFromTwoDevices(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	first, second := newUser(t, server.URL), newUser(t, server.URL)
	code := first.newTournament("--rounds", "1", "--size", "1").Code
	ada := client.New(server.URL, client.Options{Name: "Ada"})
	for _, entrant := range []*client.Client{ada, client.New(server.URL, client.Options{Name: "Rude"})} {
		if _, err := entrant.JoinTournament(patience(t), code); err != nil {
			t.Fatal(err)
		}
	}
	out, _ := first.run(0, "", "tournament", "pass", code)
	out, _ = second.run(0, "", "tournament", "claim", code, "--pass="+after(t, out, "--pass="))
	wantInOrder(t, out, "you organise")
	second.run(0, "", "tournament", "remove", code, "--player", "rude")
	out, _ = second.run(0, "", "tournament", "rename", code, "--player", "Ada", "--to", "=1+1")
	wantInOrder(t, out, "=1+1")

	player := newUser(t, server.URL).terminal("tournament", "join", code, "--name", "Owen")
	player.See("You are in, as Owen")
	desk := second.terminal("tournament", "watch", code)
	desk.See("Owen")
	desk.Click(desk.See("Start the tournament"))
	player.See("x resign")
	second.run(0, "", "tournament", "pause", code)
	player.See("Paused by the organiser")
	desk.Click(desk.See("Resume"))
	player.SeeNo("Paused")
	room := codePattern.FindString(player.Screen())
	player.Type("xj", enterKey)
	desk.See("Finished.")
	player.Type("q")
	player.See("Owen has place 2")

	out, _ = second.run(0, "", "tournament", "correct", code, "--room", room, "--draw")
	if strings.Count(out, " 0.5 ") < 2 {
		t.Errorf("after a draw the standings are\n%s", out)
	}
	second.run(0, "", "tournament", "correct", code, "--room", room, "--winner", "Owen")
	out, _ = second.run(0, "", "tournament", "results", code)
	wantInOrder(t, out, "Owen", "'=1+1")
	out, _ = second.run(0, "", "tournament", "records", code)
	wantInOrder(t, out, "PK", ".dots")
}
