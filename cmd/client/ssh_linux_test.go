package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"

	"github.com/doublecross/doublecross/internal/terminal/termtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

// BenchmarkGateway reports the most memory that a gateway takes for 500 visitors, each in a game with
// a bot, in which all of them then move at once, five times. Run it with -benchtime 1x.
func BenchmarkGateway(b *testing.B) {
	const visitors = 500
	for _, window := range [][2]int{{80, 24}, {200, 60}} {
		b.Run(fmt.Sprintf("%dx%d", window[0], window[1]), func(b *testing.B) {
			server := testkit.StartServer(b, "--bot-delay", "0s", "--trusted-proxies", "127.0.0.1")
			g := startGateway(b, server.URL, b.TempDir())
			var all []*visitor
			for i := range visitors {
				v := dialGateway(b, g.port, net.IPv4(127, 0, 1, byte(1+i/50)), window)
				v.after("Play now", termtest.Down+termtest.Enter)
				all = append(all, v)
			}
			for range 5 {
				for _, v := range all {
					v.after("Your turn", "\t ")
				}
			}
			for _, v := range all {
				v.after("Your turn", "")
			}
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", g.PID()))
			peak, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
			if b.ReportMetric(float64(peak>>10), "peak-MiB"); peak > 1<<20 {
				b.Errorf("%d visitors took %d MiB", visitors, peak>>10)
			}
		})
	}
}

// visitor is a guest at a gateway, who takes no process.
type visitor struct {
	tb   testing.TB
	keys io.Writer

	mu     sync.Mutex
	screen *vt.Emulator
}

func dialGateway(tb testing.TB, port string, from net.IP, window [2]int) *visitor {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: from}}).DialContext(tb.Context(), "tcp", "127.0.0.1:"+port)
	check(err)
	tb.Cleanup(func() { _ = conn.Close() })
	noAnswers := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	secured, channels, requests, err := ssh.NewClientConn(conn, "gateway", &ssh.ClientConfig{Auth: []ssh.AuthMethod{noAnswers}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	check(err)
	session, err := ssh.NewClient(secured, channels, requests).NewSession()
	check(err)
	v := &visitor{tb: tb, screen: vt.NewEmulator(window[0], window[1])}
	go func() { _, _ = io.Copy(io.Discard, v.screen) }() // its answers to queries
	tb.Cleanup(func() { _ = v.screen.InputPipe().(io.Closer).Close() })
	session.Stdout = v
	v.keys, err = session.StdinPipe()
	check(err)
	check(session.RequestPty("xterm-256color", window[1], window[0], nil))
	check(session.Shell())
	return v
}

func (v *visitor) Write(output []byte) (int, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.screen.Write(output)
}

// after presses some keys once a text is on the screen.
func (v *visitor) after(text, keys string) {
	v.tb.Helper()
	var last string
	defer func() {
		if v.tb.Failed() {
			v.tb.Logf("the screen:\n%s", last)
		}
	}()
	testkit.Eventually(v.tb, text, func() bool {
		v.mu.Lock()
		defer v.mu.Unlock()
		last = v.screen.String()
		return strings.Contains(last, text)
	})
	if _, err := io.WriteString(v.keys, keys); err != nil {
		v.tb.Fatal(err)
	}
}
