package web

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"mime/multipart"
	"net/textproto"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"

	"github.com/doublecross/doublecross/internal/messages"
)

// The engine's files in a release's folder: the module, and the script from Go that starts it.
const engineName, glueName = "engine.wasm", "workers/go.js"

//go:embed built
var built embed.FS

// builtEngine returns the module, compressed with Brotli, and its script: nil unless "make engine" came before this build.
func builtEngine() (engine, glue []byte) {
	engine, _ = built.ReadFile("built/engine.wasm.br")
	glue, _ = built.ReadFile("built/go.js")
	return engine, glue
}

// serviceWorker returns its script, which is the same on every node of a release.
func (s *site) serviceWorker(app fs.FS) (*asset, error) {
	source, readErr := fs.ReadFile(app, "workers/service.js")
	facts, err := json.Marshal(map[string]string{"release": s.release, "pages": s.pages.routes.paths.String()})
	return newAsset(assetTypes[".js"], fmt.Appendf(nil, "self.site = %s;\n%s", facts, source), minifiers[".js"]), errors.Join(readErr, err)
}

// offlineFiles returns what a service worker stores: the whole app in each language, and the engine.
func (s *site) offlineFiles(engine []byte) map[string]*asset {
	files := map[string]*asset{}
	for _, language := range messages.Languages() {
		files["all/"+language.Code] = zipped("multipart/form-data; boundary="+s.boundary(), func(w io.Writer) error {
			return s.pack(w, language)
		})
	}
	if engine != nil {
		files[engineName] = &asset{contentType: "application/wasm", encoding: "br", content: func() ([]byte, error) { return engine, nil }}
		files[engineName+".gz"] = zipped("application/wasm", func(w io.Writer) error {
			_, err := io.Copy(w, brotli.NewReader(bytes.NewReader(engine)))
			return err
		})
	}
	return files
}

// zipped returns a large file that is written and compressed once, when it is first asked for.
func zipped(contentType string, write func(io.Writer) error) *asset {
	return &asset{contentType: contentType, encoding: "gzip", content: sync.OnceValues(func() ([]byte, error) {
		var content bytes.Buffer
		zipper := gzip.NewWriter(&content)
		err := errors.Join(write(zipper), zipper.Close())
		return content.Bytes(), err
	})}
}

// boundary is in no file. The release's name alone is in the page, and Firefox would end a part there.
func (s *site) boundary() string { return "part-" + s.release }

// pack writes the app as a form, which a browser can take apart by itself. As one answer, it cannot hold
// files of two releases. The part named "page" starts the app, under the one named "policy".
func (s *site) pack(w io.Writer, language messages.Language) error {
	files := maps.Clone(s.assets)
	maps.DeleteFunc(files, func(name string, _ *asset) bool {
		return strings.HasPrefix(name, "text/") && !strings.HasPrefix(name, "text/"+language.Code+"/")
	})
	page, policy, err := s.pages.draw("/", language, Preview{})
	if err != nil {
		return err
	}
	files["page"], files["policy"] = newAsset(htmlType, page, nil), newAsset(assetTypes[".txt"], []byte(policy), nil)

	form := multipart.NewWriter(w)
	if err := form.SetBoundary(s.boundary()); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content, err := files[name].content()
		if err != nil {
			return err
		}
		part, err := form.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition(name, "file")}, "Content-Type": {files[name].contentType},
		})
		if err != nil {
			return err
		}
		if _, err := part.Write(content); err != nil {
			return err
		}
	}
	return form.Close()
}
