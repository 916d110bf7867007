package hub

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/version"
	"github.com/doublecross/doublecross/proto"
)

const defaultPageSize = 50

func (h *Hub) createRoom(w http.ResponseWriter, r *http.Request) error {
	host, err := bearer(r)
	if err != nil {
		return err
	}
	settings := proto.DefaultSettings()
	if err := readJSON(w, r, &settings); err != nil {
		return err
	}
	if err := settings.Validate(); err != nil {
		return err
	}
	if err := h.limits.rooms.take(h.address(r)); err != nil {
		return err
	}
	if !slices.Contains(settings.Seats, proto.Open) {
		if err := h.limits.botRooms.take(h.address(r)); err != nil {
			return err
		}
	}
	room, err := h.rooms.Create(settings, host)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, room)
	return nil
}

func (h *Hub) quickPlay(w http.ResponseWriter, r *http.Request, player string) error {
	var wish proto.Quick
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	if err := h.limits.rooms.take(h.address(r)); err != nil {
		return err
	}
	room, err := h.rooms.Quick(wish, player)
	return answer(w, room, err)
}

// answer writes a body with status 200, unless there is an error to return.
func answer(w http.ResponseWriter, body any, err error) error {
	if err == nil {
		writeJSON(w, http.StatusOK, body)
	}
	return err
}

// withCode calls lookUp with the room code that a client gave. A room's code is all that keeps it
// private, so an address that keeps giving wrong ones has to wait, even to give a right one.
func (h *Hub) withCode(address, given string, lookUp func(code string) error) error {
	if err := h.limits.wrongCodes.check(address); err != nil {
		return err
	}
	code, err := proto.ParseCode(given)
	if err != nil {
		return err // no room could have it, so it is no guess
	}
	if err = lookUp(code); err != nil && h.refusal(err).Code == proto.NotFound {
		h.limits.wrongCodes.charge(address, 1)
	}
	return err
}

func (h *Hub) getRoom(w http.ResponseWriter, r *http.Request) error {
	return h.withCode(h.address(r), r.PathValue("code"), func(code string) error {
		room, err := h.rooms.Room(code)
		return answer(w, room, err)
	})
}

// findGame returns the game that a request's path names.
func (h *Hub) findGame(r *http.Request) (room *proto.Room, err error) {
	number, err := strconv.Atoi(r.PathValue("game"))
	if err != nil || number < 1 {
		return nil, proto.Errorf(proto.NotFound, "%.20q is not the number of a game: they count from 1", r.PathValue("game"))
	}
	err = h.withCode(h.address(r), r.PathValue("code"), func(code string) error {
		room, err = h.rooms.Game(code, number)
		return err
	})
	return room, err
}

func (h *Hub) getGame(w http.ResponseWriter, r *http.Request) error {
	room, err := h.findGame(r)
	return answer(w, room, err)
}

func (h *Hub) listRooms(w http.ResponseWriter, r *http.Request) error {
	limit := defaultPageSize
	if given := r.URL.Query().Get("limit"); given != "" {
		limit, _ = strconv.Atoi(given) // List refuses the 0 that anything else gives
	}
	page, err := h.rooms.List(r.URL.Query().Get("cursor"), limit)
	return answer(w, page, err)
}

func (h *Hub) lobby(w http.ResponseWriter, r *http.Request) error {
	lobby, err := h.rooms.Lobby()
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

func (h *Hub) myGames(w http.ResponseWriter, r *http.Request, player string) error {
	h.limits.requests.charge(h.address(r), myGamesWeight-1)
	games, err := h.rooms.MyGames(player)
	return answer(w, games, err)
}

func (h *Hub) info(w http.ResponseWriter, _ *http.Request) error {
	publicURL := ""
	if h.options.PublicURL != nil {
		publicURL = strings.TrimSuffix(h.options.PublicURL.String(), "/")
	}
	return answer(w, proto.Info{Version: version.String(), PublicURL: publicURL}, nil)
}

func (h *Hub) unknownRoute(w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		other := *r
		other.Method = method
		if _, pattern := h.routes.Handler(&other); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return proto.Errorf(proto.NotFound, "there is no route %.80q", r.URL.Path)
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeRefusal(w, http.StatusMethodNotAllowed, proto.Errorf(proto.BadRequest, "that route takes %s", strings.Join(allowed, " or ")))
	return nil
}

func (h *Hub) health(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, map[string]string{"status": "alive"})
}

func (h *Hub) readiness(w http.ResponseWriter, _ *http.Request) {
	h.mu.Lock()
	draining := h.draining
	h.mu.Unlock()
	notReady := func(why string) {
		writeJSON(w, http.StatusServiceUnavailable, proto.ErrorBody{Error: proto.Errorf(proto.Unavailable, "%s", why)})
	}
	switch {
	case draining:
		notReady("the server is shutting down")
	case !h.rooms.Ready():
		notReady("the server cannot reach its store")
	default:
		writeJSON(w, http.StatusOK, map[string]string{"status": "ready"})
	}
}
