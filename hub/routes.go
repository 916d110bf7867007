package hub

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/web"
	"github.com/doublecross/doublecross/proto"
)

// methods are those that a route of the API may take.
var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// route registers every route. Each feature lists its own, beside their handlers.
func (h *Hub) route() {
	h.routeStatus()
	h.routeRooms()
	h.routeListings()
	h.routeLearning()
	h.routeAccounts()
	h.routeChallenges()
	h.routeModeration()
	h.routeTopics()
	h.routeTournaments()
	h.routeGroups()
	h.routeHolidays()
	h.routeOffline()
	h.routePush()
	h.routePreviews()
	h.handle("/api/", h.unknownRoute)
	h.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { h.servePage(w, r, web.Preview{}) })
}

func (h *Hub) unknownRoute(w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range methods {
		other := *r
		other.Method = method
		if _, pattern := h.routes.Handler(&other); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return proto.Refuse(proto.NotFound, "api.noRoute", "path", fmt.Sprintf("%.80q", r.URL.Path))
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeRefusal(w, http.StatusMethodNotAllowed, proto.Refuse(proto.BadRequest, "api.wrongMethod", "methods", strings.Join(allowed, " or ")))
	return nil
}
