package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// importMap lets Preact's files be served as its package has them. It is the only inline script.
const importMap = `{"imports":{"preact":"./assets/lib/preact/preact.js","preact/hooks":"./assets/lib/preact/hooks.js"}}`

// lazyFolder holds what the app imports on demand. All other modules load with the page.
const lazyFolder = "replay/"

type pages struct {
	policy   string
	app      [4]*resource // by how many folders deep the address is; /r/{code}/{n}/ is the deepest
	template *template.Template
	modules  []string
}

func loadPages(files fs.FS, assets map[string]*resource) (*pages, error) {
	tmpl, err := template.ParseFS(files, "page.html")
	if err != nil {
		return nil, err
	}
	p := &pages{template: tmpl, policy: contentPolicy()}
	for _, name := range slices.Sorted(maps.Keys(assets)) {
		if path.Ext(name) == ".js" && !strings.HasPrefix(name, lazyFolder) {
			p.modules = append(p.modules, name)
		}
	}
	for depth := range p.app {
		page, err := p.render(depth, true)
		if err != nil {
			return nil, err
		}
		p.app[depth] = newResource(htmlType, page)
	}
	return p, nil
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

// render returns the app's page or the one for a wrong address. Its base climbs depth folders,
// to wherever the site is mounted.
func (p *pages) render(depth int, found bool) ([]byte, error) {
	var page bytes.Buffer
	err := p.template.Execute(&page, map[string]any{
		"Found":     found,
		"Base":      "./" + strings.Repeat("../", depth),
		"ImportMap": template.HTML(`<script type="importmap">` + importMap + `</script>`), //nolint:gosec // a constant, with nothing from a request in it
		"Modules":   p.modules,
	})
	return page.Bytes(), err
}

func (p *pages) serveMissing(w http.ResponseWriter, depth int) {
	page, err := p.render(depth, false)
	if err != nil {
		http.Error(w, "there is no page at this address", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", htmlType)
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(page) // the visitor may have gone
}
