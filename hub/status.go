package hub

import (
	"math"
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) routeStatus() {
	h.handle("GET /api/info", h.info)
	h.routes.HandleFunc("GET /healthz", h.health)
	h.routes.HandleFunc("GET /readyz", h.readyForGames)
	h.routes.HandleFunc("GET /readyz/pages", h.readyForPages)
}

func (h *Hub) info(w http.ResponseWriter, _ *http.Request) error { return answer(w, h.describe(), nil) }

func (h *Hub) describe() proto.Info {
	info := proto.Info{Version: proto.BuildVersion(), Ladder: [12]proto.Rung(proto.Ladder()), ChatOff: h.Rooms.ChatOff(), GeneratedNames: h.options.GeneratedNames}
	info.Contact = h.options.Contact
	if info.Database = h.Community != nil; info.Database {
		info.KeepGuestDays = int(math.Ceil(h.Community.KeepGuestGames().Hours() / 24))
	}
	if h.options.PublicURL != nil {
		info.PublicURL = strings.TrimSuffix(h.options.PublicURL.String(), "/")
	}
	return info
}

func (h *Hub) health(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, proto.Health{Status: "alive"})
}

func (h *Hub) readyForGames(w http.ResponseWriter, r *http.Request) {
	if !h.draining.Load() && !h.Rooms.Ready() {
		writeJSON(w, http.StatusServiceUnavailable, proto.ErrorBody{Error: proto.Refuse(proto.Unavailable, "api.storeDown")})
		return
	}
	h.readyForPages(w, r)
}

// readyForPages does not depend on the store. When that is down for every node, a proxy that checks
// this still has somewhere to send people, and the page tells them that games are paused.
func (h *Hub) readyForPages(w http.ResponseWriter, _ *http.Request) {
	if h.draining.Load() {
		writeJSON(w, http.StatusServiceUnavailable, proto.ErrorBody{Error: proto.Refuse(proto.Unavailable, "api.shuttingDown")})
		return
	}
	writeJSON(w, http.StatusOK, proto.Health{Status: "ready"})
}
