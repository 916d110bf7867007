package testkit

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Need returns the path of an installed program, or else calls Skip. Any
// further names are other names of the same program.
func Need(tb testing.TB, program string, aliases ...string) string {
	tb.Helper()
	for _, name := range append([]string{program}, aliases...) {
		for _, candidate := range []string{name, filepath.Join(toolsDir(), name)} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path
			}
		}
	}
	Skip(tb, program+` is not installed ("make test" installs it)`)
	return ""
}

// toolsDir is where "make test" puts programs that it does not install system-wide.
func toolsDir() string {
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "doublecross-tools", "bin")
}

// Skip ends a test that lacks something it needs, and tells the person running
// the tests, with or without -v. Under CI it fails the test instead.
func Skip(tb testing.TB, reason string) {
	tb.Helper()
	if underCI() {
		tb.Fatalf("%s, and CI may skip nothing", reason)
	}
	if !testing.Verbose() {
		announce(fmt.Sprintf("skip\t%s %s: %s\n", filepath.Base(startDir), tb.Name(), reason))
	}
	preventCaching(Root(tb))
	tb.Skip(reason)
}

func underCI() bool {
	value := strings.ToLower(os.Getenv("CI"))
	return value != "" && value != "false" && value != "0"
}

// announce goes around "go test ./...", which discards the output of a package
// that passes: it writes to the go command's own standard error where the system
// allows that, and otherwise to the terminal.
func announce(line string) {
	out, err := parentStderr()
	for _, terminal := range []string{"/dev/tty", "CONOUT$"} {
		if err != nil {
			out, err = os.OpenFile(terminal, os.O_WRONLY, 0)
		}
	}
	if err != nil {
		fmt.Fprint(os.Stderr, line)
		return
	}
	defer out.Close()
	fmt.Fprint(out, line)
}

// preventCaching keeps the go command from replaying this run as a silent
// "ok (cached)", even after the missing program is installed. It never caches a
// test that opened a file of the module that is not yet two seconds old.
func preventCaching(root string) {
	marker := filepath.Join(root, buildDir, "skipped")
	_ = os.MkdirAll(filepath.Dir(marker), 0o750)
	_ = os.WriteFile(marker, nil, 0o600)
	_ = os.Chtimes(marker, time.Time{}, time.Now().Add(time.Hour))
}
