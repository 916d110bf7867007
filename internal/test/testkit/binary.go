package testkit

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// buildDir, which Git ignores, holds the binaries between runs. The go command
// links one again only when its sources have changed.
const buildDir = ".build/test"

var builds sync.Map // a command's name → func() (string, error)

// Binary returns the path of cmd/server or cmd/client, built from this tree.
func Binary(tb testing.TB, name string) string {
	tb.Helper()
	root := Root(tb)
	once, _ := builds.LoadOrStore(name, sync.OnceValues(func() (string, error) { return build(root, name) }))
	path, err := once.(func() (string, error))()
	if err != nil {
		tb.Fatalf("build cmd/%s: %v", name, err)
	}
	return path
}

func build(root, name string) (string, error) {
	path := filepath.Join(root, buildDir, name)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return "", err
	}
	// Packages are tested in parallel: one builds, and the rest find it up to date.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()

	cmd := exec.CommandContext(context.Background(), "go", "build", "-o", path, "./cmd/"+name)
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return path, dependOnSources(root)
}

// dependOnSources lists every source folder. The go command notes what a test
// reads, so a change to a binary's sources then discards the test's cached result.
func dependOnSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root &&
			(strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		return err
	})
}
