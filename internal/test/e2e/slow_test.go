package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestASlowGameIsOfferedTakenLaterAndResumedOnAnotherDevice(t *testing.T) {
	t.Parallel()
	s := startService(t)
	ada := s.register(proto.SignUp{Handle: "Ada"})
	atDesk := ada.visit(t, desktop, s.URL)
	atDesk.click("Offer a slow game")
	atDesk.choose("Clock", "7d")
	atDesk.click("Create room")
	atDesk.sees("You can close this page")
	week := atDesk.code()
	atDesk.open("about:blank")

	guest := newPerson(t, desktop)
	guest.open(s.URL)
	guest.click("7 days a turn")
	guest.sees("Ada’s move: 7 days left")
	guest.menu("Leave")
	guest.sees("7 days left")

	day := s.newRoom(3, 3, func(s *proto.Settings) { s.Days = 1 })
	elsewhere := ada.join(s, day)
	elsewhere.do(proto.Command{Type: proto.CmdSit})
	owen := s.connect(day, client.Options{Name: "Owen"})
	owen.do(proto.Command{Type: proto.CmdSit})
	elsewhere.Close()

	onPhone := ada.visit(t, phone, s.URL)
	onPhone.until(`String([...document.querySelectorAll('#turns li a')].map(a => a.pathname)) === %s`, "/r/"+day+",/r/"+week)
	onPhone.until(`document.title.startsWith('● Your turn in 2 games')`)
	onPhone.audit("your-turn")
	onPhone.click("24 hours left")
	onPhone.sees("Next game (1 waiting)")
	onPhone.audit("slow-game")
	onPhone.has(1, ".status.mine")
	onPhone.clickEdge(0)
	onPhone.until(`location.pathname === %s`, "/r/"+week)
	onPhone.sees("Your move: 7 days left")
	onPhone.draw(4)
	s.expectMoves(day, 0)

	guest.until(`document.title.startsWith('● Your turn in 1 game')`)
	guest.has(1, "#turns li")
	guest.click("Your turn")
	guest.seesEdge(4, 0)

	owen.draw(1, 1)
	onPhone.click("Next game (1 waiting)")
	onPhone.seesEdge(1, 1)
	s.expectMoves(week, 4)
}
