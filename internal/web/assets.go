package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/messages"
)

const htmlType = "text/html; charset=utf-8"

// assetTypes is fixed here because package mime asks the system, and some call .js plain text.
var assetTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".png":         "image/png",
	".webmanifest": "application/manifest+json",
	".svg":         "image/svg+xml",
	".txt":         "text/plain; charset=utf-8",
	".woff2":       "font/woff2",
}

// An asset is a file that never changes while the server runs.
type asset struct {
	contentType string
	etag        string
	content     func() ([]byte, error) // minified when it is first asked for
	encoding    string                 // of content, if it is compressed already
}

func newAsset(contentType string, source []byte, minify minifier) *asset {
	sum := sha256.Sum256(source)
	return &asset{
		contentType: contentType,
		etag:        fmt.Sprintf(`W/"%x"`, sum[:8]), // weak, since it stands for the compressed form too
		content: sync.OnceValues(func() ([]byte, error) {
			if minify == nil {
				return source, nil
			}
			return minify(source)
		}),
	}
}

// How long a browser may use its copy of a file.
const (
	askEachTime = "no-cache"
	keepForGood = "public, max-age=31536000, immutable"
)

func (a *asset) serve(w http.ResponseWriter, r *http.Request, caching string) {
	content, err := a.content()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Cache-Control", caching)
	if a.etag != "" {
		w.Header().Set("ETag", a.etag)
	}
	if a.encoding != "" {
		w.Header().Set("Content-Encoding", a.encoding)
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// loadAssets returns the app's files, and the catalogue's under text/, by their paths. The sheets in
// styles/ are joined into styles/all.css, in the order of their names. Modules are left to the bundle.
func loadAssets(app fs.FS) (map[string]*asset, error) {
	sources := map[string][]byte{}
	for prefix, files := range map[string]fs.FS{"": app, "text/": messages.Files} {
		err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			isModule := path.Ext(name) == ".js" && path.Dir(name) != "workers"
			if err != nil || assetTypes[path.Ext(name)] == "" || isModule {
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
		assets[name] = newAsset(assetTypes[path.Ext(name)], source, minifiers[path.Ext(name)])
	}
	return assets, nil
}
