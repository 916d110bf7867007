package e2e

import (
	"encoding/json"
	"io/fs"
	"strings"

	"github.com/chromedp/cdproto/emulation"

	"github.com/doublecross/doublecross/internal/messages"
)

// A reader is a tab whose browser asks for a language.
type reader struct {
	*tab
	language string
}

func (p *tab) reading(language string) reader {
	p.t.Helper()
	call(p, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: read[string](p, `navigator.userAgent`), AcceptLanguage: language})
	return reader{p, language}
}

// text returns what the catalogue has under a key that has no plural forms, with a Latin name if it takes one.
func (r reader) text(key string, name ...string) string {
	r.t.Helper()
	area, entry, _ := strings.Cut(key, ".")
	var texts map[string]any
	data, err := fs.ReadFile(messages.Files, r.language+"/"+area+".json")
	if err == nil {
		err = json.Unmarshal(data, &texts)
	}
	text, ok := texts[entry].(string)
	if !ok {
		r.t.Fatalf("%s has no text %s: %v", r.language, key, err)
	}
	given := strings.Join(name, "")
	if r.language == "ar" {
		given = "\u2066" + given + "\u2069"
	}
	return strings.Replace(text, "{name}", given, 1)
}

// tap clicks the controls that have these keys' texts, in turn.
func (r reader) tap(keys ...string) {
	r.t.Helper()
	for _, key := range keys {
		r.click(r.text(key))
	}
}
