// Package redistest runs real Redis processes for tests, on loopback: alone, with TLS, behind a
// Sentinel or as a Cluster. Set TEST_REDIS_SERVER to the path of another build, such as Valkey's,
// to use it in place of the installed redis-server.
package redistest

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func init() { logging.Disable() } // tests kill servers on purpose

// A Server is one Redis process. It ends with the test.
type Server struct {
	*testkit.Process

	URL    string // such as redis://127.0.0.1:41234, without any password
	Addr   string // such as 127.0.0.1:41234
	Port   string
	Client *redis.Client // logged in with the password of --requirepass, if any

	tb   testing.TB
	dir  string
	args []string
}

// Start runs a server with the given arguments, such as "--appendonly", "no", and returns once it
// answers. Unless they say otherwise, it has the append-only file that a node asks for, but never syncs it.
func Start(tb testing.TB, args ...string) *Server {
	tb.Helper()
	return start(tb, nil, func(port string) []string { return slices.Concat(defaults(port), args) })
}

func defaults(port string) []string {
	return []string{"--port", port, "--bind", "127.0.0.1", "--save", "", "--appendonly", "yes", "--appendfsync", "no", "--repl-diskless-sync-delay", "0"}
}

func freePort(tb testing.TB) string { return strconv.Itoa(testkit.FreePort(tb)) }

func start(tb testing.TB, secure *tls.Config, args func(port string) []string) *Server {
	tb.Helper()
	// Another test can take a free port before the server does.
	for attempt := 1; ; attempt++ {
		port := freePort(tb)
		s := &Server{Port: port, Addr: "127.0.0.1:" + port, tb: tb, dir: tb.TempDir(), args: args(port)}
		s.URL = "redis://" + s.Addr
		options := &redis.Options{
			Addr: s.Addr, TLSConfig: secure, Protocol: 2, DisableIdentity: true,
			MaxRetries: -1, DialerRetries: 1, ReadTimeout: testkit.Patience, PoolSize: 1000,
		}
		if i := slices.Index(s.args, "--requirepass"); i >= 0 {
			options.Password = s.args[i+1]
		}
		s.Client = redis.NewClient(options)
		tb.Cleanup(func() { _ = s.Client.Close() })
		if s.launch() {
			return s
		}
		if attempt == 3 {
			tb.Fatalf("Redis did not start:\n%s", s.Output())
		}
	}
}

// launch reports whether the server came to answer.
func (s *Server) launch(extra ...string) bool {
	s.tb.Helper()
	cmd := exec.Command(testkit.Need(s.tb, cmp.Or(os.Getenv("TEST_REDIS_SERVER"), "redis-server")), slices.Concat(s.args, extra)...)
	cmd.Dir = s.dir
	s.Process = testkit.Start(s.tb, cmd)
	testkit.Eventually(s.tb, "Redis to answer at "+s.Addr, func() bool {
		// The output shows that the port is this process's own.
		listening := strings.Contains(s.Output(), "Ready to accept") || strings.Contains(s.Output(), "+monitor")
		return s.Exited() || listening && s.Client.Ping(context.Background()).Err() == nil
	})
	return !s.Exited()
}

// Restart kills the server if it is running, and starts it again with the same port, folder and
// arguments, followed by any extra ones.
func (s *Server) Restart(extra ...string) {
	s.tb.Helper()
	s.Kill()
	if !s.launch(extra...) {
		s.tb.Fatalf("Redis did not start again:\n%s", s.Output())
	}
}

// Do runs a command, which must succeed, and returns its reply.
func (s *Server) Do(command ...any) any {
	s.tb.Helper()
	reply, err := s.Client.Do(context.Background(), command...).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		s.tb.Fatalf("%v at %s: %v", command, s.Addr, err)
	}
	return reply
}

// shows reports whether the reply to a command holds the text.
func (s *Server) shows(text string, command ...any) bool {
	reply, _ := s.Client.Do(context.Background(), command...).Text()
	return strings.Contains(reply, text)
}

// Follow makes the server a replica, and returns once it is a copy of the master.
func (s *Server) Follow(master *Server) {
	s.tb.Helper()
	s.Do("REPLICAOF", "127.0.0.1", master.Port)
	s.awaitCopyOf(master)
}

// Rejoin is Follow for a former master, which it starts again if it was killed.
func (s *Server) Rejoin(master *Server) {
	s.tb.Helper()
	if s.Exited() {
		s.Restart("--replicaof", "127.0.0.1", master.Port)
	}
	s.Follow(master)
}

func (s *Server) awaitCopyOf(master *Server) {
	s.tb.Helper()
	testkit.Eventually(s.tb, "the replica to catch up", func() bool {
		return s.shows("master_port:"+master.Port, "INFO", "replication") &&
			s.shows("master_link_status:up", "INFO", "replication") && master.shows("state=online", "INFO", "replication")
	})
}
