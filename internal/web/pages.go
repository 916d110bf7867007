package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io/fs"
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// importMap lets Preact's files be served as its package has them. It is the only inline script.
const importMap = `{"imports":{"preact":"./assets/lib/preact/preact.js","preact/hooks":"./assets/lib/preact/hooks.js"}}`

// firstAreas are the parts of the catalogue that every page loads.
var firstAreas = []string{"app", "board", "home", "room"}

// pages draws the HTML that starts the app, and the page for a wrong address.
type pages struct {
	policy   string
	template *template.Template
	routes   routes
	modules  []string // what main.js imports, which the browser may then fetch all at once
}

func loadPages(app fs.FS) (*pages, error) {
	tmpl, err := template.New("page.html").Funcs(template.FuncMap{
		"t": func(key string) string { return messages.English(key, nil) },
	}).ParseFS(app, "page.html")
	if err != nil {
		return nil, err
	}
	routes, err := loadRoutes(app)
	if err != nil {
		return nil, err
	}
	modules, err := staticImports(app, "main.js")
	if err != nil {
		return nil, err
	}
	modules = append(modules, "lib/preact/preact.js", "lib/preact/hooks.js")
	return &pages{policy: contentPolicy(), template: tmpl, routes: routes, modules: modules}, nil
}

func contentPolicy() string {
	sum := sha256.Sum256([]byte(importMap))
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'",
		"style-src 'self'",
		"img-src 'self'",
		"font-src 'self'",
		"connect-src 'self'",
		"base-uri 'self'",
		"form-action 'self'",
		"frame-ancestors 'none'",
		"require-trusted-types-for 'script'",
	}, "; ")
}

// serve answers with the app if it has a page at the request's path, and otherwise with a 404.
func (p *pages) serve(w http.ResponseWriter, r *http.Request) {
	path := r.URL.EscapedPath()
	found := p.routes.has(path)
	var page bytes.Buffer
	err := p.template.Execute(&page, map[string]any{
		"Found":     found,
		"Base":      "./" + strings.Repeat("../", max(strings.Count(path, "/")-1, 0)),     // wherever the site is mounted
		"ImportMap": template.HTML(`<script type="importmap">` + importMap + `</script>`), //nolint:gosec // a constant, with nothing from a request in it
		"Modules":   p.modules,
		"Areas":     firstAreas,
		"Routes":    p.routes.pages,
		"Ladder":    proto.Ladder(),
	})
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case found:
		newAsset(htmlType, page.Bytes(), nil).serve(w, r)
	default:
		w.Header().Set("Content-Type", htmlType)
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page.Bytes()) // the visitor may have gone
	}
}
