package hub

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
)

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
		w.Header().Set("Access-Control-Allow-Methods", strings.Join(methods, ", "))
		w.Header().Add("Vary", "Origin")
		return nil
	}
	limit.Met("origin")
	return proto.Refuse(proto.Forbidden, "api.foreignOrigin", "origin", fmt.Sprintf("%.80q", origin))
}
