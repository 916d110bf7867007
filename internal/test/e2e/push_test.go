package e2e

import (
	"context"
	"encoding/json"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/community/push/pushtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// standInPushManager replaces Chromium's own, which would contact its maker's push service.
const standInPushManager = `{
	const subscription = {...%s, options: {}, toJSON() { return {endpoint: this.endpoint, expirationTime: null, keys: this.keys} },
		async unsubscribe() { delete localStorage.subscribed }};
	PushManager.prototype.subscribe = async () => (localStorage.subscribed = 'yes', subscription);
	PushManager.prototype.getSubscription = async () => localStorage.subscribed ? subscription : null;
}`

const shownNotifications = `navigator.serviceWorker.ready.then(r => r.getNotifications()).then(all => all.map(n => [n.title, n.body, n.data].join(': ')).join('\n'))`

func (p *tab) setHidden(hidden bool) {
	p.t.Helper()
	p.expect(`Object.defineProperty(document, 'hidden', {value: %s, configurable: true}).dispatchEvent(new Event('visibilitychange'))`, hidden)
}

func TestNotificationsAreOfferedShownAndEndedBySigningOut(t *testing.T) {
	t.Parallel()
	mock := pushtest.Start(t)
	s := startService(t, "--push-origins", mock.URL)
	ada := s.register(proto.SignUp{Handle: "Ada"})
	p := ada.visit(t, phone, s.URL)
	device := mock.Subscribe(read[proto.PushKey](p, `fetch('api/push').then(answer => answer.json())`).Key)
	p.beforeEachPage(withArgs(standInPushManager, []any{device.Subscription}))
	p.allowNotifications(s.URL)
	p.settle(s.URL)
	p.sees("Play now")
	p.stopsSeeing("Notif")

	code := s.newRoom(3, 3, func(s *proto.Settings) { s.Days = 3 })
	owen := s.connect(code, client.Options{Name: "Owen"})
	owen.do(proto.Command{Type: proto.CmdSit})
	p.open(s.link(code))
	p.click("Take a seat")
	p.click("Notify me of my turn")
	p.until(`JSON.parse(localStorage['doublecross.preferences']).notify`)
	p.menu("Settings")
	p.click("Notify me of challenges")
	p.until(`JSON.parse(localStorage['doublecross.preferences']).notifyOff[0] === 'challenge'`)
	p.audit("notifications")
	p.click("Close")

	p.setHidden(true)
	testkit.Eventually(t, "the hidden page to let go", func() bool { return !s.room(code).Seats[1].Connected })
	owen.draw(0, 0)
	testkit.Eventually(t, "a push", func() bool { return len(device.Pushes()) > 0 })
	p.until(`document.title.startsWith('● Your turn')`)

	payload, _ := json.Marshal(device.Pushes()[0].Notification)
	p.deliverPush(p.worker(s.URL), string(payload))
	shows := func(want string) {
		t.Helper()
		testkit.Eventually(t, "the notifications to be "+want, func() bool { return read[string](p, shownNotifications) == want })
	}
	shows("Your turn: Owen: r/" + code)
	p.setHidden(false)
	shows("")
	p.draw(1)

	p.open(s.URL + "/account")
	p.click("Sign out")
	p.until(`!localStorage.subscribed && !JSON.parse(localStorage['doublecross.preferences']).notify`)
	p.sees("You are signed out")
}

func (p *tab) allowNotifications(origin string) {
	p.t.Helper()
	_, err := chromedp.CallBrowser(p.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "notifications"}, Setting: "granted",
		Origin: origin, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	if err != nil {
		p.t.Fatal(err)
	}
}

// deliverPush hands the service worker a push, as the browser does once it has decrypted one. It returns when the
// notification is on show, since Chromium forgets one if they are listed just before that.
func (p *tab) deliverPush(worker *tab, data string) {
	p.t.Helper()
	worker.expect(`(self.shown = false, registration.showNotification = async (...what) => {
		await ServiceWorkerRegistration.prototype.showNotification.apply(registration, what);
		self.shown = true;
	})`)
	origin := read[string](worker, `location.origin`)
	ctx, cancel := context.WithTimeout(p.ctx, testkit.Patience)
	defer cancel()
	updates := chromedp.Events(ctx, serviceworker.WorkerRegistrationUpdated)
	call(p, serviceworker.Enable, cdp.Empty{})
	defer call(p, serviceworker.Disable, cdp.Empty{}) // Only enabling lists the registrations.
	for update, err := range updates {
		if err != nil {
			p.t.Fatal(err)
		}
		for _, registration := range update.Registrations {
			call(p, serviceworker.DeliverPushMessage, serviceworker.DeliverPushMessageParams{Origin: origin, RegistrationID: registration.RegistrationID, Data: data})
			worker.until(`self.shown`)
			return
		}
	}
}
