package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/internal/metrics"
)

// plainPerAddress bounds one address's connections that are not WebSockets. A browser opens six.
const plainPerAddress = 1000

// connLimiter limits the connections that the hub cannot see: those that are idle, or have yet to finish a request.
type connLimiter struct {
	options hub.Options

	mu        sync.Mutex
	opened    map[net.Conn]time.Time // zero once the first request has come
	byAddress map[netip.Prefix]int
}

func newConnLimiter(options hub.Options) *connLimiter {
	return &connLimiter{options: options, opened: map[net.Conn]time.Time{}, byAddress: map[netip.Prefix]int{}}
}

// watch is an http.Server's ConnState.
func (l *connLimiter) watch(conn net.Conn, state http.ConnState) {
	remote, _ := conn.RemoteAddr().(*net.TCPAddr)
	address := remote.AddrPort().Addr().Unmap()
	source, _ := address.Prefix(min(address.BitLen(), 64)) // as in the hub, an IPv6 /64 is one address
	l.mu.Lock()
	defer l.mu.Unlock()
	if state == http.StateNew {
		l.opened[conn] = time.Now()
		if l.byAddress[source]++; l.byAddress[source] > plainPerAddress && !l.exempt(address) {
			metrics.Limited.WithLabelValues("plain_connections_per_address").Inc()
			_ = conn.Close()
		}
		return
	}
	if at := l.opened[conn]; !at.IsZero() && time.Since(at) >= headerTimeout {
		metrics.Limited.WithLabelValues("slow_handshake").Inc() // net/http has given up on it
	}
	l.opened[conn] = time.Time{}
	if state == http.StateClosed || state == http.StateHijacked {
		delete(l.opened, conn)
		if l.byAddress[source]--; l.byAddress[source] == 0 {
			delete(l.byAddress, source)
		}
	}
}

func (l *connLimiter) exempt(address netip.Addr) bool {
	return l.options.NoRateLimits || slices.ContainsFunc(l.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}
