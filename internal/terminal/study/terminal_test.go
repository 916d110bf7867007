//go:build unix

package study

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestReplayInATerminal(t *testing.T) {
	binary := testkit.Binary(t, "client")
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	command := exec.CommandContext(ctx, binary, "replay", lost, "--config", t.TempDir())
	command.Env = append(os.Environ(), "TERM=xterm-256color")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = terminal.Close() }()

	output := bufio.NewReader(terminal)
	await := func(text string) {
		t.Helper()
		for seen := ""; !strings.HasSuffix(seen, text); {
			r, _, err := output.ReadRune()
			if err != nil {
				t.Fatalf("%v before %q, after %q", err, text, seen)
			}
			seen += string(r)
		}
	}
	for _, step := range []struct{ await, press string }{{"mattered", "p"}, {"could", "q"}} {
		await(step.await)
		if _, err := terminal.WriteString(step.press); err != nil {
			t.Fatal(err)
		}
	}
	await("\x1b[?1049l") // back from the alternate screen
	if err := command.Wait(); err != nil {
		t.Error(err)
	}
}
