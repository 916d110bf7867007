package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A walker goes through the screens in one language.
type walker struct {
	reader
	s    service
	data string // the server's folder
}

// cutOff finds the controls and headings that their words do not fit, and words that are broken in two.
const cutOff = `[...(document.querySelector('dialog[open]') ?? document).querySelectorAll('button, .button, h1, h2, h3, th, .segments span, nav a')]
	.filter(e => e.checkVisibility() && e.innerText && e.clientWidth > 1 && !e.querySelector('bdi'))
	.filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 8 || [...e.childNodes].some(node =>
		node.nodeType === Node.TEXT_NODE && [...node.data.matchAll(/[\p{sc=Latin}\p{sc=Arabic}]{4,}/gu)].some(word => {
			const range = new Range();
			range.setStart(node, word.index);
			range.setEnd(node, word.index + word[0].length);
			return new Set([...range.getClientRects()].map(line => line.top)).size > 1;
		})))
	.map(e => e.innerText)`

// pointerOnly finds what invites a click but is out of the Tab key's reach. A replay's graph does
// only what the slider beside it does.
const pointerOnly = `[...document.querySelectorAll('body *')]
	.filter(e => e.checkVisibility() && getComputedStyle(e).cursor === 'pointer')
	.filter(e => !e.closest('a[href], button, input, select, summary, label, [tabindex="0"]'))
	.filter(e => !(e.closest('.plot') && document.querySelector('input[type=range]')))
	.map(e => e.outerHTML.slice(0, 80))`

// look checks a screen once it has an element: on a desktop in the dark, and on a phone in the light.
func (w walker) look(screen, selector string) {
	w.t.Helper()
	w.until(`document.querySelector(%s)`, selector)
	w.loadAxe()
	for _, view := range []struct {
		device
		theme string
	}{{desktop, "dark"}, {device{"phone", 320, 740, true}, "light"}} {
		w.use(view.device)
		w.prefer("prefers-color-scheme", view.theme)
		read[bool](w.tab, settled)
		name := fmt.Sprintf("%s-%s-%s", w.language, view.name, screen)
		for _, violation := range read[[]string](w.tab, axeViolations) {
			w.t.Errorf("%s: %s", name, violation)
		}
		if cut := read[[]string](w.tab, cutOff); len(cut) > 0 {
			w.t.Errorf("%s: no room for %q", name, cut)
		}
		if found := read[[]string](w.tab, pointerOnly); len(found) > 0 {
			w.t.Errorf("%s: the keyboard cannot reach %q", name, found)
		}
		if pixels := read[int](w.tab, excessWidth, view.width); pixels > 0 {
			w.t.Errorf("%s is %d px too wide", name, pixels)
		}
		if folder := os.Getenv("E2E_SCREENSHOTS"); folder != "" {
			whole := page.CaptureScreenshotParams{CaptureBeyondViewport: new(view.touch)}
			if err := os.WriteFile(filepath.Join(folder, name+".png"), call(w.tab, page.CaptureScreenshot, whole).Data, 0o600); err != nil {
				w.t.Fatal(err)
			}
		}
	}
}

func (w walker) page(screen, path, selector string) {
	w.t.Helper()
	w.open(w.s.URL + path)
	w.look(screen, selector)
}

// dialog opens a dialog by the keys of the controls that lead to it, looks at it, and closes it.
func (w walker) dialog(screen string, keys ...string) {
	w.t.Helper()
	w.tap(keys...)
	w.look(screen, "dialog[open]")
	w.press(kb.Escape)
	w.has(0, "dialog")
}

var walks = map[string]func(walker){
	"home": walkHome, "room": walkRoom, "study": walkStudy, "account": walkAccount, "tournaments": walkTournaments,
	"groups": walkGroups, "needs": walkNeeds, "moderation": walkModeration, "offline": walkOffline,
}

