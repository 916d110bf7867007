package web

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	keepsakeCookie   = "doublecross.guest"
	maxKeepsakeBytes = 3800                 // a cookie holds 4,096, with its name and attributes
	keepsakeLasts    = 400 * 24 * time.Hour // the longest that browsers allow
)

// putKeepsake hands a page's text back as a cookie, or with no text removes that. Safari deletes what
// scripts stored after a week without a visit, but keeps a cookie that a server set. The server never reads it.
//
// Another site cannot send a PUT. The cookie has no path, so it gets the folder at which the site is mounted.
func putKeepsake(w http.ResponseWriter, r *http.Request) {
	text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxKeepsakeBytes))
	if err == nil {
		text, err = base64.StdEncoding.AppendDecode(nil, text)
	}
	if err != nil {
		http.Error(w, fmt.Sprintf("a keepsake must be at most %d bytes of base64", maxKeepsakeBytes), http.StatusBadRequest)
		return
	}
	cookie := &http.Cookie{ //nolint:gosec // The page reads it back, and it is Secure wherever the site is.
		Name: keepsakeCookie, Value: base64.StdEncoding.EncodeToString(text), MaxAge: int(keepsakeLasts.Seconds()),
		SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	}
	if len(text) == 0 {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
	w.WriteHeader(http.StatusNoContent)
}
