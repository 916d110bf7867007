package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestLicencesOfWhatShips(t *testing.T) {
	t.Chdir(testkit.Root(t))
	files := contents{}
	if err := files.addLicences(platform{runtime.GOOS, runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"go/LICENSE",
		"github.com/coder/websocket/LICENSE.txt",
		"github.com/prometheus/client_golang/NOTICE",
		"github.com/spf13/cobra/LICENSE.txt",
		"embedded/app/lib/preact/LICENSE.txt",
	} {
		if len(files["licenses/"+name].data) == 0 {
			t.Errorf("licenses/%s is missing", name)
		}
	}
}

func TestCodeWithoutALicenceIsRefused(t *testing.T) {
	err := contents{}.addLicencesAbove("example.org/bare", t.TempDir(), ".")
	if err == nil || !strings.Contains(err.Error(), "no licence for example.org/bare") {
		t.Errorf("got %v", err)
	}
}

func TestArchivesKeepProgramsExecutable(t *testing.T) {
	files := contents{"doublecross": {[]byte("program"), 0o755}}
	check := func(name string, mode fs.FileMode, content io.Reader) {
		t.Helper()
		if data, err := io.ReadAll(content); name != "top/doublecross" || mode != 0o755 || string(data) != "program" {
			t.Errorf("got %s, mode %v, holding %q, error %v", name, mode, data, err)
		}
	}

	tarball := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(files.tarball("top"))))))
	header := must(tarball.Next())
	check(header.Name, header.FileInfo().Mode(), tarball)

	zipped := must(files.zip("top"))
	entry := must(zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))).File[0]
	check(entry.Name, entry.Mode(), must(entry.Open()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
