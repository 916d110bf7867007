// Package testkit runs real programs for tests: the project's own binaries, and
// others such as redis-server. Nothing that it starts outlives the test.
package testkit

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// Patience bounds every wait. It is generous because a loaded machine is slow,
// and only a failing test waits that long.
const Patience = 60 * time.Second

// Eventually polls until happened returns true, and fails the test, saying what
// it was waiting for, once Patience runs out.
func Eventually(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	deadline := time.Now().Add(Patience)
	for pause := time.Millisecond; !happened(); pause = min(2*pause, 25*time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up after %v waiting for: %s", Patience, what)
		}
		time.Sleep(pause)
	}
}

// FreePort returns a loopback port that stays the test's until it ends, through restarts too. It lies
// below those that systems give to outgoing connections, and a locked file keeps other tests from it.
func FreePort(tb testing.TB) int {
	tb.Helper()
	const first, count = 11_000, 9000
	for range count {
		port := first + rand.IntN(count)
		lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("doublecross-port-%d.lock", port)))
		if locked, _ := lock.TryLock(); !locked {
			continue
		}
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
		tb.Cleanup(func() { _ = errors.Join(os.Remove(lock.Path()), lock.Close()) })
		if err == nil && listener.Close() == nil {
			return port
		}
	}
	tb.Fatal("found no free port")
	return 0
}

// Root returns the repository's top folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir := startDir
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			tb.Fatalf("no go.mod in or above %q", startDir)
		}
		dir = parent
	}
}

// startDir is the tested package's folder, read before any test can leave it.
var startDir, _ = os.Getwd()
