package web

import (
	"net/http"

	"golang.org/x/text/language"

	"github.com/doublecross/doublecross/internal/messages"
)

// languageCookie holds the language setting. It is a cookie, unlike the other settings, because the
// server writes the page's language, direction and plain text before any script runs.
const languageCookie = "doublecross.language"

// LanguageOf returns the language that a visitor has set, or else the first of their browser's that
// the catalogue has, or else English.
func LanguageOf(r *http.Request) messages.Language {
	var wanted []string
	if cookie, err := r.Cookie(languageCookie); err == nil {
		wanted = append(wanted, cookie.Value)
	}
	tags, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")) // a malformed list names none
	for _, tag := range tags {
		base, _ := tag.Base()
		wanted = append(wanted, base.String())
	}
	known := messages.Languages()
	for _, code := range wanted {
		for _, l := range known {
			if l.Code == code {
				return l
			}
		}
	}
	return known[0]
}
