package e2e

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// brokenLink is what Chromium logs when it cannot reach the server.
var brokenLink = []string{"WebSocket connection to", "net::ERR_"}

// openChain starts a 3x1 game with a chain of three boxes for seat 0 to take by edges 7, 8 and 9.
func openChain(s *proto.Settings) {
	s.Position = &proto.Position{First: 1, Drawn: []int{0, 1, 2, 3, 4, 5}, Moves: []int{6}}
}

func TestClicksAlongAChainQueueUpOnASilentLink(t *testing.T) {
	t.Parallel()
	s, link := startService(t).behindRelay()
	p := newPerson(t, desktop)
	p.tolerate(brokenLink...)
	s.duel(p, 3, 1, openChain)
	link.stalled(func() {
		for _, edge := range []int{7, 8} {
			p.clickEdge(edge)
		}
		p.has(2, "[data-pending]")
		p.has(1, "[data-seat]")
		p.sees("Reconnecting")
	})
	p.seesEdge(8, 0)
	p.stopsSeeing("Reconnecting")
	p.has(0, "[data-pending]")
	s.expectMoves(p.code(), 6, 7, 8) // the last box is left for the player to take
}

func TestARefusedMoveIsTakenBackWithTheReason(t *testing.T) {
	t.Parallel()
	s, link := startService(t).behindRelay()
	p := newPerson(t, desktop)
	p.tolerate(brokenLink...)
	owen := s.duel(p, 3, 1, openChain)
	link.stalled(func() {
		p.clickEdge(7)
		p.clickEdge(8)
		p.has(2, "[data-pending]")
		owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	})
	p.until(`/taken back\. .*over/.test(document.querySelector('.toast').textContent)`)
	p.has(0, "[data-pending]")
	p.seesRoom(s.room(p.code()))
	p.sees("Owen resigned")
}

func TestEveryWayBackLeadsToTheSameSeat(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]string{
		"with storage": "",
		"with storage blocked": `for (const name of ['localStorage', 'sessionStorage'])
			Object.defineProperty(window, name, {get() { throw new DOMException('denied', 'SecurityError') }})`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, p := startService(t), newPerson(t, phone)
			p.beforeEachPage(setUp)
			p.tolerate(brokenLink...)
			owen := s.duel(p, 5, 5)
			code, ply := p.code(), 0
			gone := func() {
				testkit.Eventually(t, "Susan to be seen as gone", func() bool { return !owen.Room().Seats[0].Connected })
			}
			// Susan moves and leaves, Owen moves meanwhile, and she must see that on her return.
			absence := func(leave, comeBack func()) {
				p.draw(ply)
				leave()
				owen.draw(ply+1, ply+40)
				comeBack()
				p.seesRoom(s.room(code))
				ply += 2
			}
			back := func() { p.expect(`setTimeout(() => history.back())`) }
			lifecycle := func(state page.SetWebLifecycleStateState) func() {
				return func() { call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: state}) }
			}

			absence(func() {}, func() { p.do(chromedp.Reload()) })
			absence(func() { p.click("Doublecross"); gone() }, back)
			absence(func() { p.open(s.URL + "/tv"); gone() }, back)
			absence(func() { s.Kill(); p.sees("Reconnecting"); s.Restart() }, func() { p.stopsSeeing("Reconnecting") })
			absence(lifecycle("frozen"), func() {
				lifecycle("active")()
				call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}) // shows the page again
			})
			p.draw(ply)
		})
	}
}

func TestAMoveOutlastsAStoreThatRefusesWrites(t *testing.T) {
	t.Parallel()
	store := redistest.Start(t)
	s, p := startService(t, "--redis", store.URL), newPerson(t, desktop)
	p.tolerate(brokenLink...)
	p.beforeEachPage(`window.sockets = 0; WebSocket = class extends WebSocket { number = ++sockets }`)
	s.duel(p, 2, 2)
	admin := redis.NewClient(&redis.Options{Addr: store.Addr})
	defer func() { _ = admin.Close() }()
	requireReplicas := func(n string) {
		if err := admin.ConfigSet(t.Context(), "min-replicas-to-write", n).Err(); err != nil {
			t.Fatal(err)
		}
	}

	requireReplicas("1")
	p.clickEdge(3)
	p.until(`sockets > 1`) // behind a load balancer, another socket may reach a healthier server
	p.has(1, "[data-pending]")
	requireReplicas("0")
	p.seesEdge(3, 0)
	s.expectMoves(p.code(), 3)
}

func TestAClockRunsOnWithoutTheServerAndWarnsWhenLow(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	p.tolerate(brokenLink...)
	p.beforeEachPage(`window.skipped = 0; performance.now = () => Performance.prototype.now.call(performance) + skipped`)
	s.duel(p, 2, 2, timed)
	s.Kill()
	p.sees("Reconnecting")
	p.expect(`skipped = 590000`)
	p.has(1, ".clock.running.low")
	p.hears("Less than 20 seconds left")
	p.audit("reconnecting")
	s.Restart()
	p.has(1, ".clock.running:not(.low)")
}

func TestAFailedHelloCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	p.beforeEachPage(`if (!window.name) WebSocket = class extends WebSocket { send() { window.name = 'once'; super.send('{}') } }`)
	p.open(s.link(s.newRoom(2, 2)))
	p.sees("The room did not open")
	p.click("Try again")
	p.sees("Take a seat")
}

func TestABotStandsInForWhoeverIsAway(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	code := s.newRoom(3, 3, func(s *proto.Settings) { s.AwayAfter = 1 })
	owen := client.Options{Name: "Owen", Token: proto.NewToken()}
	p.open(s.link(code))
	p.takeSeat("Susan")
	first := s.connect(code, owen)
	first.do(proto.Command{Type: proto.CmdSit})
	first.Close()
	p.sees("bot stands in")
	p.draw(0)
	p.has(1, `[data-seat="1"]`)
	s.connect(code, owen)
	p.stopsSeeing("bot stands in")
}

func TestOnAPlainHTTPNetworkAddress(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	p.open(s.link(s.newRoom(2, 2)))
	p.sees("This link opens only on this computer")

	s.site = strings.Replace(s.URL, "127.0.0.1", lanHost, 1)
	p.beforeEachPage(`delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;
		delete Navigator.prototype.clipboard; delete Navigator.prototype.share`)
	p.open(s.site)
	p.expect(`!isSecureContext`)
	p.click("Set up a game")
	p.click("Create room")
	p.click("Copy")
	p.sees("Link copied")
	p.stopsSeeing("only on this computer")
	p.fill("Message", "hello")
	p.click("Send")
	p.has(1, ".lines p")
	p.click("Start with bots")
	p.draw(0)
}

func TestUnderASubPathBehindATLSProxy(t *testing.T) {
	t.Parallel()
	const prefix = "/games/dots"
	s := startService(t)
	behind, err := url.Parse(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewUnstartedServer(http.StripPrefix(prefix, httputil.NewSingleHostReverseProxy(behind)))
	proxy.Config.ErrorLog = log.New(io.Discard, "", 0) // Chromium abandons handshakes with an unknown issuer
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	s.site = proxy.URL + prefix

	susan := visit(t, desktop, s.site+"/")
	susan.click("Set up a game")
	susan.click("Create room")
	link := s.link(susan.code())
	susan.until(`document.querySelector('[aria-label="Invite link"]').value === %s`, link)
	susan.until(`document.querySelector('.invite img').naturalWidth > 0`)
	owen := visit(t, phone, link+"/")
	owen.takeSeat("Owen")
	susan.draw(7)
	owen.seesEdge(7, 0)
	owen.click("Doublecross")
	owen.sees("Waiting for you")
	owen.expect(`location.href === %s`, s.site+"/")
}

func TestLinksForOthersStartWithThePublicURL(t *testing.T) {
	t.Parallel()
	const site = "https://" + lanHost + "/games/dots"
	s, p := startService(t, "--public-url", site+"/"), newPerson(t, desktop)
	p.beforeEachPage(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	code := s.newRoom(2, 2)
	p.open(s.link(code))
	p.until(`document.querySelector('[aria-label="Invite link"]').value === %s`, site+"/r/"+code)
	p.expect(`new URL(document.querySelector('.invite img').src).searchParams.get('link') === %s`, site+"/r/"+code)
	p.has(0, ".advice")

	bots := s.newRoom(1, 1, seats(proto.Easy, proto.Easy))
	p.open(s.link(bots) + "/1#0")
	testkit.Eventually(t, "the replay's public link to be copied", func() bool {
		p.click("Copy link")
		return read[bool](p, `window.copied === %s`, site+"/r/"+bots+"/1#0")
	})
}

func TestTheFirstGameIsLightAndTheSecondLighter(t *testing.T) {
	t.Parallel()
	s, link := startService(t).behindRelay()
	p := visit(t, desktop, s.site)
	p.click("Classic")
	p.draw(0)
	p.has(1, `[data-seat="1"]`)
	first := link.downloaded.Swap(0)
	p.do(chromedp.Reload())
	p.has(2, "[data-seat]")
	again := link.downloaded.Load()
	t.Logf("%d bytes for the first game, %d for a reload, headers included", first, again)
	if first >= 100_000 || again >= first/4 {
		t.Errorf("the first game took %d bytes and a reload %d, want under 100,000 and a quarter of that", first, again)
	}
}

func TestAFullServerIsLeftAloneForLonger(t *testing.T) {
	t.Parallel()
	s := startService(t, "--max-connections", "1")
	code := s.newRoom(2, 2)
	s.seat(code, "Susan")
	p := newPerson(t, desktop)
	p.beforeEachPage(`{
		Math.random = () => 0.5;
		const later = setTimeout;
		window.pauses = [];
		window.setTimeout = (action, ms) => (pauses.push(ms), later(action, ms));
	}`)
	p.open(s.link(code))
	p.until(`pauses.includes(250 * 0.75 + 5000)`)
}
