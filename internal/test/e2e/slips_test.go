package e2e

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A sloppyGesture is one or two taps on a 20x20 board in a phone's frame.
type sloppyGesture struct {
	Zoom float64   // of the board beforehand
	Taps [][]point // each from where the finger lands to where it lifts
	Gap  int       // milliseconds between the taps
}

// countPicks plays gestures on a clock of its own, so that a busy machine cannot stretch them.
const countPicks = `(async gestures => {
	const {Gestures} = await appModule('board/gestures.js'), {Camera} = await appModule('board/camera.js');
	const size = {cols: 20, rows: 20}, real = {setTimeout, clearTimeout};
	const currentTarget = {setPointerCapture() {}, getBoundingClientRect: () => ({left: 0, top: 0})};
	let timer;
	Object.assign(window, {setTimeout: (fire, ms) => (timer = {fire, ms}), clearTimeout: () => { timer = null }});
	const wait = ms => { if (timer?.ms <= ms) timer.fire() };
	const counts = gestures.map(({Zoom, Taps, Gap}) => {
		let picks = 0;
		const camera = new Camera(size), {handlers} = new Gestures(size, camera, {point() {}, pick: () => picks++});
		const at = ({X, Y}) => ({currentTarget, button: 0, pointerId: 1, pointerType: 'touch', clientX: X, clientY: Y});
		camera.resize(340, 340);
		camera.zoom(Zoom);
		for (const [from, to] of Taps) {
			wait(Gap);
			handlers.onPointerDown(at(from));
			handlers.onPointerMove(at(to));
			handlers.onPointerUp(at(to));
		}
		wait(Infinity);
		timer = null;
		return picks;
	});
	Object.assign(window, real);
	return counts;
})(%s)`

func TestASloppyTapDrawsOneEdgeAndASloppyDoubleTapNone(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(25, 1))
	near := func(p point, pixels float64) point {
		length, angle := random.Float64()*pixels, random.Float64()*2*math.Pi
		return point{p.X + length*math.Cos(angle), p.Y + length*math.Sin(angle)}
	}
	var gestures []sloppyGesture
	for i := range 900 {
		first := near(point{170, 170}, 100)
		second := near(first, 40)
		g := sloppyGesture{2 + 2*random.Float64(), [][]point{{first, near(first, 11)}, {second, near(second, 11)}}, 40 + random.IntN(440)}
		switch i % 3 {
		case 0:
			g.Taps = g.Taps[:1]
		case 1:
			g.Zoom = 1
		}
		gestures = append(gestures, g)
	}
	p := visit(t, phone, startService(t).URL+"/analysis")
	for i, picks := range read[[]int](p, countPicks, gestures) {
		if want := 2 - len(gestures[i].Taps); picks != want {
			t.Fatalf("%+v drew %d edges, want %d", gestures[i], picks, want)
		}
	}
}

func TestARecoveryCodeOutlastsAReloadUntilItIsSaved(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL+"/signup")
	code := p.createAccount()
	for _, page := range []string{"/signup", "/account"} {
		p.open(s.URL + page)
		if again := p.shownSecret(); again != code {
			t.Fatalf("%s shows the code %q, want %q", page, again, code)
		}
	}
	p.click("I have saved it")
	p.do(chromedp.Reload())
	p.sees("Change password")
	p.has(0, ".secret")
	p.expect(`sessionStorage.length === 0`)
}

func TestAChatLineTypedOfflineIsShownAsPending(t *testing.T) {
	t.Parallel()
	s, link := startService(t).behindRelay()
	p := newPerson(t, desktop)
	p.tolerate(brokenLink...)
	s.duel(p, 3, 3)
	link.cut(func() {
		p.sees("Reconnecting")
		p.fill("Message", "back soon")
		p.press(kb.Enter)
		p.until(`document.querySelector('.lines').innerText === 'Not sent yet back soon'`)
	})
	p.until(`document.querySelector('.lines').innerText === 'Susan back soon'`)
}

func TestASpectatorFollowsOnAfterATakeback(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(3, 3)
	susan, owen := s.seat(code, "Susan"), s.seat(code, "Owen")
	susan.draw(0, 0)
	owen.draw(1, 5)
	susan.draw(2, 9)
	p := visit(t, desktop, s.link(code))
	p.click("Step back")
	p.sees("Move 2 of 3")
	susan.do(proto.Command{Type: proto.CmdTakeback, Game: new(1)})
	owen.do(proto.Command{Type: proto.CmdTakeback, Game: new(1)})
	p.sees("The turn was taken back")
	susan.draw(2, 10)
	owen.draw(3, 11)
	p.seesEdge(11, 1)
}

