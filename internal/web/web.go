// Package web is the browser app: the files under app, and the handler that serves them.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

//go:embed app
var embedded embed.FS

// Handler serves the app's pages (/, /tv, /r/{code} and /r/{code}/{n}) and its files under
// /assets/. Any other path gets a page that says so, with status 404. Every address in a page is
// relative, so the handler can be mounted under any prefix.
func Handler() http.Handler { return embeddedSite() }

var embeddedSite = sync.OnceValue(func() *site {
	files, err := fs.Sub(embedded, "app")
	if err != nil {
		panic(err)
	}
	s, err := loadSite(files)
	if err != nil {
		panic(err) // the files are part of the binary, and the tests load them
	}
	return s
})

type site struct {
	assets map[string]*resource // by their path under /assets/
	pages  *pages
}

func loadSite(files fs.FS) (*site, error) {
	assets, err := loadAssets(files)
	if err != nil {
		return nil, err
	}
	pages, err := loadPages(files, assets)
	if err != nil {
		return nil, err
	}
	return &site{assets: assets, pages: pages}, nil
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")

	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "pages can only be read", http.StatusMethodNotAllowed)
		return
	}
	depth := max(strings.Count(r.URL.EscapedPath(), "/")-1, 0)
	name, isAsset := strings.CutPrefix(r.URL.Path, "/assets/")
	if isAsset && s.assets[name] != nil {
		s.assets[name].serve(w, r)
		return
	}
	header.Set("Content-Security-Policy", s.pages.policy)
	header.Set("Referrer-Policy", "same-origin") // a room's address is its invitation
	switch {
	case isAsset && name == "qr.svg":
		serveQR(w, r)
	case isAppPath(r.URL.Path) && depth < len(s.pages.app):
		s.pages.app[depth].serve(w, r)
	default:
		s.pages.serveMissing(w, depth)
	}
}

// isAppPath reports whether the app's router knows a path. The app itself explains a wrong code.
func isAppPath(path string) bool {
	parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(path, "/"), "/"), "/")
	switch len(parts) {
	case 1:
		return parts[0] == "" || parts[0] == "tv"
	case 2:
		return parts[0] == "r" && parts[1] != ""
	case 3:
		return parts[0] == "r" && parts[1] != "" && parts[2] != "" && strings.Trim(parts[2], "0123456789") == ""
	}
	return false
}
