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

// pages draws the HTML that starts the app, and the page for a wrong address.
type pages struct {
	templates map[messages.Language]*template.Template
	routes    routes
	parts     map[string]part
	files     map[string]*asset
	assets    string // the release's folder, from the site's root
	engine    int    // its size in bytes, or 0 if this server has none
}

func loadTemplates(app fs.FS) (map[messages.Language]*template.Template, error) {
	templates := map[messages.Language]*template.Template{}
	for _, language := range messages.Languages() {
		tmpl, err := template.New("page.html").Funcs(template.FuncMap{"t": language.Texts()}).ParseFS(app, "page.html")
		if err != nil {
			return nil, err
		}
		templates[language] = tmpl
	}
	return templates, nil
}

// A sheet is a style sheet that is written into a page.
type sheet struct {
	Name  string
	Rules template.CSS
}

// contentPolicy allows a page the server's files, and its own sheets.
func contentPolicy(sheets []sheet) string {
	styles := []string{"style-src 'self'"}
	for _, s := range sheets {
		sum := sha256.Sum256([]byte(s.Rules))
		styles = append(styles, "'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'")
	}
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self'",
		strings.Join(styles, " "),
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

// draw returns the page at an escaped path, and its security policy. The page names all its scripts first,
// and then holds its sheets, texts and first answers, which so arrive while the browser waits for the scripts.
func (p *pages) draw(path string, language messages.Language, preview Preview) (html []byte, policy string, err error) {
	module := p.routes.moduleAt(path)
	own := p.parts[module]
	texts := map[string]json.RawMessage{}
	for _, area := range own.Texts {
		if texts[area], err = p.files["text/"+language.Code+"/"+area+".json"].content(); err != nil {
			return nil, "", err
		}
	}
	var sheets []sheet
	for _, name := range own.Styles {
		rules, err := p.files[name].content()
		if err != nil {
			return nil, "", err
		}
		sheets = append(sheets, sheet{name, template.CSS(rules)}) //nolint:gosec // It is part of the program.
	}
	var page bytes.Buffer
	err = p.templates[language].Execute(&page, map[string]any{
		"Language":  language,
		"Languages": messages.Languages(),
		"Preview":   preview,
		"Found":     module != "",
		"Base":      "./" + strings.Repeat("../", max(strings.Count(path, "/")-1, 0)), // wherever the site is mounted
		"Assets":    p.assets,
		"Engine":    p.engine,
		"Scripts":   own.Scripts,
		"Sheets":    sheets,
		"Texts":     texts,
		"Parts":     p.parts,
		"Routes":    p.routes.pages,
		"Ladder":    proto.Ladder(),
	})
	return page.Bytes(), contentPolicy(sheets), err
}

// serve answers with the app if it has a page at the request's path, and otherwise with a 404.
func (p *pages) serve(w http.ResponseWriter, r *http.Request) {
	path := r.URL.EscapedPath()
	language := LanguageOf(r)
	w.Header().Add("Vary", "Accept-Language, Cookie")
	w.Header().Set("Content-Language", language.Code)
	page, policy, err := p.draw(path, language, previewOf(r))
	w.Header().Set("Content-Security-Policy", policy)
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case p.routes.moduleAt(path) != "":
		newAsset(htmlType, page, nil).serve(w, r, askEachTime)
	default:
		w.Header().Set("Content-Type", htmlType)
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page) // the visitor may have gone
	}
}
