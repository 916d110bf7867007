package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

const leavingQuestion = "You are in the middle of a game"

// step goes back or forward in the tab's history.
func (p *tab) step(by int) {
	p.t.Helper()
	p.expect(`setTimeout(() => history.go(%s))`, by)
}

func TestBackAndForwardAskBeforeLeavingAGameWithAClock(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	owen := s.duel(p, 3, 3, timed)
	code := p.code()
	p.draw(0)
	owen.draw(1, 1)

	// The game was opened by its link, so Back leads off the site.
	p.stays.Store(true)
	p.step(-1)
	testkit.Eventually(t, "the browser to ask", func() bool { return p.asked.Load() == 1 })
	p.draw(2)

	p.click("Doublecross")
	p.click("Leave it")
	p.sees("Play now")
	p.step(-1)
	p.seesEdge(2, 0)
	for ply, by := range []int{1, -1} {
		p.step(by)
		p.sees(leavingQuestion)
		owen.draw(3+2*ply, 20+ply)
		p.seesEdge(20+ply, 1) // The game goes on behind the question.
		p.click("Cancel")
		p.until(`location.pathname === %s`, "/r/"+code)
		p.draw(4 + ply)
	}
	p.step(-1)
	p.click("Leave it")
	p.sees("Play now")
	p.expect(`location.pathname === '/'`)

	p.step(1)
	p.seesEdge(2, 0)
	p.step(-1)
	p.sees(leavingQuestion)
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.has(1, ".result")
	p.has(0, "dialog")
	p.until(`location.pathname === %s`, "/r/"+code)
	p.open(s.URL + "/tv")
	if p.asked.Load() != 1 {
		t.Error("the browser asked about a game that was over")
	}
}

func TestATimedGameWithNobodyElseIsNotLostByLeaving(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	code := s.newRoom(3, 3, timed, seats(proto.Open, proto.Easy))
	p.open(s.link(code))
	p.takeSeat("Susan")
	p.draw(0)
	p.has(2, ".paper [data-seat]")
	p.click("Doublecross")
	p.sees("if you stay away, you lose the game")
	p.click("Leave it")
	p.sees("Your game with Easy is on")
	p.do(chromedp.Reload())
	p.sees("You lose it in")

	p.click("Set up a game")
	p.click("Create room")
	p.sees(leavingQuestion)
	p.click("Cancel")
	p.stopsSeeing(leavingQuestion)
	p.click("Create room") // The form is still there.
	p.click("Leave it")
	p.until(`location.pathname.startsWith('/r/') && !location.pathname.endsWith(%s)`, code)

	// On a slow link a tap can come before the player's own socket has said anything.
	p.beforeEachPage(`WebSocket.prototype.send = () => {}`)
	s.seat(s.newRoom(3, 3, public), "Ada")
	p.open(s.URL)
	for _, step := range []string{"Play now", "Ada"} {
		p.click(step)
		p.sees(leavingQuestion)
		p.click("Cancel")
		p.stopsSeeing(leavingQuestion)
	}
	p.open(s.URL + "/signin")
	p.fill("Handle", "Susan")
	p.fill("Password", "a long enough password")
	p.press(kb.Enter)
	p.sees(leavingQuestion)
	p.open(s.URL + "/card#ABCD")
	p.sees(leavingQuestion)
}

func TestChoosingALanguageIsNotLeavingAGame(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	s.duel(p, 3, 3, timed)
	p.stays.Store(true)
	p.menu("Settings")
	p.choose("Language", "de")
	p.click("Save")
	p.sees("Du bist dran")
}
