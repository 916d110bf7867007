package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestMistakesGetTheirCauseAndStatus(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		args   string
		status int
		cause  string
	}{
		{"", 2, "name a command"},
		{"jion", 2, "join"},
		{"new --colour red", 2, "unknown flag: --colour"},
		{"new --size five", 2, "such as 5x5"},
		{"new --size 51x2", 2, "cols must be 1 to 50"},
		{"new --seats open,genius", 2, `not "genius"`},
		{"new --clock 3+2", 2, "write 3m or 3s"},
		{"local --size 1 --opening swedish", 2, "would complete a box"},
		{"local --players Susan", 2, "2 to 8 players"},
		{"play --seats open,master", 2, "use new"},
		{"join", 2, "needs a room's code or link"},
		{"join K7QM", 2, "is not a room code"},
		{"list --server ftp://127.0.0.1:0", 2, "http:// or https://"},
		{"engine --level genius", 2, "genius"},
		{"match easy", 2, "needs two engines"},
		{"match easy grandmaster", 2, "or else a level: 1 to 12, easy"},
		{"match easy easy --games 0", 2, "from 1 to"},
		{"match main.go easy", 2, "put its interpreter first"},
		{"completion tcsh", 2, "needs a shell"},
		{"new --seats open, easy , genius", 2, `not "genius"`},
		{"replay .", 1, "is a folder"},
		{"export ../../internal/terminal/study/testdata/lost.dots -o " + os.DevNull, 1, "exists already"},
		{"bot K7QM2X4P python3", 2, "then --"},
		{"local --save main.go", 1, "exists already"},
		{"login", 2, "needs a handle"},
		{"profile", 1, "playing as a guest"},
		{"register susan", 1, "the input ended before the new password"},
		{"tournament", 2, "needs one of its commands"},
		{"tournament new --start soon", 2, "such as 19:30"},
		{"tournament new --preset exam", 2, "default or class"},
		{"new --days 15", 2, "1 to 14 days"},
		{"bot --wait -- true", 1, "register HANDLE --program"},
		{"bot K7QM2X4P --seek -- true", 2, "--seek needs --wait"},
		{"bot --wait --seek --sizes 2x2-3x3 -- true", 2, "4x4 or more"},
		{"challenge", 2, "needs a handle"},
		{"challenge owen --first you", 2, "me, them or random"},
		{"account sessions", 1, "use the login command"},
		{"tournament rename K7QM2X4P --player Ada", 2, `"to" not set`},
		{"lesson 99", 2, "there is no lesson"},
		{"list", 1, "cannot reach " + nowhere},
		{"join K7QM2X4P", 1, "check that the server is running"},
	} {
		stdout, stderr := newUser(t, nowhere).run(c.status, "", strings.Fields(c.args)...)
		if stdout != "" || !strings.Contains(stderr, c.cause) {
			t.Errorf("%q printed %q, and %q as its error; want only an error with %q", c.args, stdout, stderr, c.cause)
		}
	}
}

func TestHelpGoesByTheNameOfTheBinary(t *testing.T) {
	t.Parallel()
	renamed := filepath.Join(t.TempDir(), "doublecross")
	if err := os.Symlink(testkit.Binary(t, "client"), renamed); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"--help":                     "doublecross join K7QM2X4P",
		"--help --config here":       "doublecross join K7QM2X4P",
		"--version --config here":    "doublecross version ",
		"help":                       "  studying       puzzle, review",
		"help commands":              "  engine         Be a built-in bot",
		"puzzle --list --json":       `"theme":`,
		"match --help":               "doublecross match strong classic",
		"--version":                  "doublecross version ",
		"completion bash":            "__start_doublecross",
		"__complete new --opening i": "icelandic",
	} {
		wantExit(t, testkit.Start(t, exec.Command(renamed, strings.Fields(args)...)), 0, want)
	}
}
