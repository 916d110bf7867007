package deploy

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A site is the Caddyfile, unchanged, in front of two nodes.
type site struct {
	origin, url string
	redis       *redistest.Server
	proxy       *testkit.Process
	nodes       [2]*testkit.Server
	transport   http.RoundTripper // trusts the site's certificate
}

func startSite(t *testing.T, basePath string) *site {
	caddy := testkit.Need(t, "caddy")
	testkit.Binary(t, "server") // Build first, so that the proxy's port is not left unclaimed meanwhile.
	s := &site{redis: redistest.Start(t), origin: fmt.Sprintf("https://127.0.0.1:%d", testkit.FreePort(t))}
	s.url = s.origin + basePath
	for i := range s.nodes {
		s.nodes[i] = testkit.StartServer(t,
			"--redis", s.redis.URL, "--public-url", s.url, "--trusted-proxies", "127.0.0.1/32", "--drain", "0s")
	}

	home := t.TempDir()
	s.transport = writeCertificate(t, home)
	writeFile(t, filepath.Join(home, "test.caddy"), fmt.Appendf(nil, "bind 127.0.0.1\ntls %q %q\n",
		filepath.Join(home, "cert.pem"), filepath.Join(home, "key.pem")))
	cmd := exec.Command(caddy, "run", "--config", "Caddyfile")
	cmd.Env = []string{
		"HOME=" + home, "SITE_CONFIG=" + home, fmt.Sprint("HTTP_PORT=", testkit.FreePort(t)),
		"SITE=" + s.origin, "BASE_PATH=" + basePath, "NODES=" + s.nodes[0].Addr + " " + s.nodes[1].Addr,
	}
	s.proxy = testkit.Start(t, cmd)
	testkit.Eventually(t, "the proxy to answer", func() bool {
		if s.proxy.Exited() {
			t.Fatal("the proxy exited")
		}
		_, err := s.player("").Info(t.Context())
		return err == nil
	})
	return s
}

// writeCertificate saves httptest's certificate for 127.0.0.1, and returns a transport that trusts it alone.
func writeCertificate(t *testing.T, dir string) http.RoundTripper {
	lender := httptest.NewTLSServer(nil)
	t.Cleanup(lender.Close)
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	writeFile(t, filepath.Join(dir, "cert.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	return lender.Client().Transport
}

func writeFile(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// RoundTrip sends the Origin that a page of the site would, which the nodes check.
func (s *site) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Origin", s.origin)
	return s.transport.RoundTrip(request)
}

func (s *site) player(name string) *client.Client {
	return client.New(s.url, client.Options{Name: name, HTTP: &http.Client{Transport: s}})
}

func TestWholeGameAcrossARollingRestart(t *testing.T) {
	s := startSite(t, "/dots")
	ctx, cancel := context.WithTimeout(t.Context(), 2*testkit.Patience)
	defer cancel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}

	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.AwayAfter = 3, 3, 0
	room, err := s.player("Host").Create(ctx, settings)
	check(err)
	var players []*client.Conn
	for _, name := range []string{"Susan", "Owen"} {
		conn, err := s.player(name).Join(ctx, room.Code, client.Hooks{})
		check(err)
		defer conn.Close()
		check(conn.Do(ctx, proto.Command{Type: proto.CmdSit}))
		players = append(players, conn)
	}

	// Each node is down for a third of the game, so the proxy must use both.
	room = players[1].Room()
	var played []int
	for edge := range room.Size().Edges() {
		switch edge {
		case 8:
			stop(t, s.nodes[0])
		case 16:
			s.nodes[0].Restart()
			stop(t, s.nodes[1])
		}
		check(players[room.Turn].Do(ctx, client.Move(&room, edge)))
		played = append(played, edge)
		for _, conn := range players {
			room, err = conn.Wait(ctx, func(r *proto.Room) bool { return len(r.Moves) == len(played) })
			check(err)
		}
	}

	stored, err := s.player("Reader").Room(ctx, room.Code)
	check(err)
	if stored.Status != proto.Finished || !slices.Equal(stored.Moves, played) || !slices.Equal(stored.Owners, room.Owners) {
		t.Errorf("the stored room is %+v, and the players ended on %+v", stored, room)
	}
}

func stop(t *testing.T, node *testkit.Server) {
	node.Signal(syscall.SIGTERM)
	if status := node.Wait(); status != 0 {
		t.Fatalf("a node exited with status %d", status)
	}
}

func TestPagesLoadWithAndWithoutRedis(t *testing.T) {
	for name, basePath := range map[string]string{"at the root": "", "under a sub-path": "/games/dots"} {
		t.Run(name, func(t *testing.T) {
			s := startSite(t, basePath)
			s.loadPages(t)

			s.redis.Kill()
			testkit.Eventually(t, "the proxy to find that neither node is ready", func() bool {
				return !slices.ContainsFunc(s.nodes[:], func(node *testkit.Server) bool {
					return !strings.Contains(s.proxy.Output(), `"status_code":503,"host":"`+node.Addr)
				})
			})
			s.loadPages(t)
			_, err := s.player("Susan").Create(t.Context(), proto.DefaultSettings())
			if refusal, ok := errors.AsType[*proto.Error](err); !ok || refusal.Code != proto.Unavailable {
				t.Errorf("making a room without Redis: got %v, want a node's own refusal", err)
			}
		})
	}
}

func (s *site) loadPages(t *testing.T) {
	// The first address lacks its closing slash, as people type it.
	for _, page := range []string{s.url, s.url + "/r/K7QM2X4P"} {
		html, base := s.get(t, page)
		if tag := regexp.MustCompile(`<base href="([^"]*)"`).FindStringSubmatch(html); tag != nil {
			base = resolve(t, base, tag[1])
		}
		assets := regexp.MustCompile(`(?:src|href)="([^"]*assets/[^"]+)"`).FindAllStringSubmatch(html, -1)
		if len(assets) == 0 {
			t.Fatalf("%s names no assets:\n%s", page, html)
		}
		for _, asset := range assets {
			s.get(t, resolve(t, base, asset[1]))
		}
	}
}

// get returns a body, which must not be empty, and the URL that it came from after redirects.
func (s *site) get(t *testing.T, address string) (body, from string) {
	t.Helper()
	response, err := (&http.Client{Transport: s, Timeout: testkit.Patience}).Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || len(data) == 0 {
		t.Fatalf("%s: %s, %d bytes, error %v", address, response.Status, len(data), err)
	}
	return string(data), response.Request.URL.String()
}

func resolve(t *testing.T, base, reference string) string {
	resolved, err := url.Parse(base)
	if err == nil {
		resolved, err = resolved.Parse(reference)
	}
	if err != nil {
		t.Fatal(err)
	}
	return resolved.String()
}
