//go:build unix

package main

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestAPairingCallsATerminalThatOnlyWatches(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen := newUser(t, server.URL), client.New(server.URL, client.Options{Name: "Owen"})
	codes := []string{organiseAndEnter(t, owen).Code, organiseAndEnter(t, owen).Code}
	entering := susan.terminal("join", codes[0])
	entering.See("Withdraw")
	entering.Type("\x03")
	entering.Finish()

	tv, standings := susan.terminal("watch"), susan.terminal("tournament", "watch", codes[1])
	if _, err := owen.Organise(t.Context(), codes[0], proto.StartTournament, proto.Order{}); err != nil {
		t.Fatal(err)
	}
	tv.See("tournament game with Owen")
	standings.See("tournament game with Owen")
}
