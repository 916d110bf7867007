package hub

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// address returns whom a request counts against: an IPv4 address, or an IPv6 /64, since one
// customer commonly has all of one.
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
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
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
