//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/internal/terminal/termtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// gateway is a running client ssh.
type gateway struct {
	*testkit.Process
	tb           testing.TB
	port, config string
}

var listeningOn = regexp.MustCompile(`listening on 127.0.0.1:(\d+) `)

func startGateway(tb testing.TB, server, config string, flags ...string) gateway {
	tb.Helper()
	args := append([]string{"ssh", "--addr", "127.0.0.1:0", "--server", server, "--config", config}, flags...)
	cmd := exec.Command(testkit.Binary(tb, "client"), args...)
	cmd.Dir = config
	p := testkit.Start(tb, cmd)
	testkit.Eventually(tb, "the gateway to listen", func() bool { return listeningOn.MatchString(p.Output()) })
	return gateway{p, tb, listeningOn.FindStringSubmatch(p.Output())[1], config}
}

func newKey(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "key")
	if output, err := exec.Command(testkit.Need(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", path).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return path
}

// ssh is the real program, with none of this user's settings or keys. The key "" is none.
// It holds the gateway to the host key that it first showed.
func (g gateway) ssh(key string, args ...string) *exec.Cmd {
	g.tb.Helper()
	identity := "PubkeyAuthentication=no"
	if key != "" {
		identity = "IdentityFile=" + key
	}
	all := []string{"-F", os.DevNull, "-p", g.port}
	for _, option := range []string{
		identity, "IdentitiesOnly=yes", "IdentityAgent=none", "LogLevel=INFO", "StrictHostKeyChecking=accept-new", "HostKeyAlias=gateway",
		"UserKnownHostsFile=" + filepath.Join(g.config, "known_hosts"), "GlobalKnownHostsFile=" + os.DevNull,
	} {
		all = append(all, "-o", option)
	}
	return exec.Command(testkit.Need(g.tb, "ssh"), append(append(all, "127.0.0.1"), args...)...)
}

func (g gateway) visit(key string, args ...string) *termtest.Terminal {
	g.tb.Helper()
	return termtest.Start(g.tb, g.ssh(key, args...))
}

func TestAKeyIsTheSamePlayerAcrossARestartOfTheGateway(t *testing.T) {
	t.Parallel()
	server, config, key := startServer(t), t.TempDir(), newKey(t)
	g, susan := startGateway(t, server.URL, config), host(t, server.URL, 1)
	menu := g.visit(key)
	menu.Click(menu.See("Your name"))
	menu.Type("Owen", termtest.Enter)
	menu.See("Your name         Owen")
	menu.Type("\x1a") // ctrl-z must not stop the gateway

	screen := g.visit(key, "-t", susan.code())
	susan.play(0)
	screen.See("Your turn")
	screen.Type("0 1 1 1", termtest.Enter)
	if room := susan.until("his move", susan.onTurn); room.Seats[1].Name != "Owen" {
		t.Errorf("the seats are %+v", room.Seats)
	}
	g.Signal(syscall.SIGTERM)
	screen.See("come back in a moment")
	wantFinish(t, screen, 1)
	wantExit(t, g.Process, 0)

	g = startGateway(t, server.URL, config)
	for _, other := range []string{"", newKey(t)} {
		g.visit(other, "-t", susan.code()).See("so you are watching")
	}
	screen = g.visit(key, "-t", server.URL+"/r/"+susan.code())
	susan.play(2)
	screen.See("Your turn")
	screen.Resize(100, 30)
	screen.Type("1 0 1 1", termtest.Enter)
	if room := susan.playOut(); room.Status != proto.Finished || room.Winners[0] != 1 {
		t.Errorf("the room is %+v", room)
	}
	screen.See("review")
	screen.Type("q")
	wantFinish(t, screen, 0)
}

// spy stands before a server, and notes each request's path and forwarded address.
type spy struct {
	*httptest.Server
	seen sync.Map
}

func newSpy(t *testing.T, server string) *spy {
	t.Helper()
	target, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	s, proxy := &spy{}, &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, FlushInterval: -1}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.seen.Store(r.URL.Path, r.Header.Get("X-Forwarded-For"))
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *spy) await(t *testing.T, pathEnd string) {
	t.Helper()
	testkit.Eventually(t, "a request for "+pathEnd, func() (found bool) {
		for path, from := range s.seen.Range {
			if found = found || strings.HasSuffix(path.(string), pathEnd); from != "127.0.0.1" {
				t.Fatalf("%s was asked for on behalf of %q", path, from)
			}
		}
		return found
	})
}

