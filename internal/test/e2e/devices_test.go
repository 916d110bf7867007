package e2e

import "testing"

func TestOnlyAnOldBrowserIsToldThatItIsOld(t *testing.T) {
	t.Parallel()
	p := visit(t, phone, startService(t).site)
	p.sees("Play now")
	p.expect(`!document.body.innerText.includes('too old')`)

	// An old browser skips the rule whose condition it does not meet.
	p.expect(`(sheet => {
		sheet.deleteRule([...sheet.cssRules].findIndex(rule => rule.conditionText === 'selector(&)'));
		return document.body.innerText.startsWith('This browser is too old');
	})(document.styleSheets[0])`)
}
