package browsers

import (
	"flag"
	"fmt"
	"path"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

var wanted = flag.Bool("browsers", false, "run the tests in Firefox and WebKitGTK")

// escapeKey is WebDriver's name for that key.
const escapeKey = "\ue00c"

func TestAWholeGame(t *testing.T) {
	if !*wanted {
		t.Skip("run by make test-browsers")
	}
	server := testkit.StartServer(t, "--bot-delay", "0s", "--bot-time", "50ms")
	t.Run("firefox", func(t *testing.T) { visit(startFirefox(t), server.URL) })
	t.Run("webkit", func(t *testing.T) { visit(startWebKit(t), server.URL) })
}

func TestAWholeGameOffline(t *testing.T) {
	if !*wanted {
		t.Skip("run by make test-browsers")
	}
	t.Run("firefox", func(t *testing.T) { playOffline(startFirefox(t), testkit.StartServer(t)) })
	t.Run("webkit", func(t *testing.T) { playOffline(startWebKit(t), testkit.StartServer(t)) })
}

// playOffline fetches the engine, stops the server, and plays master on a small board through to the review.
func playOffline(s *session, server *testkit.Server) {
	s.post("/url", object{"url": server.URL}, nil)
	s.click(control("Play offline"))
	s.click(`$('dialog .primary')`)
	s.until(`$('dialog strong')`)
	s.read(`localStorage['doublecross.preferences'] = JSON.stringify({wish: {side: '3', seats: '2', clock: '0'}})`, nil)
	server.Kill()

	s.post("/url", object{"url": server.URL + "/"}, nil)
	s.until(`$('.advice')?.innerText.includes('all work')`)
	s.click(`$('.ways summary')`)
	s.click(control("Master"))
	for over := false; ; {
		s.until(`$('.status.mine, .result')`)
		if s.read(`Boolean($('.result'))`, &over); over {
			break
		}
		var free string
		s.read(`$('.paper [data-edge]:not([data-seat])').dataset.edge`, &free)
		s.click(fmt.Sprintf(`$('.paper [data-edge=%q]')`, free))
		s.until(fmt.Sprintf(`$('.paper [data-edge=%q][data-seat]')`, free))
	}
	s.screenshot("offline")
	s.click(`$('.result a[href$="/1"]')`)
	s.until(`$('.replay .deciding[aria-busy="false"]')`)
}

func control(text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll('main a, main button')].find(e => e.innerText.includes(%q))`, text)
}

// visit goes from the home page through a game against a bot to its replay and a puzzle.
func visit(s *session, site string) {
	s.post("/url", object{"url": site}, nil)
	s.read(`window.faults = [], ['error', 'unhandledrejection', 'securitypolicyviolation'].forEach(type =>
		addEventListener(type, e => faults.push(String(e.message ?? e.reason ?? e.violatedDirective))))`, nil)
	s.until(control("Classic") + ` && $('.daily .thumbnail') && $('.old-browser').offsetHeight === 0`)
	s.screenshot("home")
	s.click(control("Classic"))
	playToTheEnd(s, client.New(site, client.Options{}))

	for _, theme := range [][2]string{{"dark", "rgb(236, 233, 226)"}, {"light", "rgb(33, 36, 44)"}} {
		s.read(fmt.Sprintf(`document.documentElement.dataset.theme = %q`, theme[0]), nil)
		s.until(fmt.Sprintf(`getComputedStyle($('.paper .dots')).stroke === %q`, theme[1]))
		s.screenshot("result-" + theme[0])
	}

	s.click(`$('[aria-label="Menu"]')`)
	s.until(`$('dialog[open]')`)
	s.screenshot("menu")
	s.press(escapeKey)
	s.until(`!$('dialog[open]')`)

	s.click(`$('.result a[href$="/1"]')`)
	s.until(`$('.replay .deciding[aria-busy="false"]')`)
	s.screenshot("replay")

	s.click(`$('.site-links a[href^="puzzles"]')`)
	s.until(`$('.study .paper [data-edge]')`)
	s.screenshot("puzzle")

	var faults []string
	if s.read(`faults`, &faults); len(faults) > 0 {
		s.t.Errorf("the page reported %q", faults)
	}
}

// playToTheEnd draws the first free edge on each turn, and holds the board against the server's.
func playToTheEnd(s *session, api *client.Client) {
	s.until(`$('.status.mine')`)
	var address string
	s.read(`location.pathname`, &address)
	for {
		var room proto.Room
		testkit.Eventually(s.t, "the bot's turn to end", func() bool {
			var err error
			room, err = api.Room(s.t.Context(), path.Base(address))
			return err == nil && (room.Status == proto.Finished || room.Seats[room.Turn].Bot == "")
		})
		s.until(fmt.Sprintf(`document.querySelectorAll('.paper [data-edge][data-seat]').length === %d`, len(room.Moves)))
		if room.Status == proto.Finished {
			if len(room.Moves)+len(room.Drawn) != room.Size().Edges() {
				s.t.Fatalf("the game ended early: %s", room.Reason)
			}
			s.until(`$('.result')`)
			s.t.Logf("%d moves, and a score of %v", len(room.Moves), room.Scores)
			return
		}
		free := 0
		for slices.Contains(room.Moves, free) || slices.Contains(room.Drawn, free) {
			free++
		}
		s.until(`$('.status.mine')`)
		s.click(fmt.Sprintf(`$('.paper [data-edge="%d"]')`, free))
		s.until(fmt.Sprintf(`$('.paper [data-edge="%d"][data-seat]')`, free))
	}
}
