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

// doorman watches connections that the hub cannot see: those that are idle, or have yet to finish a request.
type doorman struct {
	options hub.Options

	mu        sync.Mutex
	opened    map[net.Conn]time.Time // zero once the first request has come
	byAddress map[netip.Addr]int
}

func newDoorman(options hub.Options) *doorman {
	return &doorman{options: options, opened: map[net.Conn]time.Time{}, byAddress: map[netip.Addr]int{}}
}

// watch is an http.Server's ConnState.
func (d *doorman) watch(conn net.Conn, state http.ConnState) {
	remote, _ := conn.RemoteAddr().(*net.TCPAddr)
	address := remote.AddrPort().Addr().Unmap()
	d.mu.Lock()
	defer d.mu.Unlock()
	if state == http.StateNew {
		d.opened[conn] = time.Now()
		if d.byAddress[address]++; d.byAddress[address] > plainPerAddress && !d.exempt(address) {
			metrics.Limited.WithLabelValues("plain_connections_per_address").Inc()
			_ = conn.Close()
		}
		return
	}
	if at := d.opened[conn]; !at.IsZero() && time.Since(at) >= headerTimeout {
		metrics.Limited.WithLabelValues("slow_handshake").Inc() // net/http has given up on it
	}
	d.opened[conn] = time.Time{}
	if state == http.StateClosed || state == http.StateHijacked {
		delete(d.opened, conn)
		if d.byAddress[address]--; d.byAddress[address] == 0 {
			delete(d.byAddress, address)
		}
	}
}

func (d *doorman) exempt(address netip.Addr) bool {
	return d.options.NoRateLimits || slices.ContainsFunc(d.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}
