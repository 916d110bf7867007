package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/browsertest"
)

const lanHost = browsertest.LANHost

var browser = browsertest.Start

func TestMain(m *testing.M) {
	m.Run()
	browsertest.Stop()
}

type device struct {
	name          string
	width, height int64
	touch         bool
}

var (
	phone   = device{"phone", 360, 740, true}
	tablet  = device{"tablet", 820, 1180, true}
	desktop = device{"desktop", 1280, 800, false}
)

// A tab is one page. Whatever it logs as an error or warning fails the test, unless tolerated.
type tab struct {
	t      *testing.T
	ctx    context.Context
	device device

	mu        sync.Mutex
	tolerated []string

	stays atomic.Bool  // when the browser asks before leaving a page; by default it leaves
	asked atomic.Int32 // how often that was answered
}

// newPerson returns a blank tab that shares no storage with any other.
func newPerson(t *testing.T, d device) *tab {
	t.Helper()
	return openTab(browser(t), t, d, chromedp.WithNewBrowserContext())
}

// visit is a new person opening an address.
func visit(t *testing.T, d device, url string) *tab {
	t.Helper()
	p := newPerson(t, d)
	p.open(url)
	return p
}

// secondTab returns another blank tab of the same person's.
func (p *tab) secondTab() *tab {
	p.t.Helper()
	return openTab(p.ctx, p.t, p.device)
}

func openTab(parent context.Context, t *testing.T, d device, options ...chromedp.ContextOption) *tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	p := &tab{t: t, ctx: ctx}
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.judge(message)
		}
	})
	questions := chromedp.Events(ctx, page.JavascriptDialogOpening)
	reading.Go(func() {
		for _, err := range questions {
			if err != nil {
				return
			}
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: !p.stays.Load()}) // The tab may be closing.
			p.asked.Add(1)
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			text, _ := evaluate[string](p, `location.href + "\n" + document.body.innerText`)
			t.Logf("the page showed: %.2000s", text)
		}
		cancel()
		reading.Wait()
	})
	p.use(d)
	p.beforeEachPage(pageSetUp)
	return p
}

// pageSetUp gives tests the page's own modules (package web's parts), and hides the service worker from all but those that ask
// for it with [tab.allowWorker]: storing the whole app would slow every one of them.
const pageSetUp = `
	window.appModule = name => importPart(name);
	Object.defineProperty(navigator, 'serviceWorker', {value: undefined, configurable: true});`

func (p *tab) allowWorker() {
	p.t.Helper()
	p.beforeEachPage(`delete navigator.serviceWorker`)
}

func (p *tab) judge(message chromedp.ConsoleMessage) {
	if p.t.Context().Err() != nil {
		return // The test is over, and its server may stop before this tab closes.
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	serious := slices.Contains([]chromedp.ConsoleType{"error", "warning", chromedp.ConsoleException}, message.Type)
	if serious && !slices.ContainsFunc(p.tolerated, func(part string) bool { return strings.Contains(message.Text, part) }) {
		p.t.Errorf("console %s at %s:%d: %s", message.Type, message.URL, message.Line+1, message.Text)
	}
}

// tolerate allows console messages that contain any of these, such as those of a broken network.
func (p *tab) tolerate(parts ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tolerated = append(p.tolerated, parts...)
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, testkit.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func call[P, R any](p *tab, command cdp.Command[P, R], params P) (result R) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) (err error) {
		result, err = cdp.Call(ctx, target, command, params)
		return err
	}))
	return result
}

func (p *tab) use(d device) {
	p.t.Helper()
	p.device = d
	call(p, emulation.SetDeviceMetricsOverride,
		emulation.SetDeviceMetricsOverrideParams{Width: d.width, Height: d.height, DeviceScaleFactor: 1, Mobile: d.touch})
	call(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: d.touch, MaxTouchPoints: 2})
}

// beforeEachPage runs a script in every page that the tab loads from now on, ahead of the app.
func (p *tab) beforeEachPage(script string) {
	p.t.Helper()
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (p *tab) open(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
}

// evaluate runs a script, in which each %s stands for an argument as JSON.
func evaluate[T any](p *tab, script string, args ...any) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, testkit.Patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](withArgs(script, args), chromedp.EvalAwaitPromise))
}

func withArgs(script string, args []any) string {
	for _, arg := range args {
		encoded, _ := json.Marshal(arg) // strings and numbers
		script = strings.Replace(script, "%s", string(encoded), 1)
	}
	return script
}

// read is evaluate for scripts that must not fail.
func read[T any](p *tab, script string, args ...any) T {
	p.t.Helper()
	value, err := evaluate[T](p, script, args...)
	if err != nil {
		p.t.Fatalf("%.200s: %v", withArgs(script, args), err)
	}
	return value
}

// until waits for an expression to be truthy. It may throw meanwhile, as while a page loads.
func (p *tab) until(expression string, args ...any) {
	p.t.Helper()
	testkit.Eventually(p.t, withArgs(expression, args), func() bool {
		holds, err := evaluate[bool](p, fmt.Sprintf("Boolean(%s)", expression), args...)
		return err == nil && holds
	})
}

// expect checks at once that an expression is truthy.
func (p *tab) expect(expression string, args ...any) {
	p.t.Helper()
	if !read[bool](p, fmt.Sprintf("Boolean(%s)", expression), args...) {
		p.t.Fatalf("expected %s", withArgs(expression, args))
	}
}

// visibleText leaves out what only screen readers get.
const visibleText = `[...document.querySelectorAll('header, main, aside, dialog, .toast')].map(e => e.innerText).join('\n')`

func (p *tab) sees(text string) {
	p.t.Helper()
	p.until(visibleText+`.includes(%s)`, text)
}

func (p *tab) stopsSeeing(text string) {
	p.t.Helper()
	p.until(`!`+visibleText+`.includes(%s)`, text)
}

// hears waits for a screen reader to be told something. An open dialog hides the page from it.
func (p *tab) hears(text string) {
	p.t.Helper()
	p.until(`(document.querySelector('dialog[open]') ?? document).querySelector('.announcements[aria-live]').textContent.includes(%s)`, text)
}

// has waits until exactly n elements match a selector.
func (p *tab) has(n int, selector string) {
	p.t.Helper()
	p.until(`document.querySelectorAll(%s).length === %s`, selector, n)
}

// code waits until the tab is in a room, and returns its code.
func (p *tab) code() string {
	p.t.Helper()
	const match = `/\/r\/(\w{8})/.exec(location.pathname)`
	p.until(match)
	return read[string](p, match+`[1]`)
}
