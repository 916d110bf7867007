package web

import (
	"encoding/json"
	"fmt"
	"image/png"
	"net/url"
	"strings"
	"testing"
)

func TestTheManifestWorksUnderAnyPrefix(t *testing.T) {
	const path = "/assets/manifest.webmanifest"
	answer := get(t, path)
	var manifest struct {
		Start string `json:"start_url"`
		Scope string
		Icons []struct{ Src, Sizes string }
	}
	if err := json.Unmarshal(answer.Body.Bytes(), &manifest); err != nil || len(manifest.Icons) == 0 {
		t.Fatalf("%s: %v", answer.Body, err)
	}
	resolve := func(reference string) string {
		return (&url.URL{Path: "/dots" + path}).ResolveReference(&url.URL{Path: reference}).Path
	}
	if resolve(manifest.Start) != "/dots/" || resolve(manifest.Scope) != "/dots/" {
		t.Errorf("it starts at %s, within %s", resolve(manifest.Start), resolve(manifest.Scope))
	}
	for _, icon := range manifest.Icons {
		size, err := png.DecodeConfig(get(t, strings.TrimPrefix(resolve(icon.Src), "/dots")).Body)
		if err != nil || fmt.Sprintf("%dx%d", size.Width, size.Height) != icon.Sizes {
			t.Errorf("%s is %dx%d (%v), want %s", icon.Src, size.Width, size.Height, err, icon.Sizes)
		}
	}
	if policy := get(t, "/").Header().Get("Content-Security-Policy"); !strings.Contains(policy, "manifest-src 'self'") {
		t.Errorf("the policy forbids it: %s", policy)
	}
}
