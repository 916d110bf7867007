package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

func (s service) expectMoves(code string, want ...int) {
	s.t.Helper()
	if got := s.room(code).Moves; !slices.Equal(got, want) {
		s.t.Fatalf("the server holds moves %v, want %v", got, want)
	}
}

func TestThePointerPreviewsTheNearestEdge(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	owen := s.duel(p, 3, 2)
	for _, c := range []struct {
		x, y float64
		edge int
	}{{1.5, 0.7, 4}, {0.7, 0.5, 10}, {1.5, 1.3, 4}, {1.3, 0.5, 10}, {2.5, -0.3, 2}, {3.3, 1.5, 16}, {0.4, 2.2, 6}} {
		p.hover(p.boardPoint(c.x, c.y))
		p.has(1, fmt.Sprintf(`[data-preview="%d"]`, c.edge))
	}
	p.clickAt(p.boardPoint(1.5, 0.7))
	p.seesEdge(4, 0)
	owen.draw(1, 0)
	p.sees("Your turn")
	p.hover(p.boardPoint(0.7, 0.5))
	p.has(1, "[data-preview]")
	p.hover(p.boardPoint(1.5, 0.8))
	p.has(0, "[data-preview]")

	// The board fills the window, whichever way that is tighter.
	for _, d := range []device{phone, {"wide", 1900, 700, false}, tablet} {
		p.use(d)
		p.until(`(({left, right, bottom, width, height}) =>
			left >= 0 && right <= innerWidth && bottom <= innerHeight && Math.max(width / innerWidth, height / innerHeight) > 0.85
		)(document.querySelector('.paper').getBoundingClientRect())`)
	}
}

func TestAFingerTapsDragsAndConfirms(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	owen := s.duel(p, 3, 3)
	p.clickAt(p.boardPoint(0.5, 0.2))
	owen.draw(1, 11)
	p.sees("Your turn")
	p.drag(p.boardPoint(1, 1), p.boardPoint(1.5, 1.5), p.boardPoint(2, 2)) // a diagonal draws nothing
	p.drag(p.boardPoint(2.1, 2.1), p.boardPoint(2.1, 1.5), p.boardPoint(1.9, 1.1))
	owen.draw(3, 10)

	p.menu("Settings")
	p.click("Confirm touch moves")
	p.click("Close")
	p.sees("Your turn")
	p.clickEdge(1)
	p.sees("Tap it again")
	p.clickEdge(2)
	p.has(1, `[data-preview="2"]`)
	p.draw(2)
	s.expectMoves(p.code(), 0, 11, 18, 10, 2)
}

func TestAWholeGameByKeyboard(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(2, 1)
	p := visit(t, desktop, s.link(code))
	p.sees("Take a seat")
	p.tabTo(`input[name="name"]`)
	p.press("Susan" + kb.Enter)
	p.stopsSeeing("Take a seat")
	owen := s.seat(code, "Owen")
	p.hears("Game 1 has begun. Your turn")

	p.tabTo(".frame")
	p.press(kb.ArrowDown)
	p.hears("0 0 to 1 0, free, beside a box with 0 of 4 sides")
	p.press(kb.Enter)
	owen.draw(1, 4)
	p.hears("Owen drew 0 0 to 0 1. Your turn")
	p.press(kb.ArrowRight + kb.ArrowRight + " ")
	owen.draw(3, 2)
	p.hears("Owen drew 0 1 to 1 1")
	p.press(kb.ArrowLeft + kb.Enter)
	p.hears("Susan drew 1 0 to 1 1 and took 1 box. Score: Susan")
	p.sees("Go again")

	p.keyControl("Type a move")
	p.has(1, "#typed-move:focus")
	for _, refused := range [][2]string{
		{"2 1", "four numbers"}, {"0 0 1 1", "neighbouring dots"},
		{"1 0 0 0", "already drawn"}, {"-1 1 2 1", "neighbouring dots"}, {"1.5 1 2 1", "four numbers"},
	} {
		p.press(refused[0] + kb.Enter)
		p.sees(refused[1])
		p.press(strings.Repeat(kb.Backspace, len(refused[0])))
	}
	p.press("(2,1) - (1,1)" + kb.Enter)
	owen.draw(6, 6)
	p.hears("Tie between Susan and Owen")
	s.expectMoves(code, 0, 4, 1, 2, 5, 3, 6)
}

// tabTo presses Tab until an element has the focus.
func (p *tab) tabTo(selector string) {
	p.t.Helper()
	for range 20 {
		if read[bool](p, `document.activeElement.matches(%s)`, selector) {
			return
		}
		p.press(kb.Tab)
	}
	p.t.Fatalf("Tab never reaches %s", selector)
}

func TestTheLargestBoardZoomsAndPans(t *testing.T) {
	t.Parallel()
	const paperWidth = `document.querySelector('.paper').getBoundingClientRect().width`
	size := game.Size{Cols: 50, Rows: 50}
	s, p := startService(t), newPerson(t, phone)
	owen := s.duel(p, size.Cols, size.Rows)
	p.expect(`document.querySelectorAll('.drawing *').length < 200`) // or each move would be slow

	// Boxes this small are no target for a finger: the first tap only zooms in.
	middle := p.boardPoint(25.5, 25)
	p.clickAt(middle)
	p.until(paperWidth + ` > 2000`)
	p.outwaitDoubleTap()
	before := p.boardPoint(25.5, 25.5)
	p.drag(before, point{before.X - 40, before.Y}, point{before.X - 90, before.Y + 30})
	testkit.Eventually(t, "the board to follow the finger", func() bool { return p.boardPoint(25.5, 25.5).X < before.X-85 })
	p.clickAt(p.boardPoint(26.5, 25.1))
	p.seesEdge(25*50+26, 0)

	p.touch(input.DispatchTouchEventTypeTouchStart, point{60, middle.Y}, point{300, middle.Y})
	p.touch(input.DispatchTouchEventTypeTouchMove, point{130, middle.Y}, point{230, middle.Y})
	p.lift()
	p.until(paperWidth + ` < 1200`)
	p.click("Show the whole board")
	p.until(paperWidth + ` < 360`)

	owen.draw(1, 0)
	p.use(desktop)
	p.until(paperWidth + ` > 600`)
	corner := p.boardPoint(49.5, 49.5)
	p.do(chromedp.MouseEvent(chromedp.MouseWheel, corner.X, corner.Y, func(wheel *input.DispatchMouseEventParams) { wheel.DeltaX, wheel.DeltaY = 1, -400 }))
	p.until(paperWidth + ` > 1500`)
	p.clickAt(p.boardPoint(49.9, 49.5))
	p.seesEdge(size.Edges()-1, 0)
	s.expectMoves(p.code(), 25*50+26, 0, size.Edges()-1)
}

func TestATallThinBoardHasRoomToZoom(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	s.duel(p, 2, 50)
	for range 4 {
		p.click("Zoom in")
	}
	p.until(`(([frame, paper]) => paper > 200 && paper <= frame)(
		[...document.querySelectorAll('.frame, .paper')].map(e => e.getBoundingClientRect().width))`)
}
