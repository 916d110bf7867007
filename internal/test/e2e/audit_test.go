package e2e

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

const axeViolations = `axe.run({resultTypes: ['violations'], preload: false}).then(result =>
	result.violations.flatMap(rule => rule.nodes.map(node => rule.id + ' at ' + node.target + ': ' + node.failureSummary)))`

// excessWidth gives the page some frames to fit, since what is fixed to the window lags just after a resize.
const excessWidth = `(async width => {
	const excess = () => Math.max(document.documentElement.scrollWidth - width,
		...[...document.querySelectorAll('dialog')].map(dialog => dialog.scrollWidth - dialog.clientWidth));
	for (let frame = 0; frame < 60 && excess() > 0; frame++) await new Promise(requestAnimationFrame);
	return excess();
})(%s)`

// settled waits for the page to be drawn anew, and for the animations that have an end.
const settled = `(async () => {
	for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
	const ending = document.getAnimations().filter(animation => animation.effect.getComputedTiming().endTime < 3000);
	return Boolean(await Promise.allSettled(ending.map(animation => animation.finished)));
})()`

func (p *tab) loadAxe() {
	p.t.Helper()
	if !read[bool](p, `'axe' in window`) {
		axe, err := os.ReadFile(filepath.Join(testkit.Root(p.t), "internal/web/node_modules/axe-core/axe.min.js"))
		if err != nil {
			testkit.Skip(p.t, "axe-core is not installed: run npm ci in internal/web")
		}
		read[bool](p, string(axe)+";true")
	}
}

// audit checks the present screen: axe-core finds nothing in either theme, and nothing sticks out
// of the window.
func (p *tab) audit(screen string) {
	p.t.Helper()
	p.loadAxe()
	for _, theme := range []string{"dark", "light"} {
		p.prefer("prefers-color-scheme", theme)
		for _, violation := range read[[]string](p, axeViolations) {
			p.t.Errorf("%s, %s, %s: %s", screen, p.device.name, theme, violation)
		}
		p.saveScreenshots(screen + "-" + theme)
	}
	if pixels := read[int](p, excessWidth, p.device.width); pixels > 0 {
		p.t.Errorf("%s is %d px too wide for a %s", screen, pixels, p.device.name)
	}
}

// prefer sets one of the system's preferences, and resets the others.
func (p *tab) prefer(feature, value string) {
	p.t.Helper()
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
}

func (p *tab) saveScreenshots(name string) {
	p.t.Helper()
	folder := os.Getenv("E2E_SCREENSHOTS")
	if folder == "" {
		return
	}
	defer p.use(p.device)
	for _, d := range []device{phone, tablet, desktop} {
		p.use(d)
		read[bool](p, settled)
		picture := call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{}).Data
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%s.png", name, d.name)), picture, 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
}
