package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
	"golang.org/x/time/rate"
)

// strictTransport has browsers use only HTTPS for a year. It leaves out the names below this one,
// which may be other people's.
const strictTransport = "max-age=31536000"

// domain is the name under which a server ends TLS by itself.
type domain struct {
	name      string // in ASCII; "" to serve plain HTTP
	directory string // of the authority
	httpAddr  string
}

// resolveDomain must come before the steps that use the public URL.
func (f *flags) resolveDomain(c *config) error {
	if c.domain.name == "" {
		if f.Changed("acme-directory") || f.Changed("http-addr") {
			return errors.New("--acme-directory and --http-addr need --domain")
		}
		return nil
	}
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(c.domain.name), "."))
	if _, notAddress := netip.ParseAddr(name); err != nil || notAddress == nil || !strings.Contains(name, ".") {
		return fmt.Errorf("--domain is %q, but must be one public name, such as games.example.org", c.domain.name)
	}
	if _, err := parseWebURL("--acme-directory", c.domain.directory); err != nil {
		return err
	}
	if c.domain.name = name; !f.Changed("addr") {
		c.addr = ":443"
	}
	if f.publicURL == "" {
		f.publicURL = "https://" + name
	}
	if public, err := parseWebURL("--public-url", f.publicURL); err == nil && (public.Scheme != "https" || !strings.EqualFold(public.Hostname(), name)) {
		return fmt.Errorf("with --domain, --public-url must begin with https://%s, or be left out", name)
	}
	return nil
}

// certificates gets and renews a domain's certificate, and keeps it in the data folder.
type certificates struct {
	*autocert.Manager

	name    string
	origin  string // to which plain HTTP is sent
	log     *slog.Logger
	failure rate.Sometimes
}

func newCertificates(c config) *certificates {
	return &certificates{
		Manager: &autocert.Manager{
			Prompt:     autocert.AcceptTOS,
			HostPolicy: autocert.HostWhitelist(c.domain.name),
			Cache:      autocert.DirCache(filepath.Join(c.rooms.DataDir, "certificates")),
			Client:     &acme.Client{DirectoryURL: c.domain.directory},
		},
		name: c.domain.name, origin: "https://" + c.hub.PublicURL.Host, log: c.log, failure: rate.Sometimes{Interval: time.Minute},
	}
}

// secure ends TLS on a listener.
func (c *certificates) secure(l net.Listener) net.Listener {
	config := c.TLSConfig()
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := c.GetCertificate(hello)
		if err != nil && hello.ServerName == c.name && !slices.Contains(hello.SupportedProtos, acme.ALPNProto) {
			c.failure.Do(func() {
				c.log.Error("there is no certificate: check that the name leads to this machine, and that ports 443 and 80 are open",
					"domain", c.name, "error", err)
			})
		}
		return certificate, err
	}
	return tls.NewListener(l, config)
}

// fetch is the site's first visitor. So no other waits for the certificate, and a failure is logged at once.
func (c *certificates) fetch(ctx context.Context, own net.Addr) {
	dialer := tls.Dialer{Config: &tls.Config{ServerName: c.name, MinVersion: tls.VersionTLS12}}
	if conn, err := dialer.DialContext(ctx, "tcp", own.String()); err == nil {
		_ = conn.Close() // Nothing was sent.
	}
}

// redirect answers the authority's challenges, and sends all else to the same path over HTTPS.
func (c *certificates) redirect() http.Handler {
	return c.HTTPHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A program that sends its token in the clear must fail, and not seem to work.
		if r.Method != http.MethodGet && r.Method != http.MethodHead || r.Header.Get("Authorization") != "" {
			http.Error(w, "Use "+c.origin, http.StatusBadRequest)
			return
		}
		//nolint:gosec // The origin is the operator's, and a slash ends it.
		http.Redirect(w, r, c.origin+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusMovedPermanently)
	}))
}

func withStrictTransport(site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Strict-Transport-Security", strictTransport)
		site.ServeHTTP(w, r)
	})
}
