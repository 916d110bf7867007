package deploy

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
	"golang.org/x/crypto/acme/autocert"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const testDomain = "games.doublecross.test"

// resolveToLoopback runs a name server by which every name is 127.0.0.1, and returns its address.
func resolveToLoopback(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	go dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) { //nolint:errcheck // It ends with the listener.
		reply := new(dns.Msg).SetReply(query)
		if asked := query.Question[0]; asked.Qtype == dns.TypeA {
			reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: asked.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	}))
	return listener.Addr().String()
}

// startPebble runs Let's Encrypt's test authority, which checks its challenges at those ports. It
// returns the root of what it issues.
func startPebble(t *testing.T, httpPort, tlsPort int) (*httptest.Server, *x509.CertPool) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	front := wfe.New(quiet, memory, va.New(quiet, httpPort, tlsPort, false, resolveToLoopback(t), memory), issuer, []string{"pebble.test"}, false, false, 1, 1)
	authority := httptest.NewTLSServer(front.Handler())
	t.Cleanup(authority.Close)
	roots := x509.NewCertPool()
	roots.AddCert(issuer.GetRootCert(0).Cert)
	return authority, roots
}

// publicSite is an authority, and the ports and the folder of the servers that use it.
type publicSite struct {
	authority *httptest.Server
	dir       string
	start     func(data string, flags ...string) *testkit.Process
	visitor   *http.Client // trusts only what the authority issues
}

func newPublicSite(t *testing.T) publicSite {
	binary, dir := testkit.Binary(t, "server"), t.TempDir()
	httpPort, tlsPort := testkit.FreePort(t), testkit.FreePort(t)
	authority, roots := startPebble(t, httpPort, tlsPort)
	writeFile(t, filepath.Join(dir, "authority.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Certificate().Raw}))
	plainAddr, secureAddr := fmt.Sprint("127.0.0.1:", httpPort), fmt.Sprint("127.0.0.1:", tlsPort)
	start := func(data string, flags ...string) *testkit.Process {
		cmd := exec.Command(binary, "--domain", "Games.Doublecross.test.", "--acme-directory", authority.URL+wfe.DirectoryPath,
			"--addr", secureAddr, "--http-addr", plainAddr, "--data", filepath.Join(dir, data))
		cmd.Args = append(cmd.Args, flags...)
		cmd.Env = []string{"SSL_CERT_FILE=" + filepath.Join(dir, "authority.pem")}
		return testkit.Start(t, cmd)
	}
	visitor := &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true, DisableKeepAlives: true,
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				return new(net.Dialer).DialContext(ctx, network, map[bool]string{true: secureAddr, false: plainAddr}[strings.HasSuffix(address, ":443")])
			},
		},
	}
	return publicSite{authority, dir, start, visitor}
}

func TestADomainAloneGivesAPublicSite(t *testing.T) {
	s := newPublicSite(t)
	authority, dir, start, visitor := s.authority, s.dir, s.start, s.visitor
	get := func(url string) (response *http.Response, body string) {
		testkit.Eventually(t, "an answer from "+url, func() bool {
			answer, err := visitor.Get(url)
			if err != nil {
				return false
			}
			defer answer.Body.Close()
			text, err := io.ReadAll(answer.Body)
			response, body = answer, string(text)
			return err == nil
		})
		return response, body
	}
	const site = "https://" + testDomain

	for _, wrong := range []string{"--domain=" + site, "--domain=localhost", "--domain=127.0.0.1", "--public-url=http://" + testDomain} {
		name, _, _ := strings.Cut(wrong, "=")
		if refused := start("data", wrong); refused.Wait() != 2 || !strings.Contains(refused.Output(), name) {
			t.Errorf("%s: got %s", wrong, refused.Output())
		}
	}

	server := start("data")
	testkit.Eventually(t, "a certificate, before any visitor comes", func() bool {
		found, _ := filepath.Glob(filepath.Join(dir, "data", "certificates", testDomain))
		return len(found) == 1
	})
	page, _ := get(site + "/") //nolint:bodyclose // get closes it.
	if page.StatusCode != http.StatusOK || !strings.HasPrefix(page.Header.Get("Strict-Transport-Security"), "max-age=") {
		t.Errorf("the page came with %s and %v", page.Status, page.Header)
	}
	if moved, _ := get("http://other.example/r/CODE?x=1"); moved.Header.Get("Location") != site+"/r/CODE?x=1" { //nolint:bodyclose // Likewise.
		t.Errorf("plain HTTP got %s and %v", moved.Status, moved.Header)
	}
	if _, err := client.New("http://"+testDomain, client.Options{HTTP: visitor}).Create(t.Context(), proto.DefaultSettings()); err == nil {
		t.Error("a room was made over plain HTTP")
	}
	if _, info := get(site + "/api/info"); !strings.Contains(info, `"`+site) || !strings.Contains(server.Output(), "is at "+site) { //nolint:bodyclose // Likewise.
		t.Errorf("%s is not the public URL in %s and %s", site, info, server.Output())
	}
	g := beginGame(t, site, visitor)
	g.draw(0)

	authority.Close()
	server.Kill()
	server = start("data")
	get(site + "/healthz") //nolint:bodyclose // Likewise.
	g.expect(0)
	g.finish()
	if strings.Contains(server.Output(), "level=") {
		t.Errorf("a healthy site logged %s", server.Output())
	}

	server.Kill()
	server = start("other")
	testkit.Eventually(t, "a server with no certificate to say why", func() bool { return strings.Contains(server.Output(), "there is no certificate") })
}

func TestACertificateNearItsEndIsRenewed(t *testing.T) {
	s := newPublicSite(t)
	const day = 24 * time.Hour
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	old := &x509.Certificate{DNSNames: []string{testDomain}, NotBefore: time.Now().Add(-80 * day), NotAfter: time.Now().Add(10 * day)}
	signed, err := x509.CreateCertificate(rand.Reader, old, old, key.Public(), key)
	check(t, err)
	secret, err := x509.MarshalECPrivateKey(key)
	check(t, err)
	kept := autocert.DirCache(filepath.Join(s.dir, "data", "certificates"))
	check(t, kept.Put(t.Context(), testDomain,
		append(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: secret}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})...)))

	served := func() (leaf *x509.Certificate) {
		testkit.Eventually(t, "a certificate from the authority", func() bool {
			answer, err := s.visitor.Get("https://" + testDomain + "/healthz")
			if err == nil {
				leaf = answer.TLS.PeerCertificates[0]
				answer.Body.Close()
			}
			return err == nil
		})
		return leaf
	}
	server := s.start("data")
	renewed := served()
	// A server that could not read the old certificate would have made a new key.
	if !key.PublicKey.Equal(renewed.PublicKey) || !renewed.NotAfter.After(old.NotAfter) {
		t.Errorf("the certificate, which ends at %v, is no renewal of the old one", renewed.NotAfter)
	}

	s.authority.Close()
	server.Kill()
	s.start("data")
	if !served().Equal(renewed) {
		t.Error("the renewed certificate was not kept")
	}
}
