package e2e

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// noServer is what Chromium logs of a server that has stopped.
var noServer = []string{"net::ERR_", "502 (Bad Gateway)", "WebSocket connection"}

// settle opens an address, and waits until the service worker has the app.
func (p *tab) settle(url string) {
	p.t.Helper()
	p.allowWorker()
	p.tolerate(noServer...)
	p.open(url)
	p.until(`navigator.serviceWorker.controller`)
}

func (p *tab) fetchEngine() {
	p.t.Helper()
	p.menu("Play offline")
	p.sees("MB)")
	p.click("Download")
	p.sees("ready to play offline")
	p.click("Close")
}

// playOut draws the first free edge on each of the device's turns, until the game ends.
func (p *tab) playOut() {
	p.t.Helper()
	for {
		p.until(`document.querySelector('.status.mine, .result')`)
		if read[bool](p, `Boolean(document.querySelector('.result'))`) {
			return
		}
		p.draw(read[int](p, `Number(document.querySelector('.paper [data-edge]:not([data-seat])').dataset.edge)`))
	}
}

// underPrefix returns the service as it is reached at a sub-path, through a proxy that outlives it.
func (s service) underPrefix(prefix string) service {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.Addr})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	front := httptest.NewServer(http.StripPrefix(prefix, proxy))
	s.t.Cleanup(front.Close)
	s.site = front.URL + prefix
	return s
}

func TestAfterOneVisitTheAppOpensWithNoServerAndSaysWhatWorks(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	p.settle(s.URL + "/")
	p.click("Classic")
	p.draw(0)
	kept := read[[]string](p, `caches.keys().then(async ([name]) => (await (await caches.open(name)).keys()).map(r => r.url.replace(name, '')))`)
	if slices.ContainsFunc(kept, func(name string) bool { return strings.Contains(name, "://") || name == "engine.wasm" }) || len(kept) < 50 {
		t.Errorf("the cache holds %v, want the app's files alone", kept)
	}

	s.Kill()
	p.open(s.URL + "/")
	p.sees("can only read the rules")
	p.stopsSeeing("Play now")
	p.audit("offline-bare")
	p.click("How to play")
	p.has(1, "dialog[open]")
	p.click("Close")

	s.Restart()
	p.sees("Play now")
}

func TestAGameWithNoServerOutlastsTheAppAndJoinsMyGames(t *testing.T) {
	t.Parallel()
	testkit.NeedEngine(t)
	s, p := startService(t).underPrefix("/games/dots"), newPerson(t, phone)
	p.settle(s.site + "/")
	p.fetchEngine()
	s.Kill()

	p.open(s.site + "/")
	p.sees("all work")
	p.audit("offline-home")
	p.click("Set up a game")
	p.fill("Across", "2")
	p.fill("Down", "2")
	p.choose("Seat 2", "master")
	p.click("Create room")
	link := s.link(p.code())
	p.draw(0)
	p.has(2, ".paper [data-edge][data-seat]")
	p.click("Take back")
	p.has(0, ".paper [data-edge][data-seat]")
	p.click("Hint")
	p.has(1, "[data-hint]")
	p.draw(1)
	p.has(2, ".paper [data-edge][data-seat]")
	p.audit("offline-game")

	other := p.secondTab()
	other.settle(s.site + "/")
	other.sees("On this device")
	other.click("Return")
	other.seesEdge(1, 0)
	p.sees("open in another tab")
	other.open("about:blank")

	p.open(link)
	p.playOut()
	p.click("Review")
	p.has(1, `.replay .deciding[aria-busy="false"]`)
	p.audit("offline-review")

	p.open(s.site + "/")
	p.has(1, "#device li")
	s.Restart()
	p.until(`document.querySelector('#mine').innerText.includes('Played offline')`)
	p.has(0, "#device")
	p.do(chromedp.Reload())
	p.has(1, "#mine li")
	p.click("Review")
	p.has(1, `.replay .deciding[aria-busy="false"]`)
}

func TestEightPeopleAndAllStudyWithNoServer(t *testing.T) {
	t.Parallel()
	testkit.NeedEngine(t)
	s := startService(t)
	ada := s.register(proto.SignUp{Handle: "Ada"})
	p := ada.visit(t, desktop, "about:blank")
	p.settle(s.URL + "/")
	p.fetchEngine()

	const asked = `performance.getEntriesByType('resource').some(entry => entry.name.includes('api/analysis'))`
	p.open(s.URL + "/analysis#size=2x2")
	p.sees("With best play")
	p.expect(`!` + asked)
	s.Kill()

	p.open(s.URL + "/")
	p.sees("all work")
	p.click("Set up a game")
	p.sees("Create room")
	p.click("8")
	p.has(8, "dialog .pairs .badge")
	p.click("Create room")
	p.sees("Waiting")
	p.audit("offline-waiting")
	for seat := 2; seat <= 8; seat++ {
		p.click("Add a player")
		p.fill("Their name", "Child "+strconv.Itoa(seat))
		p.press("\r")
		p.has(0, "dialog[open]")
	}
	for seat := range 8 {
		p.draw(seat)
		p.seesEdge(seat, seat)
	}

	for _, page := range []string{"/learn/double-cross", "/puzzles/daily"} {
		p.open(s.URL + page)
		p.sees("Your move")
		p.solve(p.clickEdge)
	}

	p.open("about:blank")
	s.Restart()
	p.open(s.URL + "/")
	testkit.Eventually(t, "the progress to reach the account", func() bool {
		var progress proto.Progress
		document, _ := ada.Document(t.Context(), "learn")
		return json.Unmarshal(document, &progress) == nil && slices.Equal(progress.Exercises, []string{"double-cross/0"}) && progress.Rated == 1
	})
}

func TestANewReleaseTakesOverWithoutBreakingAGame(t *testing.T) {
	t.Parallel()
	testkit.NeedEngine(t)
	s, p := startService(t), newPerson(t, desktop)
	next := filepath.Join(t.TempDir(), filepath.Base(s.Binary))
	build := exec.CommandContext(t.Context(), "go", "build", "-o", next,
		"-ldflags=-s -X github.com/doublecross/doublecross/proto.release=next", "./cmd/server")
	build.Dir = testkit.Root(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	const folder = `document.documentElement.dataset.assets`
	p.settle(s.URL + "/")
	p.until(`dispatchEvent(new Event('appinstalled')) && JSON.parse(localStorage['doublecross.preferences']).engine === 'wanted'`)
	old := read[string](p, folder)
	s.Kill()
	p.sees("all work")
	p.click("Classic")
	p.draw(0)
	link := s.link(p.code())

	s.Binary = next
	s.Restart()
	other := p.secondTab()
	other.settle(s.URL + "/")
	testkit.Eventually(t, "the new release", func() bool {
		other.do(chromedp.Reload())
		return read[string](other, folder) != old
	})
	other.open("about:blank")

	// The old page loads the rest of its own files, which no server has any longer.
	p.menu("How to play")
	p.click("Close")
	p.draw(read[int](p, `Number(document.querySelector('.paper [data-edge]:not([data-seat])').dataset.edge)`))
	p.expect(folder+` === %s`, old)

	s.Kill()
	p.open("about:blank")
	testkit.Eventually(t, "the old release to be dropped", func() bool {
		p.open("about:blank")
		p.open(link)
		return read[int](p, `caches.keys().then(names => names.length)`) == 1
	})
	p.expect(folder+` !== %s`, old)
	p.seesEdge(0, 0)
}
