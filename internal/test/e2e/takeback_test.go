package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestATakebackAmongPeopleNeedsConsent(t *testing.T) {
	t.Parallel()
	s, susan := startService(t), newPerson(t, phone)
	owen := s.duel(susan, 3, 3, timed)
	spectator := visit(t, desktop, s.link(susan.code()))
	susan.draw(0)
	owen.draw(1, 5)
	susan.seesEdge(5, 1)
	susan.expect(`!document.body.innerText.includes('Hint')`)

	susan.click("Ask to take back")
	spectator.sees("Susan asks to take back their last turn")
	owen.do(proto.Command{Type: proto.CmdTakeback, Game: new(1), Cancel: true})
	susan.sees("There is no takeback")
	susan.has(2, "[data-seat]")

	owen.do(proto.Command{Type: proto.CmdTakeback, Game: new(1)})
	susan.sees("Owen asks to take back their last turn")
	susan.audit("takeback")
	susan.click("Allow")
	susan.sees("Owen’s turn")
	spectator.has(1, "[data-seat]")
	spectator.sees("The turn was taken back")

	owen.draw(1, 7)
	susan.draw(5)
	s.expectMoves(susan.code(), 0, 7, 5)
	spectator.seesRoom(s.room(susan.code()))
}

func TestAgainstBotsHelpComesAtOnceAndAWinLeadsUpTheLadder(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL)
	rank := proto.Rank(proto.Classic)
	p.has(12, ".levels button")
	p.expect(`document.querySelector('.suited').innerText.startsWith('Level %s ')`, rank)

	p.open(s.link(s.newRoom(3, 1, openChain, seats(proto.Open, proto.Classic))))
	p.takeSeat("Susan")
	p.draw(7)
	p.draw(8)
	p.click("Take back")
	p.has(1, "[data-seat]") // the whole turn, and not the move that came with the position
	p.click("Hint")
	p.has(1, `[data-hint="7"]`)
	p.hears("Hint: draw 1 0 to 1 1")
	p.audit("hint")
	p.draw(7)
	p.has(0, "[data-hint]")
	p.draw(8)
	p.draw(9)
	p.sees("A hint was used")
	p.sees("There was 1 takeback")
	p.audit("beat-a-bot")

	beaten := p.code()
	p.click("Try level")
	p.until(`!location.pathname.includes(%s)`, beaten)
	if room := s.room(p.code()); proto.Rank(room.Seats[1].Bot) != rank+1 || room.Cols != 3 || room.Rows != 1 {
		t.Errorf("the next game is %+v", room)
	}
	p.click("Doublecross")
	p.sees("A hint was used") // so the win does not raise the suited level
	p.expect(`document.querySelector('.suited').innerText.startsWith('Level %s ')`, rank)
}
