package e2e

import (
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// point is a place in the window, in pixels.
type point struct{ X, Y float64 }

// findControl finds an enabled control by the name that a person would know it by: its label, or
// failing that its text. The topmost dialog hides the rest of the page.
const findControl = `(name => {
	const root = document.activeElement.closest('dialog[open]') ?? document.querySelector('dialog[open]') ?? document;
	const all = [...root.querySelectorAll('a, button, input, select, summary, textarea')].filter(e => e.checkVisibility() && !e.disabled);
	const nameOf = e => (e.ariaLabel ?? e.labels?.[0]?.querySelector('span')?.innerText ?? e.innerText).trim();
	return all.find(e => nameOf(e) === name) ?? all.find(e => nameOf(e).includes(name));
})(%s)`

// locate scrolls to a control, and returns its middle once it is still and nothing covers it.
func (p *tab) locate(name string) (at point) {
	p.t.Helper()
	testkit.Eventually(p.t, fmt.Sprintf("a control named %q", name), func() bool {
		var err error
		at, err = evaluate[point](p, `(async control => {
			control.scrollIntoView({block: 'nearest'});
			const {x, y, width, height} = control.getBoundingClientRect();
			await new Promise(requestAnimationFrame);
			const at = {X: x + width / 2, Y: y + height / 2};
			const still = Math.abs(control.getBoundingClientRect().y - y) < 2;
			window.located = control;
			return still && control.contains(document.elementFromPoint(at.X, at.Y)) ? at : null;
		})(`+findControl+`)`, name)
		return err == nil
	})
	return at
}

// catchMiss swallows the next press and click unless it reaches the located control. A page that is still
// loading may move between the look and the click.
const catchMiss = `(window.awaitedClick = new AbortController(), ['pointerdown', 'mousedown', 'click'].forEach(type => addEventListener(type, event => {
	if (located.contains(event.target)) {
		if (type === 'click') awaitedClick.abort();
	} else {
		event.preventDefault();
		event.stopImmediatePropagation();
	}
}, {capture: true, signal: awaitedClick.signal})), true)`

// click clicks a control. It uses the mouse on a phone too, where a slow machine could turn a tap into a long press.
func (p *tab) click(name string) {
	p.t.Helper()
	testkit.Eventually(p.t, fmt.Sprintf("a click on %q", name), func() bool {
		at := p.locate(name)
		p.expect(catchMiss)
		p.do(chromedp.MouseClickXY(at.X, at.Y))
		missed, err := evaluate[bool](p, `!awaitedClick.signal.aborted && (awaitedClick.abort(), true)`)
		return err != nil || !missed // an error means that the click led to another page
	})
}

func (p *tab) clickAt(at point) {
	p.t.Helper()
	p.drag(at)
}

// drag presses the mouse button or a finger at the first point, and lets go at the last.
func (p *tab) drag(path ...point) {
	p.t.Helper()
	if p.device.touch {
		p.touch(input.DispatchTouchEventTypeTouchStart, path[0])
		for _, at := range path[1:] {
			p.touch(input.DispatchTouchEventTypeTouchMove, at)
		}
		p.lift()
		return
	}
	first, last := path[0], path[len(path)-1]
	p.do(chromedp.MouseEvent(chromedp.MousePressed, first.X, first.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, at := range path[1:] {
		p.do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y, chromedp.ButtonLeft))
	}
	p.do(chromedp.MouseEvent(chromedp.MouseReleased, last.X, last.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// lift ends a stroke, after a rest. A finger that lifts while moving makes a fling, and Chromium
// spends the next tap on stopping that.
func (p *tab) lift() {
	p.t.Helper()
	time.Sleep(150 * time.Millisecond)
	p.touch(input.DispatchTouchEventTypeTouchEnd)
}

func (p *tab) touch(kind input.DispatchTouchEventType, fingers ...point) {
	p.t.Helper()
	points := []*input.TouchPoint{}
	for id, at := range fingers {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(id))})
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (p *tab) hover(at point) {
	p.t.Helper()
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y))
}

// press sends a key for each rune. Package kb names the special ones.
func (p *tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// fill replaces a field's text.
func (p *tab) fill(name, text string) {
	p.t.Helper()
	p.click(name)
	p.until(`document.activeElement === `+findControl, name)
	p.expect(`document.activeElement.select() ?? true`)
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// choose picks an option by its value. A select's pop-up is not part of the page, so it takes no events.
func (p *tab) choose(name, value string) {
	p.t.Helper()
	p.until(`Object.assign(`+findControl+`, {value: %s}).dispatchEvent(new Event('change', {bubbles: true}))`, name, value)
}

// playBot starts a game from the home page against a level other than the one on offer.
func (p *tab) playBot(level string) {
	p.t.Helper()
	p.click("Other levels")
	p.click(level)
}

func (p *tab) menu(item string) {
	p.t.Helper()
	// A menu that was opened while the page loaded closes once it has.
	testkit.Eventually(p.t, fmt.Sprintf("a menu with %q", item), func() bool {
		if read[bool](p, `!document.querySelector('dialog.menu[open]')`) {
			p.click("Menu")
		}
		return read[bool](p, `Boolean(document.querySelector('dialog.menu[open]') && `+findControl+`)`, item)
	})
	p.click(item)
	p.has(0, "dialog.menu")
}

// boardPoint returns the place of a point of the board, given in boxes from its first dot.
func (p *tab) boardPoint(x, y float64) point {
	p.t.Helper()
	p.until(`document.querySelector('.paper').clientWidth > 0`)
	return read[point](p, `(({x, y}) => ({X: x, Y: y}))(
		new DOMPoint(100 * %s, 100 * %s).matrixTransform(document.querySelector('.paper .drawing').getScreenCTM()))`, x, y)
}

// clickEdge clicks or taps the middle of an edge's element.
func (p *tab) clickEdge(edge int) {
	p.t.Helper()
	p.until(`document.querySelector('.paper').clientWidth > 0`)
	p.clickAt(read[point](p, `(edge => {
		edge.scrollIntoView({block: 'nearest'});
		const {x, y, width, height} = edge.getBoundingClientRect();
		return {X: x + width / 2, Y: y + height / 2};
	})(document.querySelector('.paper [data-edge="%s"]'))`, edge))
}

// seesEdge waits until the board shows an edge as drawn by a seat.
func (p *tab) seesEdge(edge, seat int) {
	p.t.Helper()
	// A large board has paths in place of an element for each edge.
	p.until(`((edge, seat) => {
		const drawing = document.querySelector('.paper .drawing'), {width, height} = drawing.viewBox.baseVal;
		if (!drawing.closest('.large')) return drawing.querySelector('[data-edge="' + edge + '"][data-seat="' + seat + '"]');
		const cols = width / 100 - 1, down = edge - cols * height / 100;
		const [x, y] = down < 0 ? [edge - cols * Math.floor(edge / cols) + 0.5, Math.floor(edge / cols)]
			: [down - (cols + 1) * Math.floor(down / (cols + 1)), Math.floor(down / (cols + 1)) + 0.5];
		return [...drawing.querySelectorAll('.edge.seat-' + seat)].some(path => path.isPointInStroke(new DOMPoint(100 * x, 100 * y)));
	})(%s, %s)`, edge, seat)
}

// draw waits for the person's turn, clicks an edge, and waits for the server to confirm it.
func (p *tab) draw(edge int) {
	p.t.Helper()
	p.has(1, ".status.mine")
	p.clickEdge(edge)
	p.has(1, fmt.Sprintf(`.paper [data-edge="%d"][data-seat]`, edge))
}

// doubleClick clicks a control twice, as one gesture of the mouse.
func (p *tab) doubleClick(name string) {
	p.t.Helper()
	at := p.locate(name)
	for count := 1; count <= 2; count++ {
		p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(count)))
	}
}
