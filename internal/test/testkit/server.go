package testkit

import (
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A Server is the real cmd/server on a loopback port. Its Output spans restarts.
// Restart must not run concurrently with its other methods.
type Server struct {
	*Process

	URL  string // such as http://127.0.0.1:41234
	Addr string // such as 127.0.0.1:41234

	Binary string // what Restart runs

	flags []string
}

// StartServer runs the server with the given flags, and returns once it answers.
// Unless they name a store, it keeps its rooms in a temporary folder.
func StartServer(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	return StartServerFrom(tb, Binary(tb, "server"), flags...)
}

// StartServerFrom is StartServer for another build of the server.
func StartServerFrom(tb testing.TB, binary string, flags ...string) *Server {
	tb.Helper()
	if !slices.ContainsFunc(flags, namesStore) {
		flags = append([]string{"--data", tb.TempDir()}, flags...)
	}
	addr := "127.0.0.1:" + strconv.Itoa(FreePort(tb))
	s := &Server{URL: "http://" + addr, Addr: addr, Binary: binary, flags: append([]string{"--addr", addr}, flags...)}

	output := new(transcript)
	tb.Cleanup(func() {
		if s.Process != nil {
			s.Kill()
		}
		output.logOnFailure(tb, "the server at "+addr)
	})
	s.launch(tb, output)
	return s
}

// Restart kills the server if it is running, and starts it again with the same
// port, store and flags.
func (s *Server) Restart() {
	s.tb.Helper()
	s.Kill()
	s.launch(s.tb, s.output)
}

func (s *Server) launch(tb testing.TB, output *transcript) {
	tb.Helper()
	cmd := exec.Command(s.Binary, s.flags...)
	// The developer's own settings must not point a test at a real store.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "DOUBLECROSS_") })
	s.Process = start(tb, cmd, output)
	Eventually(tb, "the server to answer at "+s.URL, func() bool {
		if s.Exited() {
			tb.Fatalf("the server exited with status %d", s.Wait())
		}
		return s.alive()
	})
}

func (s *Server) alive() bool {
	client := http.Client{Timeout: Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(s.URL + "/healthz")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func namesStore(flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	return name == "--redis" || name == "--data"
}
