package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestRatedQuickPlayShowsHandlesRatingsAndTheChange(t *testing.T) {
	t.Parallel()
	s := startService(t)
	ada, kim := s.register(proto.SignUp{Handle: "Ada"}), s.register(proto.SignUp{Handle: "Kim"})
	p := ada.visit(t, phone, s.URL)
	p.click("Rated")
	p.sees("3 min + 2 s")
	p.has(0, `input[name="name"]`)
	p.click("Play now")
	p.sees("Finding you an opponent")
	room, err := kim.Quick(t.Context(), proto.Quick{Rated: true, Clock: &proto.Clock{Initial: 180, Increment: 2}})
	if err != nil || room.Code != p.code() {
		t.Fatalf("Kim was sent to %q, not to Ada's room: %v", room.Code, err)
	}
	rival := kim.join(s, room.Code)
	testkit.Eventually(t, "the game to begin", func() bool { return rival.Room().Status == proto.Playing })
	if rival.Room().Turn == 0 {
		p.draw(0)
		rival.draw(1, 9)
	} else {
		rival.draw(0, 9)
		p.draw(0)
	}
	p.has(1, `.player a.registered[href="players/Kim"]`)
	p.sees("1500?")

	// A guest who takes a player's name gets neither the icon nor the link, and is heard only afterwards.
	s.connect(room.Code, client.Options{Name: "Kim"}).do(proto.Command{Type: proto.CmdChat, Text: "I resign"})
	rival.do(proto.Command{Type: proto.CmdChat, Text: "well played"})
	p.has(1, ".lines a.registered")
	p.has(1, ".lines p")
	rival.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.sees("Your rating is now 1662 (+162)")
	p.sees("Kim spectator I resign")
	p.has(1, ".lines a.registered")
	p.audit("rated-result")
	p.click("Doublecross")
	p.sees("Won by resignation · +162")
}
