package hub

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/limit"
)

// address returns whom a request counts against.
func (h *Hub) address(r *http.Request) string {
	addr := parseAddr(r.RemoteAddr)
	if h.trusted(addr) {
		// Each proxy appends its own peer. Entries left of the first untrusted one may be forged.
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		for _, hop := range slices.Backward(hops) {
			forwarded := parseAddr(strings.TrimSpace(hop))
			if !forwarded.IsValid() {
				break
			}
			if addr = forwarded; !h.trusted(addr) {
				break
			}
		}
	}
	return limit.Key(addr)
}

// parseAddr reads an address with or without a port.
func parseAddr(text string) netip.Addr {
	addr, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}

func (h *Hub) trusted(addr netip.Addr) bool {
	return slices.ContainsFunc(h.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}
