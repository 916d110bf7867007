package server_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/internal/server"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestBadInputGetsOneSentence(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	running := testkit.StartServer(t, "--data", data)
	const anyPort = "--addr 127.0.0.1:0 "
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"--addr " + running.Addr, 1, "is in use: stop the program"},
		{anyPort + "--data " + data, 1, "another server"},
		{anyPort + fmt.Sprintf("--redis redis://:hunter2@127.0.0.1:%d", testkit.FreePort(t)), 1, "Redis"},
		{anyPort + "--redis http://:hunter2@127.0.0.1", 1, "redis://"},
		{"--addr nonsense", 1, "such as localhost:8080"},
		{"--reddis=redis://:hunter2@127.0.0.1", 2, "unknown flag: --reddis"},
		{"-redis=redis://:hunter2@127.0.0.1", 2, "begins with two dashes"},
		{"redis://:hunter2@127.0.0.1", 2, "takes only flags"},
		{"--bot-delay 5", 2, "must be a duration"},
		{"--keep-guest-games forever", 2, "a number of days"},
		{"--keep-guest-games 0d", 2, "must be above zero"},
		{"--redis-replicas 1", 2, "needs --redis"},
		{"--redis-replicas some", 2, "must be auto, or a number"},
		{"--http-addr 127.0.0.1:0", 2, "need --domain"},
		{"--chat maybe", 2, "must be on or off"},
		{"--names real", 2, "must be chosen or generated"},
		{"--public-url example.org", 2, "such as https://example.org"},
		{"--trusted-proxies everyone", 2, "takes addresses and ranges"},
		{"--log-format xml", 2, "text or json"},
	} {
		var stdout, stderr bytes.Buffer
		status := server.Main(t.Context(), strings.Fields(c.args), &stdout, &stderr)
		said := stdout.String() + stderr.String()
		if status != c.status || !strings.Contains(said, c.says) || strings.Count(said, "\n") != 1 || strings.Contains(said, "hunter2") {
			t.Errorf("%s: exit %d with %q; want %d with %q", c.args, status, said, c.status, c.says)
		}
	}
}

func TestFlagsHaveTwinsInTheEnvironment(t *testing.T) {
	t.Setenv("DOUBLECROSS_BOT_DELAY", "soon")
	var said bytes.Buffer
	if status := server.Main(t.Context(), nil, &said, &said); status != 2 || !strings.Contains(said.String(), `DOUBLECROSS_BOT_DELAY is "soon"`) {
		t.Errorf("exit %d with %q", status, &said)
	}
	if status := server.Main(t.Context(), []string{"--bot-delay", "1s", "--version"}, &said, &said); status != 0 {
		t.Errorf("a flag did not override its twin: %q", &said)
	}
}

func get(tb testing.TB, url string) (int, string) {
	tb.Helper()
	request, _ := http.NewRequestWithContext(tb.Context(), http.MethodGet, url, nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestARestartCostsOnlyAReconnect(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	node := testkit.StartServer(t, "--data", data, "--admin-addr", "127.0.0.1:0", "--drain", "2s", "--log-format", "json", "--log-level", "debug")
	player := client.New(node.URL, client.Options{Name: "Susan"})
	room, err := player.Create(t.Context(), proto.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	conn, err := player.Join(t.Context(), room.Code, client.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	do := func(command proto.Command) {
		t.Helper()
		if err := conn.Do(t.Context(), command); err != nil {
			t.Fatal(err)
		}
	}
	do(proto.Command{Type: proto.CmdSit, Seat: new(0)})
	do(proto.Command{Type: proto.CmdSit, Seat: new(1)})
	do(client.Move(new(conn.Room()), 7))

	admin := adminURL(t, node)
	for _, want := range []string{"Doublecross is at " + node.URL, "Games are kept in " + data, "--addr 0.0.0.0:"} {
		if !strings.Contains(node.Output(), want) {
			t.Errorf("the banner lacks %q", want)
		}
	}
	if _, page := get(t, admin+"/metrics"); !strings.Contains(page, "doublecross_moves_total 1\n") {
		t.Error("the move was not counted")
	}
	for url, want := range map[string]int{admin + "/debug/pprof/heap": 200, admin + "/debug/pprof/cmdline": 404, node.URL + "/metrics": 404} {
		if status, _ := get(t, url); status != want {
			t.Errorf("%s: got %d, want %d", url, status, want)
		}
	}

	node.Signal(syscall.SIGTERM)
	testkit.Eventually(t, "/readyz to fail", func() bool { status, _ := get(t, node.URL+"/readyz"); return status == 503 })
	if status := node.Wait(); status != 0 {
		t.Errorf("exit %d", status)
	}
	node.Restart()
	do(client.Move(new(conn.Room()), 8))
	if moves := conn.Room().Moves; len(moves) != 2 {
		t.Errorf("moves are %v", moves)
	}

	stored, err := os.ReadFile(filepath.Join(data, "rooms.db"))
	if err != nil || !bytes.Contains(stored, []byte(player.Player())) || strings.Contains(node.Output()+string(stored), player.Token()) {
		t.Errorf("the store should hold the player's id, and neither it nor the log the token (%v)", err)
	}
}

func TestThePageOutlastsRedis(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	node := testkit.StartServer(t, "--redis", redis.URL)
	redis.Kill()
	testkit.Eventually(t, "/readyz to fail", func() bool { status, _ := get(t, node.URL+"/readyz"); return status == 503 })
	for path, want := range map[string]int{"/readyz/pages": 200, "/": 200, "/r/K7QM2X4P": 200, "/api/info": 200, "/api/rooms/K7QM2X4P": 503} {
		if status, _ := get(t, node.URL+path); status != want {
			t.Errorf("%s: got %d, want %d", path, status, want)
		}
	}
}

func TestConnectionsThatSayNothingAreBounded(t *testing.T) {
	t.Parallel()
	node := testkit.StartServer(t, "--admin-addr", "127.0.0.1:0")
	var conn net.Conn
	for range 1001 {
		var err error
		if conn, err = new(net.Dialer).DialContext(t.Context(), "tcp", node.Addr); err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
	}
	admin := adminURL(t, node)
	for _, limit := range []string{"plain_connections_per_address", "slow_handshake"} {
		testkit.Eventually(t, limit+" to be met", func() bool { _, page := get(t, admin+"/metrics"); return strings.Contains(page, limit) })
	}
}

func adminURL(t *testing.T, node *testkit.Server) string {
	testkit.Eventually(t, "the banner", func() bool { return strings.Contains(node.Output(), "/metrics") })
	return regexp.MustCompile(`(http://\S+)/metrics`).FindStringSubmatch(node.Output())[1]
}
