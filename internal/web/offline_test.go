package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func releaseFolderOf(t *testing.T) string {
	t.Helper()
	return "/assets/" + get(t, "/").Header().Get(releaseHeader) + "/"
}

func TestOnlyAReleasesOwnFilesMayBeKept(t *testing.T) {
	own, other := releaseFolderOf(t), "/assets/0123456789ab/"
	for path, want := range map[string]string{
		own + "js/home-home.js": keepForGood, other + "js/home-home.js": askEachTime, "/assets/js/home-home.js": askEachTime, "/sw.js": askEachTime, "/": askEachTime,
		own + "all/de": "no-store", other + "all/de": "", other + engineName: "", own + "missing.js": "",
	} {
		answer := get(t, path)
		if got := answer.Header().Get("Cache-Control"); got != want || (answer.Code == http.StatusOK) != (want != "") {
			t.Errorf("%s: status %d with the caching %q, want %q", path, answer.Code, got, want)
		}
	}
}

func TestEveryNodeHasTheSameServiceWorker(t *testing.T) {
	other, err := loadSite()
	if err != nil {
		t.Fatal(err)
	}
	answer := httptest.NewRecorder()
	other.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/sw.js", nil))
	if answer.Body.String() != get(t, "/sw.js").Body.String() {
		t.Error("it differs, so a browser would install it again and again")
	}
}

func TestThePackHoldsTheWholeAppInOneLanguage(t *testing.T) {
	folder := releaseFolderOf(t)
	answer := get(t, folder+"all/de")
	_, parameters, _ := mime.ParseMediaType(answer.Header().Get("Content-Type"))
	t.Logf("%d bytes to download", answer.Body.Len())
	unzipped, err := gzip.NewReader(answer.Body)
	if err != nil {
		t.Fatal(err)
	}
	files, form := map[string]string{}, multipart.NewReader(unzipped, parameters["boundary"])
	for part, err := form.NextPart(); err == nil; part, err = form.NextPart() {
		content, _ := io.ReadAll(part)
		name := part.FormName()
		files[name] = string(content)
		// Firefox ends a part at the boundary, even in the middle of a line.
		if strings.Contains(name, ".") && files[name] != get(t, folder+name).Body.String() || strings.Contains(files[name], parameters["boundary"]) {
			t.Errorf("%s is not as it is served, or holds the boundary", name)
		}
	}
	for name, want := range map[string]bool{
		"js/home-home.js": true, "js/room-host-dialogs.js": true, "text/de/lessons.json": true, "lib/fraunces/fraunces-600.woff2": true,
		"text/en/app.json": false, engineName: false,
	} {
		if _, has := files[name]; has != want {
			t.Errorf("%s: want packed to be %v", name, want)
		}
	}
	if page := files["page"]; !strings.Contains(page, `<html lang="de"`) || !strings.Contains(page, `<base href="./">`) {
		t.Errorf("the page is %.200s", page)
	}
}

func TestTheEngineComesInWhatABrowserCanRead(t *testing.T) {
	testkit.NeedEngine(t)
	path := releaseFolderOf(t) + engineName
	small, large := get(t, path, "Accept-Encoding", "gzip, br"), get(t, path, "Accept-Encoding", "gzip")
	unzipped, err := gzip.NewReader(large.Body)
	if err != nil || small.Header().Get("Content-Encoding") != "br" || large.Header().Get("Content-Encoding") != "gzip" {
		t.Fatal(err, small.Header(), large.Header())
	}
	first, _ := io.ReadAll(brotli.NewReader(small.Body))
	if second, _ := io.ReadAll(unzipped); !bytes.HasPrefix(first, []byte("\x00asm")) || !bytes.Equal(first, second) {
		t.Errorf("they unpack to %d and %d bytes, which must be the same module", len(first), len(second))
	}
}