func TestAVisitorsBotsAndAnalysisAreTheServers(t *testing.T) {
	t.Parallel()
	server := newSpy(t, startServer(t).URL)
	g := startGateway(t, server.URL, t.TempDir())
	screen := g.visit("")
	screen.Click(screen.See("Local game"))
	screen.Type(termtest.Down, termtest.Enter, "1", termtest.Enter) // the size
	screen.Type(termtest.Down, termtest.Down, termtest.Down, termtest.Down, termtest.Enter, "Owen", termtest.Enter)
	screen.Click(screen.See("Start"))
	for i, edge := range []string{"0 0 1 0", "0 1 1 1", "0 0 0 1", "1 0 1 1"} {
		screen.See([]string{"Player 1", "Owen"}[i%2] + " to move")
		screen.Type(edge, termtest.Enter)
	}
	screen.See("v review")
	screen.Type("w", "/save stolen.dots", termtest.Enter)
	screen.See("nothing can be saved over ssh")
	screen.Type(termtest.Esc, "v")
	screen.See("Press u for what to learn")
	screen.Type("g", "a")
	screen.See("Best play: Owen wins by 1")
	screen.Type("qqqq")
	screen.Click(screen.See("Learn"))
	screen.Click(screen.See("Today's puzzle"))
	screen.See("i hint")
	screen.Type("i")
	screen.See("Ask again")
	screen.Type("i")
	screen.See("Hint: ")
	for _, path := range []string{"/api/rooms", "/ws", "/review", "/api/analysis", "/api/exercise"} {
		server.await(t, path)
	}

	screen.Type(termtest.CtrlC)
	wantFinish(t, screen, 0)
	if kept, _ := filepath.Glob(filepath.Join(g.config, "ssh", "visitors", "*")); len(kept) > 0 {
		t.Errorf("a guest left %q", kept)
	}
	if _, err := os.Stat(filepath.Join(g.config, "stolen.dots")); err == nil {
		t.Error("a visitor saved a file")
	}
}

func TestAVisitorGetsNothingButTheGame(t *testing.T) {
	t.Parallel()
	server, elsewhere := startServer(t), newSpy(t, nowhere)
	g := startGateway(t, server.URL, t.TempDir())
	for _, c := range []struct{ args, refusal string }{
		{"", "use ssh -t"},
		{"echo hello", "use ssh -t"},
		{"-tt echo hello", "not a room code"},
		{"-tt " + elsewhere.URL + "/r/K7QM2X4P", "another server's"},
		{"-s sftp", "subsystem request failed"},
		{"-W " + elsewhere.Listener.Addr().String(), "administratively prohibited"},
		{"-N -o ExitOnForwardFailure=yes -R 127.0.0.1:0:" + elsewhere.Listener.Addr().String(), "forwarding failed"},
	} {
		if p := testkit.Start(t, g.ssh("", strings.Fields(c.args)...)); p.Wait() == 0 || !strings.Contains(p.Output(), c.refusal) {
			t.Errorf("ssh %s printed %q, want a failure with %q", c.args, p.Output(), c.refusal)
		}
	}
	for path := range elsewhere.seen.Range {
		t.Errorf("another server was asked for %s", path)
	}
}

func TestTheGatewayBoundsVisitorsIdlenessAndPastes(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	g := startGateway(t, server.URL, t.TempDir(), "--max-visitors", "1")
	first := g.visit("")
	first.See("Play now")
	second := g.visit("")
	second.See("its limit of 1 connection")
	first.Type("\x1b[200~", strings.Repeat("a", 70<<10))
	first.See("was pasted at once")

	idler := startGateway(t, server.URL, t.TempDir(), "--idle", "1s").visit("")
	idler.See("nothing was pressed for 1s")
	wantFinish(t, idler, 1)
}
