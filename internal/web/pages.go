package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io/fs"
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// libraries lets Preact's files be served as its package has them.
var libraries = map[string]string{"preact": "lib/preact/preact.js", "preact/hooks": "lib/preact/hooks.js"}

// firstAreas are the parts of the catalogue that every page loads.
var firstAreas = []string{"app", "board", "home", "room"}

// pages draws the HTML that starts the app, and the page for a wrong address.
type pages struct {
	policy    string
	templates map[messages.Language]*template.Template
	routes    routes
	importMap string // the only inline script
	assets    string // the release's folder, from the site's root
	engine    int    // its size in bytes, or 0 if this server has none
}

func loadPages(app fs.FS, bundled []string, assets string, engine int) (*pages, error) {
	templates := map[messages.Language]*template.Template{}
	for _, language := range messages.Languages() {
		tmpl, err := template.New("page.html").Funcs(template.FuncMap{"t": language.Texts()}).ParseFS(app, "page.html")
		if err != nil {
			return nil, err
		}
		templates[language] = tmpl
	}
	routes, err := loadRoutes(app)
	if err != nil {
		return nil, err
	}
	imports := map[string]string{}
	for name, file := range libraries {
		imports[name] = "./" + assets + file
	}
	for _, name := range bundled {
		imports["./"+assets+name] = "./" + assets + bundleName
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return nil, err
	}
	return &pages{policy: contentPolicy(importMap), templates: templates, routes: routes, importMap: string(importMap), assets: assets, engine: engine}, nil
}

func contentPolicy(importMap []byte) string {
	sum := sha256.Sum256(importMap)
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'",
		"style-src 'self'",
		"img-src 'self'",
		"font-src 'self'",
		"manifest-src 'self'",
		"connect-src 'self'",
		"base-uri 'self'",
		"form-action 'self'",
		"frame-ancestors 'none'",
		"require-trusted-types-for 'script'",
	}, "; ")
}

// draw returns the page at an escaped path.
func (p *pages) draw(path string, language messages.Language, preview Preview) ([]byte, error) {
	var page bytes.Buffer
	err := p.templates[language].Execute(&page, map[string]any{
		"Language":  language,
		"Languages": messages.Languages(),
		"Preview":   preview,
		"Found":     p.routes.has(path),
		"Base":      "./" + strings.Repeat("../", max(strings.Count(path, "/")-1, 0)),       // wherever the site is mounted
		"ImportMap": template.HTML(`<script type="importmap">` + p.importMap + `</script>`), //nolint:gosec // made of file names, with nothing from a request in it
		"Modules":   []string{bundleName, "lib/preact/preact.js", "lib/preact/hooks.js"},
		"Assets":    p.assets,
		"Engine":    p.engine,
		"Areas":     firstAreas,
		"Routes":    p.routes.pages,
		"Ladder":    proto.Ladder(),
	})
	return page.Bytes(), err
}

// serve answers with the app if it has a page at the request's path, and otherwise with a 404.
func (p *pages) serve(w http.ResponseWriter, r *http.Request) {
	path := r.URL.EscapedPath()
	language := LanguageOf(r)
	w.Header().Add("Vary", "Accept-Language, Cookie")
	w.Header().Set("Content-Language", language.Code)
	page, err := p.draw(path, language, previewOf(r))
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case p.routes.has(path):
		newAsset(htmlType, page, nil).serve(w, r, askEachTime)
	default:
		w.Header().Set("Content-Type", htmlType)
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page) // the visitor may have gone
	}
}
