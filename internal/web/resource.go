package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const htmlType = "text/html; charset=utf-8"

// assetTypes is fixed here because package mime asks the system, and some call .js plain text.
var assetTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

// resource is an answer that never changes while the server runs.
type resource struct {
	contentType string
	hash        string
	plain       []byte
	gzipped     func() []byte
}

func newResource(contentType string, content []byte) *resource {
	sum := sha256.Sum256(content)
	return &resource{
		contentType: contentType,
		hash:        fmt.Sprintf("%x", sum[:10]),
		plain:       content,
		gzipped:     sync.OnceValue(func() []byte { return compress(content) }),
	}
}

func compress(content []byte) []byte {
	// Neither a valid level nor a write to memory can fail.
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}

// loadAssets joins the style sheets into one, in the order of their names, which compresses better.
func loadAssets(files fs.FS) (map[string]*resource, error) {
	assets := map[string]*resource{}
	var styles []byte
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		contentType := assetTypes[path.Ext(name)]
		if err != nil || contentType == "" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if path.Ext(name) == ".js" && !strings.HasPrefix(name, "lib/") {
			content = blankDocComments(content)
		}
		if path.Dir(name) == "styles" {
			styles = append(styles, content...)
		} else {
			assets[name] = newResource(contentType, content)
		}
		return err
	})
	assets["styles/all.css"] = newResource(assetTypes[".css"], styles)
	return assets, err
}

var docComment = regexp.MustCompile(`(?ms)^ */\*\*.*?\*/`)

// blankDocComments drops the JSDoc that begins a line, which only the type checker reads and which
// weighs a good part of the app. Line numbers stay as they were.
func blankDocComments(source []byte) []byte {
	return docComment.ReplaceAllFunc(source, func(comment []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(comment, []byte("\n")))
	})
}

// serve has browsers revalidate each time, so that a page never mixes modules of two releases.
func (res *resource) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", res.contentType)
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	content, tag := res.plain, res.hash
	if acceptsGzip(r.Header.Get("Accept-Encoding")) {
		content, tag = res.gzipped(), tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(accepted string) bool {
	for entry := range strings.SplitSeq(strings.ToLower(accepted), ",") {
		coding, parameter, _ := strings.Cut(entry, ";")
		if strings.TrimSpace(coding) == "gzip" {
			weight, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(parameter), "q="), 64)
			return err != nil || weight > 0
		}
	}
	return false
}