func walk(t *testing.T, language, part string) {
	t.Run(language+"/"+part, func(t *testing.T) {
		t.Parallel()
		data := t.TempDir()
		s := startService(t, "--data", data)
		walks[part](walker{newPerson(t, phone).reading(language), s, data})
	})
}

func TestWalkEveryScreen(t *testing.T) {
	languages := strings.Fields(os.Getenv("E2E_WALK"))
	if len(languages) == 0 {
		t.Skip("it takes minutes: run make walk")
	}
	for _, language := range languages {
		for part := range walks {
			walk(t, language, part)
		}
	}
}

// German has the longest words, and Arabic runs the other way.
func TestAShortWalk(t *testing.T) {
	t.Parallel()
	walk(t, "de", "home")
	walk(t, "ar", "needs")
}

func walkHome(w walker) {
	w.tolerate("404")
	w.page("404", "/no/page", "h1")
	w.page("wrong-code", "/r/K7QM2X4P", "main form")
	w.page("tv", "/tv", "main .button")
	w.page("new-site", "/", ".suited")
	w.s.seat(w.s.newRoom(7, 7, public, timed), "Ada")
	w.s.seat(w.s.newRoom(5, 5, public, seats(proto.Open, proto.Classic, "5")), "سارة")
	w.page("home", "/", "#playing li")
	w.tap("home.otherLevels")
	w.look("levels", ".levels")
	w.dialog("menu", "app.menu")
	w.tap("app.menu", "app.newGame", "setup.more")
	w.dialog("new-game")
	w.dialog("help", "app.menu", "app.howToPlay")
	w.dialog("settings", "app.menu", "app.settings")
	w.dialog("import", "home.import")
	w.page("about", "/about", "main li")
}

func walkRoom(w walker) {
	code := w.s.newRoom(4, 2, timed, offeredTwo)
	w.page("invited", "/r/"+code, "[name=name]")
	w.fill(w.text("app.yourName"), "سارة")
	w.tap("room.takeSeat")
	w.stopsSeeing(w.text("room.takeSeat"))
	w.look("waiting", ".invite")
	owen := w.s.seat(code, "Owen")
	owen.do(proto.Command{Type: proto.CmdChat, Text: "Good luck!"})
	w.s.connect(code, client.Options{Name: "ليلى"}).do(proto.Command{Type: proto.CmdChat, Text: "حظًا سعيدًا!"})
	w.look("game", ".paper")
	w.dialog("host", "app.menu", "room.hostControls")
	w.dialog("resign", "app.menu", "room.resign")
	for _, edge := range []int{7, 11, 0} {
		w.draw(edge)
	}
	owen.draw(16, 13, 14, 6, 19, 18, 17)
	w.look("result", ".winner")
	w.page("review", "/r/"+code+"/1", ".takeaway")
	w.open("about:blank") // or only the fragment would change
	w.page("mistake", "/r/"+code+"/1#13", "[data-better]")
	w.page("practice", "/r/"+code+"/1/mistakes#0", ".paper")
	w.page("my-games", "/", "#mine li")
	w.tap("app.classic")
	w.draw(0)
	w.look("bot-game", `[data-seat="1"]`)
}

func walkStudy(w walker) {
	w.page("lessons", "/learn", `a[href="learn/double-cross"]`)
	w.page("lesson", "/learn/double-cross", ".paper")
	w.page("puzzle", "/puzzles", ".paper")
	w.open(w.s.URL + "/analysis")
	w.has(1, ".paper")
	w.clickEdge(0)
	w.look("analysis", ".paper")
	w.dialog("play-from-here", "study.playFromHere")
	w.tap("study.edit")
	w.look("editor", ".paper")
}

