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
