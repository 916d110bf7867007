// Package testkit runs real programs for tests: the project's own binaries, and
// others such as redis-server. Nothing that it starts outlives the test.
package testkit

import (
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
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

// FreePort returns a loopback port that was free a moment ago. Prefer port 0
// for any program that can say which port it got.
func FreePort(tb testing.TB) int {
	tb.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		tb.Fatalf("find a free port: %v", err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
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
