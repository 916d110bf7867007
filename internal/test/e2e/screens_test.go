package e2e

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// underWay has a room start from a plausible position with some edges left and seat 0 to move.
func underWay(t *testing.T, left int) func(*proto.Settings) {
	return func(s *proto.Settings) {
		g, err := game.New(game.Setup{Size: s.Size(), Seats: len(s.Seats)})
		if err != nil {
			t.Fatal(err)
		}
		free := rand.New(rand.NewPCG(4, 2)).Perm(s.Size().Edges())
		takesBox := func(edge int) bool {
			beside := s.Size().Beside(edge)
			return slices.ContainsFunc(beside[:], func(box int) bool { return box != game.None && g.SidesDrawn(box) == 3 })
		}
		for g.Remaining() > left {
			i := slices.IndexFunc(free, takesBox)
			if i < 0 {
				i = max(slices.IndexFunc(free, g.IsSafe), 0)
			}
			if _, err := g.Play(free[i]); err != nil {
				t.Fatal(err)
			}
			free = slices.Delete(free, i, i+1)
		}
		s.Position = &proto.Position{First: (g.Seats() - g.Turn()) % g.Seats(), Moves: g.Moves()}
	}
}

func timed(s *proto.Settings)  { s.Clock = &proto.Clock{Initial: 600, Increment: 2} }
func public(s *proto.Settings) { s.Public = true }

func seats(kinds ...string) func(*proto.Settings) {
	return func(s *proto.Settings) { s.Seats = kinds }
}

func TestScreensOutsideARoomAreAccessible(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL+"/tv")
	p.sees("Nothing is on")
	p.audit("tv")
	p.tolerate("404")
	p.open(s.link("K7QM2X4P"))
	p.sees("There is no such room")
	p.audit("wrong-code")
	p.open(s.URL + "/no/such/page")
	p.audit("wrong-page")

	s.seat(s.newRoom(7, 7, public, timed), "Ada")
	s.duel(p, 5, 5, public)
	p.click("Doublecross")
	p.sees("Ada")
	p.sees("Your turn")
	p.audit("home")
	for _, dialog := range []string{"New game", "How to play", "Settings"} {
		p.menu(dialog)
		p.has(1, "dialog[open]")
		p.audit(dialog)
		p.press(kb.Escape)
		p.has(0, "dialog")
	}
}

func TestScreensOfARoomAreAccessible(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(5, 5, timed, underWay(t, 16), func(s *proto.Settings) { s.FillAfter = 900 })
	p := visit(t, phone, s.link(code))
	p.sees("Take a seat")
	p.audit("invited")
	p.takeSeat("Susan")
	p.until(`/Bots fill the open seats in \d+ min/.test(document.body.innerText)`)
	p.audit("waiting")
	p.click("Add a player on this device")
	p.sees("Their name")
	p.audit("add-player")
	p.click("Close")

	owen, ada := s.seat(code, "Owen"), s.connect(code, client.Options{Name: "Ada"})
	owen.do(proto.Command{Type: proto.CmdChat, Text: "Good luck!"})
	ada.do(proto.Command{Type: proto.CmdChat, Text: "Count the chains, you two."})
	p.sees("1 watching")
	p.audit("game")
	p.click("Type a move")
	p.click("Menu")
	p.audit("menu")
	p.click("Host controls")
	p.sees("Spectators")
	p.audit("host")
	p.click("Close")
	p.click("Resign")
	p.audit("resign")
	p.click("Resign")
	p.sees("Owen wins")
	p.audit("result")
}

func TestOnlyItsBackdropDismissesADialog(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL)
	p.listsLoaded()
	beneath := p.locate("Take a lesson")
	p.click("Menu")
	p.has(1, "dialog[open]")
	p.expect(`(window.reached = [], addEventListener('click', event => reached.push(event.target.localName), true), true)`)
	p.clickAt(beneath)
	p.has(0, "dialog")
	p.until(`reached.length > 0`)
	p.expect(`String(reached) === 'dialog'`)

	// The test browser hides scroll bars. The border is the dialog's own in the same way.
	p.use(desktop)
	p.menu("How to play")
	p.has(1, "dialog[open]")
	p.clickAt(read[point](p, `({X: document.querySelector('dialog').getBoundingClientRect().right - 1, Y: innerHeight / 2})`))
	p.click("Close")
}

func TestEightPlayersAreToldApart(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(9, 9, timed, seats(slices.Repeat([]string{proto.Open}, 8)...), underWay(t, 30))
	for _, name := range []string{"Susan", "Sam", "Owen", "owen", "Émile", "李雷", "★ Kim", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"} {
		s.seat(code, name)
	}
	p := visit(t, phone, s.link(code))
	p.has(8, ".player")
	marks := read[[]string](p, `[...document.querySelectorAll('.player .badge')].map(e => e.textContent)`)
	if want := []string{"Su", "Sa", "O", "O2", "É", "李", "★", "W"}; !slices.Equal(marks, want) {
		t.Errorf("marks are %q, want %q", marks, want)
	}
	p.expect(`new Set([...document.querySelectorAll('.player .badge')].map(e => getComputedStyle(e).backgroundColor)).size === 8`)
	for box, owner := range s.room(code).Owners {
		if owner != game.None {
			p.expect(`document.querySelector('[data-box="%s"][data-owner="%s"]').textContent === %s`, box, owner, marks[owner])
		}
	}
	p.audit("eight")
}

func TestTheNarrowestPhoneWithLargeTextReachesEverything(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := s.register(proto.SignUp{Handle: "WWWWWWWWWWWWWWWWWWWW"}).visit(t, device{"narrow", 320, 568, true}, s.URL)
	p.sees("Play now")
	p.has(1, ".account-link")
	p.expect(`document.querySelector('.play-now').getBoundingClientRect().bottom < innerHeight`)
	p.audit("home-signed-in")
	p.click("Menu")
	for _, place := range []string{"Learn", "Puzzles", "Analysis", "TV", "Tournaments", "Leaderboard", "Programs online", "Challenges", "Account"} {
		p.locate(place)
	}
	p.click("Close")

	p.expect(`document.documentElement.style.fontSize = '200%'`)
	p.expect(`(picture => [...document.querySelectorAll('.hero h1, .hero .lead')].every(text => {
		const range = new Range();
		range.selectNodeContents(text);
		return [...range.getClientRects()].every(line => line.right <= picture.left || line.top >= picture.bottom);
	}))(document.querySelector('.hero .diagram').getBoundingClientRect())`)
	p.expect(`document.documentElement.scrollWidth <= 320`)
	p.locate("Menu")
}
