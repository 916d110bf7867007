// Package browsertest runs a Chromium that can reach nothing but loopback.
package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// LANHost is a name for loopback that Chromium does not take for a secure context.
const LANHost = "table.test"

// chromium is the one browser that all tests share, started by the first that needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// Stop ends the browser. TestMain calls it.
func Stop() {
	if chromium.stop != nil {
		chromium.stop()
	}
}

// Start returns the browser, or skips the test if there is none.
func Start(tb testing.TB) context.Context {
	tb.Helper()
	path := testkit.Need(tb, "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.IgnoreCertErrors, // for the tests' own TLS proxy
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			// Otherwise Chromium drops the input that comes before a page has been painted.
			chromedp.Flag("allow-pre-commit-input", true),
			// Each of these costs every new window a process of its own, which no test needs.
			chromedp.Flag("disable-features", "Translate,SpareRendererForSitePerProcess,InitialWebUI,"+
				"PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("host-resolver-rules", "MAP "+LANHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		)
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
		chromium.stop = func() { cancel(); release() }
	})
	if chromium.err != nil {
		tb.Fatalf("starting Chromium: %v", chromium.err)
	}
	return chromium.ctx
}
