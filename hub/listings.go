package hub

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"net/http"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/table"
)

const defaultPageSize = 50

func (h *Hub) routeListings() {
	h.handle("GET /api/rooms", h.listRooms)
	h.handle("GET /api/lobby", h.lobby)
	h.handle("GET /api/me/games", h.asPlayer(h.myGames))
	h.handle("GET /api/me/needs", h.asPlayer(h.myNeeds))
}

func (h *Hub) listRooms(w http.ResponseWriter, r *http.Request) error {
	limit := defaultPageSize
	if given := r.URL.Query().Get("limit"); given != "" {
		limit, _ = strconv.Atoi(given) // List refuses the 0 that anything else gives
	}
	page, err := h.Rooms.List(r.URL.Query().Get("cursor"), limit)
	return answer(w, page, err)
}

func (h *Hub) lobby(w http.ResponseWriter, r *http.Request) error {
	lobby, err := h.Rooms.Lobby()
	if err != nil {
		return err
	}
	body, err := json.Marshal(lobby)
	if err != nil {
		return err
	}
	sum := fnv.New64a()
	sum.Write(body)
	tag := fmt.Sprintf(`"%x"`, sum.Sum64())
	w.Header().Set("ETag", tag)
	w.Header().Set("Cache-Control", "no-cache")
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	return answer(w, json.RawMessage(body), nil)
}

func (h *Hub) myGames(w http.ResponseWriter, r *http.Request, by table.Person) error {
	h.limits.requests.Charge(h.address(r), myGamesWeight-1)
	games, err := h.Rooms.MyGames(by)
	return answer(w, games, err)
}
