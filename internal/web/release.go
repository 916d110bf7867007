package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"strings"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// releaseHeader tells the service worker which release a page or a file is of.
const releaseHeader = "Doublecross-Release"

var releaseFolder = regexp.MustCompile(`^[0-9a-f]{12}/`)

// releaseOf returns a name that changes with anything that a browser may have kept.
func releaseOf(app fs.FS, engine []byte) string {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%s %v %x", proto.BuildVersion(), proto.Ladder(), sha256.Sum256(engine)) // a hash takes every write
	for _, files := range []fs.FS{app, messages.Files} {
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error { // they are embedded
			content, _ := fs.ReadFile(files, name) // a folder has none
			_, err := fmt.Fprintf(sum, "%s %d %s", name, len(content), content)
			return err
		})
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

// find returns the file at a path under /assets/, or nil, and how long a browser may keep it. A page of
// another release gets this one's file, which serves it better than none if it has no service worker.
func (s *site) find(path string, r *http.Request) (file *asset, caching string) {
	name, own := strings.CutPrefix(path, s.release+"/")
	if !own {
		return s.assets[releaseFolder.ReplaceAllString(path, "")], askEachTime
	}
	if name == engineName && !strings.Contains(r.Header.Get("Accept-Encoding"), "br") {
		name += ".gz"
	}
	if file := s.offline[name]; file != nil {
		return file, "no-store" // the service worker keeps it
	}
	return s.assets[name], keepForGood
}
