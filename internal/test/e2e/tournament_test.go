package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

var projectors = []device{{"1024x768", 1024, 768, false}, {"1920x1080", 1920, 1080, false}}

// lesson is a tournament whose pupils are a few tabs and many remote players, each known by their id.
type lesson struct {
	service
	code    string
	tabs    map[string]*tab
	remotes map[string]*client.Client
}

func (l *lesson) now() proto.Tournament {
	l.t.Helper()
	now, err := client.New(l.URL, client.Options{}).Tournament(l.t.Context(), l.code)
	if err != nil {
		l.t.Fatal(err)
	}
	return now
}

// enrol has a tab on the tournament's page join it.
func (l *lesson) enrol(p *tab) {
	l.t.Helper()
	p.click("Join")
	p.sees("You are in")
	l.tabs[l.now().Standings[len(l.tabs)].Player] = p
}

// begin waits for a round, and for each tab to be led to its board. It plays the start of every game, and
// returns a function that ends them.
func (l *lesson) begin(round int) (finish func()) {
	l.t.Helper()
	var games []proto.Pairing
	testkit.Eventually(l.t, "the round", func() bool { now := l.now(); games = now.Games; return now.Round == round })
	var endings []func()
	for _, g := range games {
		var seats [2]remote
		for seat, id := range g.Players {
			if p := l.tabs[id]; p != nil {
				p.until(`location.pathname.endsWith(%s)`, g.Room)
				p.draw(seat)
			} else {
				seats[seat] = l.connect(g.Room, client.Options{Token: l.remotes[id].Token()})
				seats[seat].draw(seat, seat)
			}
		}
		if at := slices.IndexFunc(seats[:], func(r remote) bool { return r.Conn != nil }); at >= 0 {
			endings = append(endings, func() { seats[at].do(proto.Command{Type: proto.CmdResign, Game: new(1)}) })
		} else {
			endings = append(endings, l.tabs[g.Players[1]].resign)
		}
	}
	return func() {
		for _, end := range endings {
			end()
		}
	}
}

func (p *tab) resign() {
	p.t.Helper()
	p.click("Resign")
	p.has(1, "dialog[open]")
	p.click("Resign")
}

const wallFaults = `[...document.querySelectorAll('.wall :is(h1, bdi, b, figure, img, strong)')].flatMap(e => {
	const box = e.getBoundingClientRect(), size = parseFloat(getComputedStyle(e).fontSize);
	if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight + 1) return e.outerHTML + ' is off the screen';
	return e.closest('.wall-lines') && size < innerHeight / 40 ? e.outerHTML + ' has type of ' + size + ' px' : [];
}).slice(0, 3)`

