// Package web is the browser app: the files under app, and the handler that serves them.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed app
var embedded embed.FS

// Handler serves the pages that app/routes.json lists, and the app's files under /assets/. Any other
// path gets a page that says so, with status 404. Every address in a page is relative, so the handler
// can be mounted under any prefix.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { embeddedSite().ServeHTTP(w, r) })
}

// embeddedSite is loaded by the first request, so a server that no browser visits never pays for it.
var embeddedSite = sync.OnceValue(func() http.Handler {
	handler, err := loadSite()
	if err != nil {
		panic(err) // the files are part of the binary, and the tests load them
	}
	return handler
})

type site struct {
	release string            // names all that a browser gets, and is the folder under /assets/ that pages load it from
	assets  map[string]*asset // by their path in that folder
	offline map[string]*asset // likewise, but only for a page of this release
	worker  *asset
	pages   *pages
}

func loadSite() (http.Handler, error) {
	app, err := fs.Sub(embedded, "app")
	if err != nil {
		return nil, err
	}
	assets, err := loadAssets(app)
	if err != nil {
		return nil, err
	}
	routes, err := loadRoutes(app)
	if err != nil {
		return nil, err
	}
	bundle, err := bundleApp(app, routes.modules())
	if err != nil {
		return nil, err
	}
	for name, script := range bundle.scripts {
		assets[name] = newAsset(assetTypes[".js"], script, nil)
	}
	engine, glue := builtEngine()
	if engine != nil {
		assets[glueName] = newAsset(assetTypes[".js"], glue, minifiers[".js"])
	}
	s := &site{release: releaseOf(app, engine), assets: assets}
	s.pages = &pages{routes: routes, parts: bundle.parts, files: assets, assets: "assets/" + s.release + "/", engine: len(engine)}
	if s.pages.templates, err = loadTemplates(app); err != nil {
		return nil, err
	}
	s.offline = s.offlineFiles(engine)
	if s.worker, err = s.serviceWorker(app); err != nil {
		return nil, err
	}
	compress, err := gzhttp.NewWrapper(gzhttp.MinSize(256), gzhttp.CompressionLevel(9), gzhttp.EnableZstd(false))
	if err != nil {
		return nil, err
	}
	return compress(s), nil
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set(releaseHeader, s.release)

	if r.Method == http.MethodPut && r.URL.Path == "/keepsake" {
		putKeepsake(w, r)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "pages can only be read", http.StatusMethodNotAllowed)
		return
	}
	name, isAsset := strings.CutPrefix(r.URL.Path, "/assets/")
	if file, caching := s.find(name, r); isAsset && file != nil {
		file.serve(w, r, caching)
		return
	}
	if r.URL.Path == "/sw.js" { // a service worker may answer only for its own folder
		s.worker.serve(w, r, askEachTime)
		return
	}
	header.Set("Content-Security-Policy", contentPolicy(nil))
	header.Set("Referrer-Policy", "same-origin") // a room's address is its invitation
	if isAsset && name == "qr.svg" {
		serveQR(w, r)
		return
	}
	s.pages.serve(w, r)
}
