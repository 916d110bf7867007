package e2e

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// strokes sends the board one finger's strokes with no time between them, however busy the machine is.
func (p *tab) strokes(strokes ...[]point) {
	p.t.Helper()
	p.expect(`%s.every(path => {
		const send = (type, {X, Y}) => document.querySelector('.frame').dispatchEvent(
			new PointerEvent(type, {pointerId: 1, pointerType: 'touch', clientX: X, clientY: Y, bubbles: true}));
		send('pointerdown', path[0]);
		path.slice(1).forEach(at => send('pointermove', at));
		return send('pointerup', path.at(-1));
	})`, strokes)
}

// outwaitDoubleTap returns once any tap so far has had its effect: timers fire in order.
func (p *tab) outwaitDoubleTap() {
	p.t.Helper()
	read[bool](p, `new Promise(done => setTimeout(done, 600, true))`)
}

func TestNoGestureThatMightMoveTheViewMakesAMove(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	s.duel(p, 20, 20)
	middle := p.boardPoint(10.5, 10.1)
	p.strokes([]point{middle}, []point{middle}) // the first tap zooms in, and the second is no move
	p.has(1, ".zoomed")
	p.outwaitDoubleTap()
	p.strokes([]point{middle}, []point{{middle.X + 6, middle.Y - 4}})
	p.outwaitDoubleTap()

	// Drags of every length, from anywhere. Each is made forwards, backwards, and there and back.
	random := rand.New(rand.NewPCG(13, 1))
	var drags [][]point
	for i := range 150 {
		length, angle := 13+random.Float64()*100, float64(i%4)*math.Pi/2+random.NormFloat64()/5
		from := point{middle.X - 40 + random.Float64()*80, middle.Y - 40 + random.Float64()*80}
		to := point{from.X + length*math.Cos(angle), from.Y + length*math.Sin(angle)}
		drags = append(drags, []point{from, to}, []point{to, from}, []point{from, to, from})
	}
	p.strokes(drags...)
	p.drag(p.boardPoint(10, 10), p.boardPoint(10.5, 10), p.boardPoint(11, 10))
	p.outwaitDoubleTap()

	p.clickAt(p.boardPoint(11.5, 10.1))
	p.seesEdge(10*20+11, 0)
	s.expectMoves(p.code(), 10*20+11)
}

func TestAShortSwipeOverASmallBoardMakesNoMove(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	s.duel(p, 3, 3)
	p.strokes(
		[]point{p.boardPoint(1.5, 0.85), p.boardPoint(1.5, 1.15)},
		[]point{p.boardPoint(1, 1.3), p.boardPoint(1, 1.7)},
		[]point{p.boardPoint(1.5, 1), p.boardPoint(1.5, 3), p.boardPoint(1.5, 1)},
		[]point{p.boardPoint(1, 0), p.boardPoint(1, 3), p.boardPoint(1, 1)},
	)
	p.draw(0)
	s.expectMoves(p.code(), 0)
}

func TestTheCursorFollowsEveryBorder(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	s.duel(p, 3, 3)
	p.tabTo(".frame")
	p.press("l")
	for _, step := range []struct {
		key   string
		times int
		edge  int
	}{
		{kb.ArrowRight, 4, 2}, {kb.ArrowRight, 3, 15}, // along the top, and no further
		{kb.ArrowDown, 2, 19}, {kb.ArrowDown, 2, 23}, {kb.ArrowDown, 3, 11}, // down the right
		{kb.ArrowLeft, 2, 10}, {kb.ArrowLeft, 2, 9}, {kb.ArrowLeft, 3, 20}, // along the bottom
		{kb.ArrowUp, 2, 16}, {kb.ArrowUp, 2, 12},
	} {
		p.press(strings.Repeat(step.key, step.times))
		p.has(1, fmt.Sprintf(`[data-cursor="%d"]`, step.edge))
	}
}

func TestASwipeOverABoardThatIsCutOffScrollsThePage(t *testing.T) {
	t.Parallel()
	p := visit(t, device{"short phone", 360, 400, true}, startService(t).URL+"/analysis#size=3x3")
	p.has(1, ".frame.cut-off")
	p.drag(p.boardPoint(1, 1), p.boardPoint(1, 0.5), p.boardPoint(1, 0.2), p.boardPoint(1, 0))
	p.until(`scrollY > 0`)
	p.has(0, ".paper [data-seat]")
}

func TestRewindingMovesTheTurnButNotTheButtons(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(3, 3)
	susan, owen := s.seat(code, "Susan"), s.seat(code, "Owen")
	susan.draw(0, 0)
	owen.draw(1, 5)
	susan.draw(2, 9)
	p := visit(t, desktop, s.link(code))
	for _, d := range []device{desktop, phone} {
		p.use(d)
		p.has(1, `.player.seat-1[aria-current="true"]`)
		back := p.locate("Step back")
		p.clickAt(back)
		p.sees("Move 2 of 3")
		p.has(1, `.player.seat-0[aria-current="true"]`)
		if now := p.locate("Step back"); now != back {
			t.Errorf("on a %s, Step back moved from %v to %v", d.name, back, now)
		}
		p.clickAt(back)
		p.sees("Move 1 of 3")
		p.click("Back to live")
	}
}
