package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/proto"
)

// shortPhone has the room that a browser's own bars leave.
var shortPhone = device{"short phone", 360, 560, true}

func TestAGameBeginsInViewAndChatBelowItIsShown(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(5, 5)
	p := newPerson(t, shortPhone)
	p.beforeEachPage(`window.peeks = new Set();
		new MutationObserver(() => document.querySelectorAll('.peek').forEach(e => peeks.add(e.textContent)))
			.observe(document, {subtree: true, childList: true, characterData: true})`)
	p.open(s.link(code))
	p.takeSeat("Susan")
	p.locate("Send")
	p.expect(`scrollY > 0`)
	owen := s.seat(code, "Owen")
	p.has(1, ".paper")
	p.expect(`scrollY === 0`)

	owen.do(proto.Command{Type: proto.CmdChat, Text: "Good luck!"})
	p.until(`peeks.has('Owen Good luck!')`)
	p.locate("Send")
	owen.do(proto.Command{Type: proto.CmdChat, Text: "And have fun."})
	p.has(2, ".lines p")
	p.has(0, ".peek")
	p.expect(`peeks.size === 1`)
}

func TestALineOfChatOutlastsTheStartOfAGame(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(2, 2)
	p := visit(t, phone, s.link(code))
	p.takeSeat("Susan")
	p.fill("Message", "may the")
	s.seat(code, "Owen")
	p.hears("Game 1 has begun")
	p.press(" best one win" + kb.Enter) // on the board, a space draws an edge
	p.sees("Susan may the best one win")
	s.expectMoves(code)
}

func TestOnAWatchedBoardTwoFingersZoomAndOneScrollsThePage(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(10, 10)
	s.seat(code, "Susan")
	s.seat(code, "Owen")
	p := visit(t, shortPhone, s.link(code))
	p.has(1, ".zoom")
	y := p.boardPoint(5, 5).Y
	p.touch(input.DispatchTouchEventTypeTouchStart, point{140, y}, point{220, y})
	p.touch(input.DispatchTouchEventTypeTouchMove, point{100, y}, point{260, y})
	p.lift()
	p.has(1, ".zoomed")
	p.click("Show the whole board")
	p.has(0, ".zoomed")
	p.expect(`scrollTo(0, 0) ?? true`)
	p.drag(p.boardPoint(5, 8), p.boardPoint(5, 6), p.boardPoint(5, 4), p.boardPoint(5, 2))
	p.until(`scrollY > 0`)
}
