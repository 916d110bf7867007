package redistest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// StartTLS runs a server that speaks only TLS and asks clients for a certificate, both signed by an
// authority made for the test. Its URL names the files.
func StartTLS(tb testing.TB, args ...string) *Server {
	tb.Helper()
	ca := issue(tb, nil, &x509.Certificate{
		Subject: pkix.Name{CommonName: "test authority"},
		IsCA:    true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	})
	own := issue(tb, ca, &x509.Certificate{
		Subject: pkix.Name{CommonName: "test peer"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	})
	secure := &tls.Config{
		RootCAs:      x509.NewCertPool(),
		Certificates: []tls.Certificate{{Certificate: [][]byte{own.cert.Raw}, PrivateKey: own.key}},
	}
	secure.RootCAs.AddCert(ca.cert)

	s := start(tb, secure, func(port string) []string {
		return slices.Concat(defaults("0"), args, []string{
			"--tls-port", port, "--tls-ca-cert-file", ca.certFile, "--tls-cert-file", own.certFile, "--tls-key-file", own.keyFile,
		})
	})
	files := url.Values{"tls_ca": {ca.certFile}, "tls_cert": {own.certFile}, "tls_key": {own.keyFile}}
	s.URL = "rediss://" + s.Addr + "?" + files.Encode()
	return s
}

type identity struct {
	cert              *x509.Certificate
	key               *ecdsa.PrivateKey
	certFile, keyFile string
}

// issue signs a certificate: by itself, if there is no issuer.
func issue(tb testing.TB, issuer *identity, template *x509.Certificate) *identity {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatalf("make a certificate: %v", err)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(err)
	if issuer == nil {
		issuer = &identity{cert: template, key: key}
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.cert, key.Public(), issuer.key)
	check(err)
	cert, err := x509.ParseCertificate(der)
	check(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	check(err)

	dir := tb.TempDir()
	id := &identity{cert: cert, key: key, certFile: filepath.Join(dir, "cert.pem"), keyFile: filepath.Join(dir, "key.pem")}
	check(os.WriteFile(id.certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	check(os.WriteFile(id.keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))
	return id
}
