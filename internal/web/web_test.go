package web

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"rsc.io/qr"
)

func get(t *testing.T, target string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	answer := httptest.NewRecorder()
	Handler().ServeHTTP(answer, request)
	return answer
}

func TestEveryPageFindsItsFilesUnderAnyPrefix(t *testing.T) {
	reference := regexp.MustCompile(`(?:href|src)="([^"]+)"`)
	for path, status := range map[string]int{
		"/": 200, "/tv": 200, "/tv/": 200, "/r/K7QM2X4P": 200, "/r/k7qm%202x4p/": 200, "/r/K7QM2X4P/12": 200, "/r/K7QM2X4P/1/": 200,
		"/r": 404, "/r/": 404, "/r/K7QM2X4P/x": 404, "/a/b/c/d/e/f": 404, "/a%2Fb": 404,
		"/assets/": 404, "/assets/page.html": 404, "/assets/missing.js": 404,
	} {
		answer := get(t, path)
		if answer.Code != status || !strings.Contains(answer.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: status %d with headers %v, want %d and a policy", path, answer.Code, answer.Header(), status)
		}
		references := reference.FindAllStringSubmatch(answer.Body.String(), -1)
		base, err := new(url.URL).Parse("https://example.test/some/prefix" + path)
		if err == nil {
			base, err = base.Parse(references[0][1])
		}
		if err != nil || base.Path != "/some/prefix/" {
			t.Fatalf("%s: the base is %v, %v", path, base, err)
		}
		for _, found := range references[1:] {
			if file := "/" + strings.TrimPrefix(found[1], "./"); get(t, file).Code != http.StatusOK {
				t.Errorf("%s refers to %s, which is not served", path, file)
			}
		}
	}
}

func TestFilesAreCompressedAndRevalidated(t *testing.T) {
	for _, path := range []string{"/", "/assets/js/home-home.js"} {
		plain, zipped := get(t, path, "Accept-Encoding", "br, gzip;q=0"), get(t, path, "Accept-Encoding", "br, gzip;q=0.5")
		reader, err := gzip.NewReader(zipped.Body)
		if err != nil {
			t.Fatal(err)
		}
		if unzipped, err := io.ReadAll(reader); err != nil || !bytes.Equal(unzipped, plain.Body.Bytes()) {
			t.Errorf("%s differs once unzipped (%v)", path, err)
		}
		tag := zipped.Header().Get("ETag")
		if status := get(t, path, "Accept-Encoding", "gzip", "If-None-Match", tag).Code; status != http.StatusNotModified {
			t.Errorf("%s with its ETag: status %d", path, status)
		}
	}
}

func TestEveryFileMinifies(t *testing.T) {
	app, err := fs.Sub(embedded, "app")
	if err != nil {
		t.Fatal(err)
	}
	assets, err := loadAssets(app)
	if err != nil {
		t.Fatal(err)
	}
	for name, asset := range assets {
		if content, err := asset.content(); err != nil || bytes.Contains(content, []byte("@param")) {
			t.Errorf("%s was not minified: %v", name, err)
		}
	}
}

func TestAPageNamesAllThatItNeeds(t *testing.T) {
	page := get(t, "/learn/chains", "Accept-Language", "de").Body.String()
	for _, want := range []string{"js/learn-lessons.js", `data-sheet="replay/replay.css"`, `"study":{`, `"app":{`} {
		if !strings.Contains(page, want) {
			t.Errorf("a lesson's page lacks %s", want)
		}
	}
	if strings.Index(page, `data-sheet="learn/study.css"`) < strings.Index(page, `data-sheet="replay/replay.css"`) {
		t.Error("the sheets are out of order")
	}
	if !strings.Contains(get(t, "/t/new").Body.String(), `/js/tournament-form.js">`) {
		t.Error("/t/new is taken for a tournament")
	}
	// A browser opens six connections to a server that speaks HTTP/1.1, and a seventh file waits a round trip.
	file := regexp.MustCompile(`rel="(stylesheet|modulepreload)"|type="module"`)
	for _, path := range []string{"/", "/r/K7QM2X4P", "/r/K7QM2X4P/1", "/learn/chains", "/puzzles/daily", "/analysis", "/t/new"} {
		if n := len(file.FindAllString(get(t, path).Body.String(), -1)); n > 6 {
			t.Errorf("%s needs %d files: add to the lists in together", path, n)
		}
	}
}

func TestEveryNodeMakesTheSameBundleAndEachPartsFilesExist(t *testing.T) {
	app, _ := fs.Sub(embedded, "app")
	routes, _ := loadRoutes(app)
	again, err := bundleApp(app, routes.modules())
	if err != nil {
		t.Fatal(err)
	}
	for name, script := range again.scripts {
		if !bytes.Equal(get(t, "/assets/"+name).Body.Bytes(), script) || bytes.Contains(script, []byte(`import("`)) {
			t.Errorf("%s differs from the one that is served, or imports a module by itself", name)
		}
	}
	for module, p := range again.parts {
		files := append(p.Scripts, p.Styles...) //nolint:gocritic // p is a copy.
		for _, area := range p.Texts {
			files = append(files, "text/en/"+area+".json")
		}
		for _, name := range files {
			if get(t, "/assets/"+name).Code != http.StatusOK {
				t.Errorf("%s needs %s, which is not served", module, name)
			}
		}
	}
}

func TestQRCodes(t *testing.T) {
	const link = "http://192.168.1.20:8080/r/K7QM2X4P"
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		t.Fatal(err)
	}
	svg := get(t, "/assets/qr.svg?link="+url.QueryEscape(link)).Body.String()
	for y := range code.Size {
		for x := range code.Size {
			if drawn := strings.Contains(svg, fmt.Sprintf("M%d %dh", x+quietZone, y+quietZone)); drawn != code.Black(x, y) {
				t.Fatalf("module %d,%d: drawn is %v", x, y, drawn)
			}
		}
	}
	for _, bad := range []string{"", "hello", "mailto:a@example.test", link + strings.Repeat("x", maxLinkBytes)} {
		if status := get(t, "/assets/qr.svg?link="+url.QueryEscape(bad)).Code; status != http.StatusBadRequest {
			t.Errorf("link %.30q: status %d", bad, status)
		}
	}
}
