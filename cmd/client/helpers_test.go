package main

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// nowhere is the server of tests that want none. Nothing can listen on port 0.
const nowhere = "http://127.0.0.1:0"

// user is someone with a config folder of their own, and a default server.
type user struct {
	t              *testing.T
	server, config string
}

func newUser(t *testing.T, server string) user {
	t.Helper()
	return user{t, server, t.TempDir()}
}

func (u user) command(args ...string) *exec.Cmd {
	u.t.Helper()
	return exec.Command(testkit.Binary(u.t, "client"), append([]string{"--server", u.server, "--config", u.config}, args...)...)
}

// start runs the client with some piped input.
func (u user) start(input string, args ...string) *testkit.Process {
	u.t.Helper()
	cmd := u.command(args...)
	cmd.Stdin = strings.NewReader(input)
	return testkit.Start(u.t, cmd)
}

// run runs the client to its end, checks its exit status, and returns its standard output and error.
func (u user) run(status int, input string, args ...string) (stdout, stderr string) {
	u.t.Helper()
	var out strings.Builder
	cmd := u.command(args...)
	cmd.Stdin, cmd.Stdout = strings.NewReader(input), &out
	p := testkit.Start(u.t, cmd)
	if got := p.Wait(); got != status {
		u.t.Fatalf("%q exited with %d, want %d; it printed:\n%s", args, got, status, &out)
	}
	return out.String(), p.Output()
}

func startServer(t *testing.T) *testkit.Server {
	t.Helper()
	return testkit.StartServer(t, "--bot-delay", "0s", "--bot-time", "20ms", "--rate-limits=false")
}

func patience(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	t.Cleanup(cancel)
	return ctx
}

// wantInOrder checks that text holds each of some parts, one after another.
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or too early, in:\n%s", part, text)
		}
	}
}

func waitForOutput(t *testing.T, p *testkit.Process, text string) {
	t.Helper()
	testkit.Eventually(t, "the output "+text, func() bool { return strings.Contains(p.Output(), text) })
}

func wantExit(t *testing.T, p *testkit.Process, status int, parts ...string) {
	t.Helper()
	if got := p.Wait(); got != status {
		t.Fatalf("exited with %d, want %d", got, status)
	}
	wantInOrder(t, p.Output(), parts...)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// member is someone else in a room.
type member struct {
	*client.Conn
	t      *testing.T
	player string
}

// host makes a room of a square board, and has Susan sit in it.
func host(t *testing.T, server string, side int, adjust ...func(*proto.Settings)) member {
	t.Helper()
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows = side, side
	for _, change := range adjust {
		change(&settings)
	}
	susan := client.New(server, client.Options{Name: "Susan"})
	room, err := susan.Create(patience(t), settings)
	if err != nil {
		t.Fatal(err)
	}
	m := enter(t, susan, room.Code)
	m.do(proto.Command{Type: proto.CmdSit})
	return m
}

func public(s *proto.Settings) { s.Public = true }

func enter(t *testing.T, c *client.Client, code string) member {
	t.Helper()
	conn, err := c.Join(patience(t), code, client.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return member{conn, t, c.Player()}
}

func (m member) code() string { return m.Room().Code }

func (m member) do(command proto.Command) {
	m.t.Helper()
	if err := m.Do(patience(m.t), command); err != nil {
		m.t.Fatalf("%s: %v", command.Type, err)
	}
}

func (m member) until(what string, holds func(*proto.Room) bool) proto.Room {
	m.t.Helper()
	room, err := m.Wait(patience(m.t), holds)
	if err != nil {
		m.t.Fatalf("waiting for %s: %v; the room is %+v", what, err, room)
	}
	return room
}

func (m member) onTurn(r *proto.Room) bool { return r.Turn >= 0 && r.Seats[r.Turn].Player == m.player }

// play draws some edges, each on the member's next turn.
func (m member) play(edges ...int) {
	m.t.Helper()
	for _, edge := range edges {
		room := m.until("a turn", m.onTurn)
		m.do(client.Move(&room, edge))
	}
}

// playOut draws the lowest free edge on each turn, until the game ends.
func (m member) playOut() proto.Room {
	m.t.Helper()
	for {
		room := m.until("a turn", func(r *proto.Room) bool { return r.Status == proto.Finished || m.onTurn(r) })
		g, err := room.Replay()
		if err != nil {
			m.t.Fatal(err)
		}
		if room.Status == proto.Finished {
			return room
		}
		m.play(g.Free()[0])
	}
}

// wantDismissed waits for the server to end the member's connection, and checks why.
func (m member) wantDismissed(code proto.ErrorCode) {
	m.t.Helper()
	if _, err := m.Wait(patience(m.t), func(*proto.Room) bool { return false }); !proto.IsRefusal(err, code) {
		m.t.Errorf("the connection ended with %v, want %s", err, code)
	}
}

const password = "correct horse\n"

// register makes the user an account, or with --program their bot one, and returns what was printed.
func (u user) register(handle string, flags ...string) string {
	u.t.Helper()
	out, _ := u.run(0, password, append([]string{"register", handle}, flags...)...)
	return out
}
