package redisstore

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// An attempt gets half of store.Timeout, so that a call whose connection died is sent once more on
// a new one. That is safe because every script may run twice.
const (
	attemptTimeout = time.Second
	retries        = 2
	retryPause     = 20 * time.Millisecond
	// RESP2 spares go-redis a check for push messages before every reply.
	protocol = 2
)

type topology string

const (
	standalone topology = ""
	sentinel   topology = "sentinel"
	cluster    topology = "cluster"
)

// target is a parsed URL.
type target struct {
	topology topology
	name     string // the URL without its secrets
	connect  func() redis.UniversalClient
}

var errURL = errors.New("the Redis URL is not valid: write it as redis://[USER:PASSWORD@]HOST:PORT[/DB], " +
	"with any of / ? # & % in a password percent-encoded")

// Describe returns the URL without its credentials and options, for showing to people.
func Describe(url string) string {
	t, err := parseURL(url)
	if err != nil {
		return "an invalid Redis URL"
	}
	return t.name
}

// parseURL quotes little of a bad URL, since a mistyped password can end up in any part of it.
func parseURL(raw string) (*target, error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || u.Host == "" || u.Fragment != "" || strings.Contains(u.Path, "@") {
		return nil, errURL
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errURL
	}
	if hasStrayPassword(u, query) {
		return nil, errors.New("the Redis URL has password= inside another part: begin the options with ?, " +
			"and begin each further option with &")
	}
	scheme, kind, _ := strings.Cut(u.Scheme, "+")
	t := &target{topology: topology(kind), name: u.Scheme + "://" + u.Host + u.Path}
	if scheme != "redis" && scheme != "rediss" || t.topology != standalone && t.topology != sentinel && t.topology != cluster {
		return nil, errors.New("the Redis URL has an unknown scheme: begin it with redis://, redis+sentinel:// " +
			"or redis+cluster://, or with rediss in place of redis for TLS")
	}
	// go-redis would ignore the number, and services meant to be apart would share their rooms.
	if t.topology == cluster && strings.Trim(u.Path, "/0") != "" {
		return nil, errors.New("a Redis Cluster has no database numbers: take the number off the URL, and keep services apart with --redis-prefix")
	}
	if t.topology == sentinel {
		if query.Get("master_name") == "" {
			return nil, errors.New("the Sentinel URL names no master: add ?master_name=NAME")
		}
		t.name += "?master_name=" + url.QueryEscape(query.Get("master_name"))
	}
	secure, err := takeTLSOptions(query, scheme == "rediss")
	if err != nil {
		return nil, err
	}
	u.Scheme, u.RawQuery = scheme, query.Encode()
	if t.connect, err = connector(t.topology, u.String(), secure); err != nil {
		if strings.Contains(raw, "@") || query.Has("password") {
			return nil, errors.New("the Redis URL has a bad database number or option: correct it, " +
				"and percent-encode any of / ? # & % in a password")
		}
		return nil, fmt.Errorf("the Redis URL is not valid (%s): correct or remove that part", strings.TrimPrefix(err.Error(), "redis: "))
	}
	return t, nil
}

// hasStrayPassword reports whether a wrong separator left a password in a part that errors quote.
func hasStrayPassword(u *url.URL, query url.Values) bool {
	parts := []string{u.Host, u.Path}
	for name, values := range query {
		if name != "password" {
			parts = append(parts, values...)
		}
	}
	return strings.Contains(strings.ToLower(strings.Join(parts, " ")), "password=")
}

// takeTLSOptions removes the options that go-redis does not know, and returns what applies them.
func takeTLSOptions(query url.Values, encrypted bool) (func(*tls.Config), error) {
	take := func(name string) string {
		defer query.Del(name)
		return query.Get(name)
	}
	ca, cert, key, serverName := take("tls_ca"), take("tls_cert"), take("tls_key"), take("tls_server_name")
	if !encrypted {
		if ca+cert+key+serverName != "" {
			return nil, errors.New("the Redis URL has TLS options but does not ask for TLS: begin it with rediss")
		}
		return func(*tls.Config) {}, nil
	}
	var (
		roots *x509.CertPool
		own   []tls.Certificate
	)
	if ca != "" {
		pem, err := os.ReadFile(ca) //nolint:gosec // the operator names the file
		if err != nil {
			return nil, fmt.Errorf("cannot read the Redis URL's tls_ca (%w): name a PEM file of certificates", err)
		}
		if roots = x509.NewCertPool(); !roots.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("the Redis URL's tls_ca, %s, holds no certificate: name a PEM file of certificates", ca)
		}
	}
	if cert+key != "" {
		pair, err := tls.LoadX509KeyPair(cert, key)
		if err != nil {
			return nil, fmt.Errorf("cannot load the Redis URL's tls_cert and tls_key (%w): name both, as PEM files", err)
		}
		own = append(own, pair)
	}
	return func(c *tls.Config) {
		c.RootCAs, c.Certificates = roots, own
		if serverName != "" {
			c.ServerName = serverName
		}
	}, nil
}

// connector has go-redis parse the URL, and overrides what the store's promises depend on.
func connector(kind topology, address string, secure func(*tls.Config)) (func() redis.UniversalClient, error) {
	noMaintenance := &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	switch kind {
	case sentinel:
		o, err := redis.ParseFailoverURL(address)
		if err != nil {
			return nil, err
		}
		if o.TLSConfig != nil {
			o.TLSConfig.ServerName = "" // each Sentinel and master answers for its own address
		}
		secure(o.TLSConfig)
		o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.PipelinePoolSize = protocol, true, true, -1
		o.DialTimeout, o.ReadTimeout, o.WriteTimeout = attemptTimeout, attemptTimeout, attemptTimeout
		o.DialerRetries, o.MaxRetries, o.MinRetryBackoff, o.MaxRetryBackoff = 1, retries, retryPause, retryPause
		o.ReplicaOnly, o.RouteByLatency, o.RouteRandomly = false, false, false
		return func() redis.UniversalClient { return redis.NewFailoverClient(o) }, nil
	case cluster:
		o, err := redis.ParseClusterURL(address)
		if err != nil {
			return nil, err
		}
		secure(o.TLSConfig)
		o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.PipelinePoolSize = protocol, true, true, -1
		o.DialTimeout, o.ReadTimeout, o.WriteTimeout = attemptTimeout, attemptTimeout, attemptTimeout
		o.DialerRetries, o.MinRetryBackoff, o.MaxRetryBackoff = 1, retryPause, retryPause
		o.ReadOnly, o.RouteByLatency, o.RouteRandomly = false, false, false
		o.MaintNotificationsConfig = noMaintenance
		return func() redis.UniversalClient { return redis.NewClusterClient(o) }, nil
	default:
		o, err := redis.ParseURL(address)
		if err != nil {
			return nil, err
		}
		secure(o.TLSConfig)
		o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.PipelinePoolSize = protocol, true, true, -1
		o.DialTimeout, o.ReadTimeout, o.WriteTimeout = attemptTimeout, attemptTimeout, attemptTimeout
		o.DialerRetries, o.MaxRetries, o.MinRetryBackoff, o.MaxRetryBackoff = 1, retries, retryPause, retryPause
		o.MaintNotificationsConfig = noMaintenance
		return func() redis.UniversalClient { return redis.NewClient(o) }, nil
	}
}
