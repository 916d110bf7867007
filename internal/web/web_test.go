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
	"slices"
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
	for _, path := range []string{"/", "/assets/room/room.js"} {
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

func TestTheBundleExportsEachNameOnceAndLeavesOutWhatLoadsOnDemand(t *testing.T) {
	app, err := fs.Sub(embedded, "app")
	if err != nil {
		t.Fatal(err)
	}
	first, err := bundleImports(app, "main.js")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(first.modules, "room/game.js") || slices.Contains(first.modules, "room/host-dialogs.js") ||
		!bytes.Contains(first.code, []byte(`import("./room/host-dialogs.js")`)) {
		t.Errorf("the bundle holds %v", first.modules)
	}
	exported := regexp.MustCompile(`(?m)^export (?:async )?(?:function|const|let|class|\{) (\w+)`)
	exporters := map[string]string{"needs": "each module that loads on demand"}
	for _, module := range first.modules {
		source, err := fs.ReadFile(app, module)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range exported.FindAllStringSubmatch(string(source), -1) {
			if other, taken := exporters[found[1]]; taken {
				t.Errorf("%s is exported by both %s and %s: rename one", found[1], module, other)
			}
			exporters[found[1]] = module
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
