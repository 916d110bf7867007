package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAnalysisOutlastsAReloadAPasteAndAChangeOfSize(t *testing.T) {
	t.Parallel()
	const tree = "#size=2x2&moves=0.4.5&turn=a&lines=0.0.1.2_2.3_1.4.5_0.6"
	p := visit(t, phone, startService(t).URL+"/analysis"+tree)
	p.has(7, ".move-list button")
	p.clickEdge(7)
	const grown = `location.hash === '#size=2x2&moves=0.4.5.7&turn=a&lines=0.0.1.2_2.3_1.4.5.7_0.6'`
	p.until(grown)
	p.do(chromedp.Reload())
	p.has(8, ".move-list button")

	p.click("Paste")
	p.until(`Object.assign(document.querySelector('textarea'), {value: %s}).dispatchEvent(new Event('input'))`, twoChains)
	p.click("Open")
	p.has(0, ".move-list")
	p.until(`location.hash.includes('drawn')`)
	p.click("Undo")
	p.has(8, ".move-list button")
	p.until(grown)
	p.audit("analysis-undone")

	p.click("Set up")
	p.choose("Rows", "3")
	p.has(17, ".paper [data-edge]")
	p.click("Undo")
	p.has(12, ".paper [data-edge]")
	p.until(`location.hash.endsWith('&edit=' + encodeURIComponent('size=2x2&drawn=0.4.5.7&turn=a'))`)
	p.do(chromedp.Reload())
	p.click("Analyse")
	p.until(`location.hash === '#size=2x2&drawn=0.4.5.7&turn=a'`)

	for _, lines := range []string{"1.0_0.1", "0.0.0_0.1", "0.0_0.12", "0.0_x"} {
		if read[bool](p, `appModule('learn/variation.js').then(m => m.parseFragment(%s) !== null)`, "size=2x2&lines="+lines) {
			t.Errorf("the lines %q were accepted", lines)
		}
	}
}