// auditWall checks that on each projector everything is on the screen, and no name is too small.
func (p *tab) auditWall(screen string) {
	p.t.Helper()
	for _, d := range projectors {
		p.use(d)
		p.until(`innerWidth === %s`, d.width)
		for _, fault := range read[[]string](p, wallFaults) {
			p.t.Errorf("%s at %s: %s", screen, d.name, fault)
		}
		if folder := os.Getenv("E2E_SCREENSHOTS"); folder != "" {
			picture := call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{}).Data
			if err := os.WriteFile(filepath.Join(folder, screen+"-"+d.name+".png"), picture, 0o600); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

func TestAClassGoesFromAnEmptyServerToThePodium(t *testing.T) {
	t.Parallel()
	l := &lesson{service: startService(t), tabs: map[string]*tab{}, remotes: map[string]*client.Client{}}
	teacher := visit(t, phone, l.URL+"/t")
	teacher.click("New tournament")
	teacher.click("A class")
	teacher.fill("Name", "Year 5")
	teacher.fill("Rounds", "2")
	teacher.click("More")
	// Nothing runs out on a slow machine.
	teacher.fill("Seconds between games", "600")
	teacher.fill("Seconds for a first move", "600")
	teacher.click("dots)")
	teacher.fill("Seconds each", "900")
	teacher.audit("tournament-form")
	teacher.click("Create tournament")
	teacher.sees("Nobody has joined yet")
	l.code = read[string](teacher, `location.pathname.slice(-8)`)
	address := l.URL + "/t/" + l.code

	wall := newPerson(t, projectors[0])
	wall.beforeEachPage(`window.sockets = 0; WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++ } }`)
	wall.open(address + "/wall")
	wall.sees(l.code[:4] + "-" + l.code[4:])

	typist := visit(t, phone, l.URL)
	typist.fill("code or link", strings.ToLower(l.code))
	typist.press(kb.Enter)
	typist.sees("You will get a made-up name")
	l.enrol(typist)
	reader, unlucky := visit(t, phone, address), visit(t, phone, address)
	l.enrol(reader)
	l.enrol(unlucky)
	for range 25 {
		pupil := client.New(l.URL, client.Options{})
		if _, err := pupil.JoinTournament(t.Context(), l.code); err != nil {
			t.Fatal(err)
		}
		l.remotes[pupil.Player()] = pupil
	}
	wall.has(28, ".wall-lines li")
	wall.auditWall("wall-waiting")
	teacher.click("Start")

	finish := l.begin(1)
	wall.has(9, ".wall-boards .newest.seat-1")
	teacher.click("Pause")
	typist.sees("paused")
	wall.sees("Paused")
	teacher.click("Resume")
	typist.open(read[string](typist, `location.href`))
	typist.has(2, ".paper [data-seat]")
	typist.sees("Standings")
	typist.saveScreenshots("tournament-game")
	finish()

	// One pupil is led back to the standings, one strays to the home page, and one loses their tablet.
	typist.sees("Next round in")
	reader.until(`location.pathname.includes('/t/')`)
	reader.click("Doublecross")
	l.moveToAnotherDevice(teacher, unlucky)
	typist.saveScreenshots("tournament-between-rounds")

	// A tablet sleeps through the start of the round, which breaks its sockets.
	typist.tolerate("WebSocket connection")
	call(typist, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "frozen"})
	teacher.click("Next round now")
	wall.sees("Round 2 of 2")
	call(typist, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "active"})
	call(typist, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})

	finish = l.begin(2)
	wall.has(9, ".wall-boards .newest.seat-1")
	wall.auditWall("wall-playing")
	wall.audit("wall")
	teacher.has(4, ".mini-boards .thumbnail")
	teacher.audit("tournament-organiser")
	finish()

	wall.has(3, ".podium li")
	typist.sees("The tournament is over")
	testkit.Eventually(t, "the wall to show the final standings", func() bool {
		var names []string
		for _, line := range l.now().Standings {
			names = append(names, line.Name)
		}
		shown := read[[]string](wall, `[...document.querySelectorAll('.podium bdi, .wall-lines bdi')].map(e => e.textContent)`)
		return slices.Equal(shown, append(names[:3:3], names...))
	})
	wall.auditWall("wall-podium")
	wall.expect(`sockets === 1`)
	typist.saveScreenshots("tournament-finished")
	teacher.open(l.URL + "/t")
	teacher.sees("28 players")
	teacher.audit("tournament-list")
}

// moveToAnotherDevice has the organiser rename a pupil, and give their place to a new tab.
func (l *lesson) moveToAnotherDevice(teacher, old *tab) {
	l.t.Helper()
	standings := l.now().Standings
	line := standings[slices.IndexFunc(standings, func(s proto.Standing) bool { return l.tabs[s.Player] == old })]
	teacher.click(line.Name)
	teacher.fill("Name", "<b>Zoë</b>")
	teacher.click("Rename")
	teacher.has(1, ".entrant-games select")
	teacher.audit("tournament-player")
	teacher.click("Move to another device")
	teacher.has(1, "dialog .invite")
	teacher.audit("tournament-pass")
	spare := visit(l.t, phone, read[string](teacher, `document.querySelector('dialog .invite input').value`))
	teacher.press(kb.Escape)
	spare.sees("You are <b>Zoë</b>")
	spare.sees(fmt.Sprint("Place ", line.Rank))
	old.sees("Join in")
	delete(l.tabs, line.Player)
	l.tabs[l.now().Standings[line.Rank-1].Player] = spare
}
