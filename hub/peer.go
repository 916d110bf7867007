package hub

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

// address returns whom a request counts against: an IPv4 address, or an IPv6 /64, since one
// customer commonly has all of one.
func (h *Hub) address(r *http.Request) string {
	addr := parseAddr(r.RemoteAddr)
	if h.trusted(addr) {
		// Each proxy appends its own peer. Whatever stands left of the first stranger is hearsay.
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

// checkOrigin refuses a request that another site's page made, unless that site is allowed.
// Programs send no Origin.
func (h *Hub) checkOrigin(w http.ResponseWriter, r *http.Request) error {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	if u, err := url.Parse(origin); err == nil && u.Host != "" {
		public := h.options.PublicURL
		if strings.EqualFold(u.Host, r.Host) || public != nil && strings.EqualFold(u.Host, public.Host) {
			return nil
		}
	}
	if slices.ContainsFunc(h.options.AllowedOrigins, func(allowed string) bool { return strings.EqualFold(allowed, origin) }) {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		w.Header().Add("Vary", "Origin")
		return nil
	}
	metrics.Limited.WithLabelValues("origin").Inc()
	return proto.Errorf(proto.Forbidden, "pages of %.80q may not use this server: its operator can set --public-url or --allow-origin", origin)
}
