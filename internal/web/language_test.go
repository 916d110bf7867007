package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/messages"
)

func TestTheSettingOrElseTheBrowserChoosesTheLanguage(t *testing.T) {
	for _, c := range []struct{ accept, setting, want string }{
		{"", "", "en"},
		{"*", "", "en"},
		{"not a;;language", "", "en"},
		{"ja", "", "en"},
		{"es-419,es;q=0.9,en;q=0.8", "", "es"},
		{"ca,PT-br;q=0.9", "", "pt"},
		{"en;q=0.5,fr-CA", "", "fr"},
		{"de;q=0,ja", "", "en"},
		{"zh-Hans-CN", "", "zh"},
		{"de", "ar", "ar"},
		{"de", "en", "en"},
		{"de", "../x", "de"},
	} {
		answer := get(t, "/", "Accept-Language", c.accept, "Cookie", languageCookie+"="+c.setting)
		page := answer.Body.String()
		if !strings.Contains(page, `<html lang="`+c.want+`"`) || strings.Count(page, "/text/"+c.want+"/") != strings.Count(page, "/text/") {
			t.Errorf("%+v gave %s", c, page)
		}
	}
}

func TestNoCacheTakesOneLanguageForAnother(t *testing.T) {
	english := get(t, "/").Header().Get("ETag")
	for _, l := range messages.Languages()[1:] {
		for path, status := range map[string]int{"/": http.StatusOK, "/no/page": http.StatusNotFound} {
			answer := get(t, path, "Accept-Language", l.Code, "If-None-Match", english)
			vary := strings.Join(answer.Header().Values("Vary"), ", ")
			if answer.Code != status || !strings.Contains(vary, "Accept-Language, Cookie") {
				t.Errorf("%s in %s: status %d, Vary %q", path, l.Code, answer.Code, vary)
			}
			if page := answer.Body.String(); strings.Contains(page, "There is no page") || strings.Contains(page, "needs JavaScript") {
				t.Errorf("%s in %s has English in it: %s", path, l.Code, page)
			}
		}
	}
}
