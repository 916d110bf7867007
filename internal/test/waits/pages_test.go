package waits

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/browsertest"
	"github.com/doublecross/doublecross/proto/client"
)

var slowdown = flag.Float64("slowdown", 4, "how many times slower the phone is than this machine")

// pageRows are a path, and the selector of what its visitor came for. Ada opens those that begin with a star.
var pageRows = []row{
	{"home", "/ main .primary"},
	{"invitation", "/r/$waiting main .primary"},
	{"watching", "/r/$late .paper"},
	{"replay", "/r/$finished/1 .paper"},
	{"lesson", "/learn/$lesson .paper"},
	{"puzzle", "/puzzles/$puzzle .paper"},
	{"analysis", "/analysis .paper"},
	{"new-tournament", "/t/new main .primary"},
	{"tournament", "/t/$tournament main .primary"},
	{"sign-in", "/signin main .primary"},
	{"profile", "/players/Ada main h1"},
	{"class", "*/g/$class main h1"},
}

// whenShown notes the time after the first frame that has an element, and the requests by then.
const whenShown = `window.shown = new Promise(done => {
	const observer = new MutationObserver(() => {
		if (!document.querySelector(%q)) return;
		observer.disconnect();
		const requests = performance.getEntriesByType('resource').length + 1;
		requestAnimationFrame(() => scheduler.postTask(() => done({ms: performance.now(), requests}), {priority: 'user-blocking'}));
	});
	observer.observe(document, {childList: true, subtree: true});
})`

func (s *site) pages(b *testing.B) {
	s.each(b, pageRows, func(b *testing.B, text string) {
		text, signedIn := strings.CutPrefix(text, "*")
		path, selector, _ := strings.Cut(text, " ")
		s.ask(b, "GET "+path[1:], func() {}) // A server bundles the app for its first visitor.
		url, down := slowLink(b, s.Addr)
		report(b, func() figures {
			p := newPhone(b)
			defer p.close()
			if signedIn {
				p.signIn(s)
			}
			p.beforeEachPage(fmt.Sprintf(whenShown, selector))
			visit := func() figures {
				call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: *slowdown})
				defer call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 1})
				down.carried()
				p.open(url + path)
				f := evaluate[figures](p, "shown")
				f["kB"] = float64(down.carried()) / 1000
				return f
			}
			f := visit()
			evaluate[bool](p, "navigator.serviceWorker.ready.then(() => true)")
			p.open("about:blank")
			f["ms-again"] = visit()["ms"]
			return f
		})
	})
}

// moves times the page's main thread over ten moves of a late game, with their animations unless the row is still. The thread's own clock is
// used, with no throttling, so other work on the machine hardly counts.
func (s *site) moves(b *testing.B) {
	const count, pause = 10, 800 * time.Millisecond
	s.each(b, []row{{"watched", "watched $side"}, {"played", "played $side"}, {"still", "still $side"}}, func(b *testing.B, text string) {
		z := sizes[slices.IndexFunc(sizes, func(z size) bool { return strings.HasSuffix(text, fmt.Sprint(" ", z.side)) })]
		moves, playing := gameOf(b, z), strings.HasPrefix(text, "played")
		from := min(len(moves)*9/10, len(moves)-2*count-1)
		report(b, func() figures {
			code := s.room(b, z, moves[:from])
			players := []*client.Conn{s.sit(b, code, s.ada.Token), s.sit(b, code, s.owen.Token)}
			p := newPhone(b)
			defer p.close()
			if playing {
				p.signIn(s)
			}
			if strings.HasPrefix(text, "still") {
				call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}})
			}
			p.beforeEachPage(fmt.Sprintf(whenShown, ".paper"))
			p.open(s.URL + "/r/" + code)
			evaluate[bool](p, "Promise.all([shown, navigator.serviceWorker.ready]).then(() => true)")
			call(p, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
			var spent float64
			for i, edge := range moves[from : from+2*count] { // The first half warms the scripts up.
				room := roomAt(b, players[0], from+i)
				at := p.middleOf(z, edge)
				before := p.busy()
				if playing && room.Turn == 0 {
					p.do(chromedp.MouseClickXY(at[0], at[1]))
				} else {
					check(b, players[room.Turn].Do(b.Context(), client.Move(&room, edge)))
				}
				if roomAt(b, players[0], from+i+1); i >= count {
					time.Sleep(pause)
					spent += p.busy() - before
				} else {
					time.Sleep(pause / 2)
				}
			}
			return figures{"ms": *slowdown * 1000 * spent / count}
		})
	})
}

// A phone is a tab that shares nothing with any other.
type phone struct {
	b     *testing.B
	ctx   context.Context
	close func()
}

func newPhone(b *testing.B) *phone {
	ctx, cancel := chromedp.NewContext(browsertest.Start(b), chromedp.WithNewBrowserContext())
	check(b, chromedp.Do(ctx)) // The tab lasts as long as the context that opens it.
	p := &phone{b, ctx, cancel}
	call(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 360, Height: 740, DeviceScaleFactor: 1, Mobile: true})
	return p
}

func (p *phone) do(action chromedp.Action[chromedp.Void]) { run(p, action) }

func run[T any](p *phone, action chromedp.Action[T]) T {
	p.b.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, testkit.Patience)
	defer cancel()
	return must(chromedp.Run(ctx, action))(p.b)
}

func call[P, R any](p *phone, command cdp.Command[P, R], params P) (result R) {
	p.b.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) (err error) {
		result, err = cdp.Call(ctx, target, command, params)
		return err
	}))
	return result
}

func evaluate[T any](p *phone, script string) T {
	p.b.Helper()
	return run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func (p *phone) open(url string) { p.do(chromedp.Navigate(url)) }

func (p *phone) beforeEachPage(script string) {
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (p *phone) signIn(s *site) {
	p.beforeEachPage(fmt.Sprintf(`if (origin !== 'null') localStorage['doublecross.account'] = %q`, encode(p.b, s.ada)))
}

// middleOf returns where an edge is in the window.
func (p *phone) middleOf(z size, edge int) [2]float64 {
	from, to := setupOf(z).Size.Edge(edge).Points()
	return evaluate[[2]float64](p, fmt.Sprintf(
		`(({x, y}) => [x, y])(new DOMPoint(%d, %d).matrixTransform(document.querySelector('.paper .drawing').getScreenCTM()))`,
		50*(from.X+to.X), 50*(from.Y+to.Y)))
}

// busy returns the seconds for which the page's main thread has run.
func (p *phone) busy() float64 {
	metrics := call(p, performance.GetMetrics, cdp.Empty{}).Metrics
	return metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}
