package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
)

// plainPerAddress bounds one address's connections that are not WebSockets. A browser opens six.
const plainPerAddress = 1000

// connLimiter limits the connections that the hub cannot see: those that are idle, or have yet to finish a request.
type connLimiter struct {
	proxies   []netip.Prefix
	byAddress *limit.Count

	mu    sync.Mutex
	conns map[net.Conn]*plainConn
}

type plainConn struct {
	opened  time.Time // zero once the first request has come
	counted string    // the address that it counts against, if any
}

func newConnLimiter(c config) *connLimiter {
	byAddress := c.limits.Count("plain_connections_per_address", plainPerAddress, "limits.addressConnections")
	return &connLimiter{proxies: c.hub.TrustedProxies, byAddress: byAddress, conns: map[net.Conn]*plainConn{}}
}

// watch is an http.Server's ConnState.
func (l *connLimiter) watch(conn net.Conn, state http.ConnState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if state == http.StateNew {
		l.conns[conn] = &plainConn{time.Now(), l.enter(conn)}
		return
	}
	c := l.conns[conn]
	if !c.opened.IsZero() && time.Since(c.opened) >= headerTimeout {
		limit.Met("slow_handshake") // net/http has given up on it
	}
	if c.opened = (time.Time{}); state == http.StateClosed || state == http.StateHijacked {
		if delete(l.conns, conn); c.counted != "" {
			l.byAddress.Leave(c.counted)
		}
	}
}

// enter counts a connection, or closes it. A trusted proxy's are not counted.
func (l *connLimiter) enter(conn net.Conn) (counted string) {
	remote, _ := conn.RemoteAddr().(*net.TCPAddr)
	address := remote.AddrPort().Addr().Unmap()
	if slices.ContainsFunc(l.proxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
		return ""
	}
	if l.byAddress.Enter(limit.Key(address)) != nil {
		_ = conn.Close()
		return ""
	}
	return limit.Key(address)
}