func walkAccount(w walker) {
	w.page("sign-in", "/signin", "[type=password]")
	w.page("sign-up", "/signup", "[type=password]")
	susan, kim := w.s.register(proto.SignUp{Handle: "Susan"}), w.s.register(proto.SignUp{Handle: "Kim"})
	w.expect(`localStorage['doublecross.account'] = JSON.stringify(%s)`, susan.session)
	terms := proto.DefaultSettings()
	terms.Rated = true
	timed(&terms)
	challenge := func() proto.Challenge {
		sent, err := kim.Challenge(w.t.Context(), proto.ChallengeRequest{To: "Susan", Game: terms})
		w.must(err)
		return sent
	}
	w.page("account", "/account", "main li")
	room, err := susan.AcceptChallenge(w.t.Context(), challenge().ID)
	w.must(err)
	players := [2]remote{susan.join(w.s, room.Code), kim.join(w.s, room.Code)}
	first := 0
	if room.Seats[room.First].Handle == "Kim" {
		first = 1
	}
	players[first].draw(0, 0)
	players[1-first].draw(1, 1)
	players[1].do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	w.page("rated-result", "/r/"+room.Code, ".winner")
	w.page("habits", "/mistakes", ".study-links")
	w.page("profile", "/players/Susan", ".player-games li")
	w.page("leaderboard", "/leaderboard", "h1")
	w.page("programs", "/programs", "h1")
	w.open(w.s.URL + "/players/Kim")
	w.click(w.text("app.challengeWho", "Kim"))
	w.dialog("challenge")
	terms.Clock, terms.Days = nil, 3
	challenge()
	w.page("challenges", "/challenges", ".challenge")
	w.page("challenged", "/tv", ".tray .challenge")
}

func (w walker) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func walkTournaments(w walker) {
	w.open(w.s.URL + "/t/new")
	w.look("tournament-form-folded", "form")
	w.tap("event.more")
	w.expect(`document.querySelector("form details").open = true`)
	w.look("tournament-form", "form")
	organiser := client.New(w.s.URL, client.Options{Token: read[string](w.tab, `localStorage['doublecross.token']`)})
	for _, format := range []proto.TournamentFormat{proto.Swiss, proto.Arena, proto.RoundRobin} {
		settings := proto.DefaultTournament()
		settings.Name, settings.Format, settings.FirstMove, settings.Pause = "Year 5", format, 600, 600
		made, err := organiser.CreateTournament(w.t.Context(), settings)
		w.must(err)
		tokens := map[string]string{}
		for _, name := range []string{"Ada", "سارة", "李雷", "Maximiliane Müller", "Owen"} {
			pupil := client.New(w.s.URL, client.Options{Name: name})
			_, err := pupil.JoinTournament(w.t.Context(), made.Code)
			w.must(err)
			tokens[pupil.Player()] = pupil.Token()
		}
		path := "/t/" + made.Code
		if format == proto.Swiss {
			w.page("wall-waiting", path+"/wall", ".wall-lines li")
			w.page("tournament-waiting", path, ".invite")
		}
		w.open(w.s.URL + path)
		w.tap("event.start")
		w.until(`document.querySelector('.thumbnail')`)
		now, err := organiser.Tournament(w.t.Context(), made.Code)
		w.must(err)
		var seats [2]remote
		for seat, id := range now.Games[0].Players {
			seats[seat] = w.s.connect(now.Games[0].Room, client.Options{Token: tokens[id]})
			seats[seat].draw(seat, seat)
		}
		seats[1].do(proto.Command{Type: proto.CmdResign, Game: new(1)})
		w.look(string(format), ".thumbnail")
		w.page("wall-"+string(format), path+"/wall", ".wall-lines li")
		if format == proto.RoundRobin {
			w.page("tournament-game", "/r/"+now.Games[1].Room, ".paper")
			w.open(w.s.URL + path)
			w.tap("event.howRanked")
			w.look("tie-breaks", ".tie-break")
			w.click(now.Games[0].Names[0])
			w.dialog("tournament-player")
			w.tap("event.end")
			w.has(1, "dialog[open]")
			w.tap("event.end")
			w.look("podium", ".podium")
			w.page("wall-podium", path+"/wall", ".podium")
		}
	}
	w.page("tournaments", "/t", "main li")
}
