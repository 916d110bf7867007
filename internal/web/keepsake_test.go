package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAKeepsakeComesBackAsACookie(t *testing.T) {
	for _, c := range []struct {
		method, origin, body string
		status               int
		cookie               string
	}{
		{"PUT", "https://example.org", "e30=", 204, "doublecross.guest=e30=; Max-Age=34560000; Secure; SameSite=Lax"},
		{"PUT", "http://192.168.1.2", "", 204, "doublecross.guest=; Max-Age=0; SameSite=Lax"},
		{"PUT", "", "e30=; Domain=example.org", 400, ""},
		{"PUT", "", strings.Repeat("AAAA", 1000), 400, ""},
		{"POST", "https://elsewhere.example", "e30=", 405, ""},
	} {
		request, answer := httptest.NewRequestWithContext(t.Context(), c.method, "/keepsake", strings.NewReader(c.body)), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		Handler().ServeHTTP(answer, request)
		if cookie := answer.Header().Get("Set-Cookie"); answer.Code != c.status || cookie != c.cookie {
			t.Errorf("%s %.30q: got %d %s and the cookie %q", c.method, c.body, answer.Code, http.StatusText(answer.Code), cookie)
		}
	}
}
