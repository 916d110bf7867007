package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// tapShown sends the service worker the event of a tap on the notification that it shows, and returns what it then
// asked of the browser. Only a real tap may raise or open a window, so those two calls are stood in for.
const tapShown = `(async () => {
	let asked, handled;
	WindowClient.prototype.focus = async () => { asked = 'focus' };
	Clients.prototype.openWindow = async url => { asked = url };
	const [notification] = await registration.getNotifications();
	dispatchEvent(Object.assign(new NotificationEvent('notificationclick', {notification}), {waitUntil(work) { handled = work }}));
	await handled;
	return asked;
})()`

// worker returns the person's service worker, in which scripts run as they do in a tab.
func (p *tab) worker(site string) *tab {
	p.t.Helper()
	targets, err := chromedp.Targets(p.ctx)
	for _, target := range targets {
		if target.Type == "service_worker" && strings.HasPrefix(target.URL, site+"/") {
			ctx, cancel := chromedp.NewContext(p.ctx, chromedp.WithTargetID(target.TargetID))
			p.t.Cleanup(cancel)
			if err = chromedp.Do(ctx); err == nil {
				return &tab{t: p.t, ctx: ctx}
			}
		}
	}
	p.t.Fatalf("no service worker: %v", err)
	return nil
}

func TestATapOnANotificationOpensItsBoard(t *testing.T) {
	t.Parallel()
	s := startService(t).underPrefix("/games/dots")
	p := newPerson(t, phone)
	p.allowNotifications(strings.TrimSuffix(s.site, "/games/dots"))
	p.settle(s.site + "/")
	s.duel(p, 3, 3, func(s *proto.Settings) { s.Days = 3 })
	slow := p.code()
	p.draw(0)
	worker := p.worker(s.site)
	const shown = `registration.getNotifications().then(all => all.length)`
	tap := func(want string) {
		t.Helper()
		// A window that is too slow to answer is passed over, as it may be on a busy machine. The tap is then made again.
		testkit.Eventually(t, "the tap to lead to "+want, func() bool {
			payload, _ := json.Marshal(proto.Notification{Kind: proto.PushTurn, Title: "Your turn", Page: "r/" + slow})
			p.deliverPush(worker, string(payload))
			got := read[string](worker, tapShown)
			testkit.Eventually(t, "the notification to close", func() bool { return read[int](worker, shown) == 0 })
			if got != want && got != s.link(slow) {
				t.Fatalf("the tap led to %q, want %q", got, want)
			}
			return got == want
		})
	}
	onTheBoard := func(p *tab) {
		t.Helper()
		p.until(`location.href === %s`, s.link(slow))
		p.seesEdge(0, 0)
	}

	entries := read[int](p, `history.length`)
	tap("focus")
	p.expect(`history.length === %s`, entries)

	p.click("Doublecross") // The window was loaded at the board, but has moved on.
	p.sees("Play now")
	tap("focus")
	onTheBoard(p)

	owen := s.duel(p, 3, 3, timed)
	live := p.code()
	tap("focus")
	p.sees(leavingQuestion)
	p.click("Cancel")
	p.draw(5)
	owen.draw(1, 6)
	s.expectMoves(live, 5, 6)
	tap("focus")
	p.click("Leave it")
	onTheBoard(p)

	p.open(s.site + "/signup")
	p.until(`navigator.serviceWorker.onmessage`)
	tap(s.link(slow)) // A form is left alone.

	p.open("about:blank")
	tap(s.link(slow))
	p.open(s.link(slow))
	onTheBoard(p)
}