// organised starts a tournament whose organiser is an account, with entrants who have the given names.
func (s service) organised(names ...string) (organiser member, code string, entrants []*client.Client) {
	s.t.Helper()
	organiser = s.register(proto.SignUp{Handle: "Teacher"})
	settings := proto.DefaultTournament()
	settings.FirstMove, settings.Game.Cols, settings.Game.Rows = 600, 3, 3
	made, err := organiser.CreateTournament(s.t.Context(), settings)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, name := range names {
		entrants = append(entrants, client.New(s.URL, client.Options{Name: name}))
		if _, err := entrants[len(entrants)-1].JoinTournament(s.t.Context(), made.Code); err != nil {
			s.t.Fatal(err)
		}
	}
	return organiser, made.Code, entrants
}

func (m member) order(t *testing.T, code string, action proto.TournamentAction, order proto.Order) {
	t.Helper()
	if _, err := m.Organise(t.Context(), code, action, order); err != nil {
		t.Fatal(err)
	}
}

func TestAnOrganiserConfirmsWhatCannotBeUndone(t *testing.T) {
	t.Parallel()
	s := startService(t)
	organiser, code, _ := s.organised("Susan", "Owen")
	organiser.order(t, code, proto.StartTournament, proto.Order{})
	l := lesson{service: s, code: code}
	p := organiser.visit(t, phone, s.URL+"/t/"+code)
	p.until(`document.querySelector('.standings button').click() ?? true`)
	p.choose("Result against", "won")
	p.audit("result-chosen")
	p.click("Set result")
	p.sees("End this game now?")
	if game := l.now().Games[0]; game.Status != proto.Playing {
		t.Fatalf("the game ended before that was confirmed: %+v", game)
	}
	p.until(`(button => !button.disabled && (button.click() ?? true))(document.querySelector('dialog .danger'))`)
	testkit.Eventually(t, "the result", func() bool { return l.now().Games[0].Corrected })

	p.open(s.URL + "/t/new")
	p.click("A class")
	p.click("More")
	p.click("Rated")
	p.sees("Show real handles?")
	p.click("Make it rated")
	const rated = `[...document.querySelectorAll('.switch')].find(e => e.innerText.includes('Rated')).control.checked`
	p.has(0, "dialog")
	p.until(rated)
	p.click("Rated, for players")
	p.until("!" + rated)
	p.click("Create tournament")
	p.sees("Nobody has joined yet")
	if l.code = read[string](p, `location.pathname.slice(-8)`); !l.now().GeneratedNames {
		t.Error("turning Rated on and off lost the made-up names")
	}
}

// hurryWall makes the wall turn its pages when the test says so.
const hurryWall = `{
	const every = setInterval;
	window.setInterval = (tick, ms) => ms === 10000 ? (window.turnPage = tick, 0) : every(tick, ms);
}`

func TestTheWallPagesThroughEveryEntrantAndGame(t *testing.T) {
	t.Parallel()
	s := startService(t, "--rate-limits=false")
	var names []string
	for i := range 70 {
		names = append(names, fmt.Sprintf("%s %02d", "Maximiliana Featherstonehaugh"[:5+i%25], i))
	}
	organiser, code, _ := s.organised(names...)
	organiser.order(t, code, proto.StartTournament, proto.Order{})
	l := lesson{service: s, code: code}
	testkit.Eventually(t, "the round", func() bool { return len(l.now().Games) == 35 })
	over := l.now().Games[34]
	organiser.order(t, code, proto.CorrectResult, proto.Order{Room: over.Room, Winners: over.Players[:1]})

	wall := newPerson(t, projectors[0])
	wall.beforeEachPage(hurryWall)
	wall.open(s.URL + "/t/" + code + "/wall")
	wall.until(`(() => {
		window.seen ??= {lines: new Set(), boards: new Set()};
		if (document.querySelectorAll('.wall-boards .thumbnail').length < 9) return false;
		for (const part in seen) document.querySelectorAll('.wall-' + part + ' bdi').forEach(e => seen[part].add(e.textContent));
		return seen.lines.size === 70 && seen.boards.size === 70 || turnPage();
	})()`)
	wall.until(`[...document.querySelectorAll('.whole-name')].every(e =>
		e.firstChild.offsetHeight <= e.clientHeight && e.firstChild.scrollWidth <= e.clientWidth)`)
	wall.saveScreenshots("wall-long-names")
}
