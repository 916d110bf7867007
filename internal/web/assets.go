package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	minifyjs "github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/minify/v2/json"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/doublecross/doublecross/internal/messages"
)

const htmlType = "text/html; charset=utf-8"

// assetTypes is fixed here because package mime asks the system, and some call .js plain text.
var assetTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".json":  "application/json",
	".svg":   "image/svg+xml",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

// minifiers keep a first visit light, with no build step between the sources and the server.
var minifiers = map[string]minify.MinifierFunc{".css": css.Minify, ".js": minifyjs.Minify, ".json": json.Minify}

// An asset is a file that never changes while the server runs.
type asset struct {
	contentType string
	etag        string
	content     func() ([]byte, error) // minified when it is first asked for
}

func newAsset(contentType string, source []byte, minifier minify.MinifierFunc) *asset {
	sum := sha256.Sum256(source)
	return &asset{
		contentType: contentType,
		etag:        fmt.Sprintf(`W/"%x"`, sum[:8]), // weak, since it stands for the compressed form too
		content: sync.OnceValues(func() ([]byte, error) {
			if minifier == nil {
				return source, nil
			}
			var out bytes.Buffer
			err := minifier(minify.New(), &out, bytes.NewReader(source), nil)
			return out.Bytes(), err
		}),
	}
}

// serve has browsers revalidate each time, so that a page never mixes modules of two releases.
func (a *asset) serve(w http.ResponseWriter, r *http.Request) {
	content, err := a.content()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", a.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// loadAssets returns the app's files, and the catalogue's under text/, by their paths. The sheets in
// styles/ are joined into styles/all.css, in the order of their names.
func loadAssets(app fs.FS) (map[string]*asset, error) {
	sources := map[string][]byte{}
	for prefix, files := range map[string]fs.FS{"": app, "text/": messages.Files} {
		err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || assetTypes[path.Ext(name)] == "" {
				return err
			}
			content, err := fs.ReadFile(files, name)
			if path.Dir(name) == "styles" {
				name = "styles/all.css"
			}
			sources[prefix+name] = append(sources[prefix+name], content...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	assets := map[string]*asset{}
	for name, source := range sources {
		minifier := minifiers[path.Ext(name)]
		if strings.HasPrefix(name, "lib/") {
			minifier = nil // libraries come minified
		}
		assets[name] = newAsset(assetTypes[path.Ext(name)], source, minifier)
	}
	return assets, nil
}

// staticImports returns a module and all of the app's modules that load with it.
func staticImports(app fs.FS, entry string) ([]string, error) {
	modules := []string{entry}
	for i := 0; i < len(modules); i++ {
		source, err := fs.ReadFile(app, modules[i])
		if err != nil {
			return nil, err
		}
		tree, err := js.Parse(parse.NewInputBytes(source), js.Options{})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", modules[i], err)
		}
		for _, statement := range tree.List {
			imported, ok := statement.(*js.ImportStmt)
			if !ok {
				continue
			}
			specifier := strings.Trim(string(imported.Module), `'"`)
			if name := path.Join(path.Dir(modules[i]), specifier); strings.HasPrefix(specifier, ".") && !slices.Contains(modules, name) {
				modules = append(modules, name)
			}
		}
	}
	return modules, nil
}
