//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestAPairingCallsTheTerminalFromAnotherGame(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen := newUser(t, server.URL), client.New(server.URL, client.Options{Name: "Owen"})
	susan.register("susan")
	settings := proto.DefaultTournament()
	settings.FirstMove = 600
	made, err := owen.CreateTournament(t.Context(), settings)
	if err == nil {
		_, err = owen.JoinTournament(t.Context(), made.Code)
	}
	if err != nil {
		t.Fatal(err)
	}
	entering := susan.terminal("join", made.Code)
	entering.See("Withdraw")
	entering.Type("\x03")
	entering.Finish()

	screen, plain := susan.terminal(), susan.terminal("new", "--plain", "--seats", "open,easy")
	screen.Click(screen.See("Play a bot"))
	screen.See("Your turn")
	plain.See("enter point 1")
	rung := strings.Count(screen.Raw(), "\a")
	if _, err := owen.Organise(t.Context(), made.Code, proto.StartTournament, proto.Order{}); err != nil {
		t.Fatal(err)
	}
	plain.See("your tournament game with Owen")
	screen.See("tournament game with Owen")
	if strings.Count(screen.Raw(), "\a") == rung {
		t.Error("no bell was rung")
	}
	screen.Type("\x07") // ctrl+g
	screen.See("Owen")
	screen.SeeNo("go there")

	rival := newUser(t, server.URL)
	rival.register("ada")
	rival.start("", "challenge", "susan")
	screen.See("a answer challenge")
	screen.Type("a")
	screen.See("Challenge someone")
	screen.Type(enterKey)
	screen.See("Decline, and block ada")
	screen.Click(screen.See("Accept"))
	screen.See("If you stay away, you lose it")
}

func TestWhatWouldCostARatedGameAsksFirst(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen, ada := newUser(t, server.URL), newUser(t, server.URL), newUser(t, server.URL)
	susan.register("susan")
	owen.register("owen")
	ada.register("ada")
	owen.run(0, "", "challenge", "susan", "--days", "3")
	rival := ada.terminal("challenge", "susan", "--rated", "--clock", "10m")
	rival.See("waiting for the answer")
	susan.terminal("challenge", "accept", "ada").See("rated")

	table := host(t, server.URL, 3)
	for _, args := range [][]string{{"challenge", "accept", "owen"}, {"challenge", "owen"}, {"play"}, {"new"}, {"join", table.code()}} {
		asked := susan.terminal(args...)
		asked.See("Go anyway? [y/N]")
		asked.Type(enterKey)
		if status := asked.Finish(); status != 1 || !strings.Contains(asked.Raw(), "your game with ada") {
			t.Errorf("%v ended with %d, after %q", args, status, asked.Raw())
		}
	}
	menu := susan.terminal()
	menu.See("go there")
	menu.Click(menu.See("Play now"))
	menu.See("If you stay away, you lose it")

	going := susan.terminal("join", table.code())
	going.See("Go anyway?")
	going.Type("y", enterKey)
	table.until("susan to sit", func(r *proto.Room) bool { return r.Seats[0].Handle == "susan" || r.Seats[1].Handle == "susan" })
}
