package e2e

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/server"
	"github.com/doublecross/doublecross/proto"
)

func TestAGuestReportsAnInsultAndAModeratorMutesItFromAPhone(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := startService(t, "--data", data, "--contact", "Write to <b>Maud</b>")
	maud := s.register(proto.SignUp{Handle: "Maud"})
	var said strings.Builder
	if server.Main(t.Context(), []string{"admin", "grant", "Maud", "--data", data}, &said, &said) != 0 {
		t.Fatal(said.String())
	}

	p := newPerson(t, phone)
	rude := s.duel(p, 3, 3)
	rude.do(proto.Command{Type: proto.CmdChat, Text: "you are useless"})
	p.has(1, ".lines p")
	p.click("Block or report")
	p.click("Hide their chat")
	p.has(0, ".lines p")
	p.click("Block: no games or chat together")
	p.has(2, "dialog input:checked")
	p.audit("concern")
	p.click("Abuse")
	p.sees("Reported.")

	m := maud.visit(t, phone, s.URL+"/mod")
	m.sees("you are useless")
	m.audit("mod-reports")
	m.click("Mute chat")
	m.fill("Reason, which they will see", "No insults, please.")
	m.audit("mod-mute")
	m.press("\r")
	m.sees("Still open: 0")
	m.open(s.URL + "/mod/players/" + rude.Room().Seats[1].Player)
	m.sees("Allow chat")
	m.audit("mod-player")
	m.open(s.URL + "/mod/find/" + rude.Room().Code)
	m.sees("Close the room")
	m.audit("mod-find")

	p.open(s.URL + "/about")
	p.sees("Write to <b>Maud</b>")
	p.sees("A moderator has dealt with your report")
	p.audit("about")
	p.click("Close")
	p.stopsSeeing("A moderator has dealt with your report")

	m.click("Log")
	m.sees("No insults, please.")
	m.audit("mod-log")
	m.click("Undo")
	m.sees("undone")
	m.open(s.URL + "/mod/players/Maud")
	m.click("Examine their rated games")
	m.sees("do not stand out")
	m.audit("mod-grounds")
}
