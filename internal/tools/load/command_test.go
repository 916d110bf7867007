package load

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func loadCommand(t testing.TB, args string) *exec.Cmd {
	return exec.Command(testkit.Binary(t, "client"), append([]string{"load", "--config", t.TempDir()}, strings.Fields(args)...)...)
}

func wantFailure(t *testing.T, cmd *exec.Cmd, status int, cause string) {
	t.Helper()
	process := testkit.Start(t, cmd)
	if got := process.Wait(); got != status || !strings.Contains(process.Output(), cause) {
		t.Errorf("%v: exit status %d after %q, want %d and %q", cmd.Args[1:], got, process.Output(), status, cause)
	}
}

func TestEveryoneReconnects(t *testing.T) {
	server := testkit.StartServer(t, "--rate-limits=false")
	var output strings.Builder
	cmd := loadCommand(t, "--server "+server.URL+" --rooms 5 --spectators 2 --pace 10ms --duration 400ms --reconnect --json")
	cmd.Stdout = &output
	if status := testkit.Start(t, cmd).Wait(); status != 0 {
		t.Fatalf("exit status %d after %s", status, output.String())
	}
	var got report
	if err := json.Unmarshal([]byte(output.String()), &got); err != nil {
		t.Fatal(err)
	}
	if got.Reconnect == nil || got.Reconnect.Count != 20 {
		t.Errorf("want all 20 connections back, got %s", output.String())
	}
}

func TestNamesTheLimitThatStopsIt(t *testing.T) {
	t.Run("a full server", func(t *testing.T) {
		server := testkit.StartServer(t, "--max-connections", "3")
		wantFailure(t, loadCommand(t, server.URL+" --rooms 2 --duration 1s"), 1, "--max-connections")
	})
	t.Run("rates", func(t *testing.T) {
		server := testkit.StartServer(t)
		wantFailure(t, loadCommand(t, server.URL+" --rooms 1000 --duration 1s"), 1, "--rate-limits=false")
	})
	t.Run("open files", func(t *testing.T) {
		server := testkit.StartServer(t, "--rate-limits=false")
		load := loadCommand(t, server.URL+" --rooms 50 --duration 1s")
		shell := append([]string{"-c", `ulimit -n 40 && exec "$@"`, "sh"}, load.Args...)
		wantFailure(t, exec.Command(testkit.Need(t, "sh"), shell...), 1, "ulimit -n")
	})
}

func TestBadInput(t *testing.T) {
	nowhere := fmt.Sprintf("http://127.0.0.1:%d", testkit.FreePort(t))
	wantFailure(t, loadCommand(t, nowhere), 1, "cannot use the server at "+nowhere)
	for args, cause := range map[string]string{
		"--rooms 0":                        "at least 1",
		"--spectators -1":                  "negative",
		"--rooms 2000 --spectators 2000":   "at most 1000000 connections",
		"--duration 0s":                    "--duration",
		"--pace -1s":                       "--pace",
		"--size 51":                        "50",
		"--bot-rooms 1 --bot-level expert": `not "expert"`,
	} {
		wantFailure(t, loadCommand(t, nowhere+" "+args), 2, cause)
	}
}
