package hub

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) routeProfiles() {
	exports := h.Limits.Rate("exports_per_address", 120, 30*time.Second, "accounts.tooManyExports")
	limited := func(handler apiFunc) apiFunc {
		return h.needDatabase(func(w http.ResponseWriter, r *http.Request) error {
			if err := exports.Take(h.address(r), 1); err != nil {
				return err
			}
			return handler(w, r)
		})
	}
	h.handle("GET /api/me", h.needDatabase(h.asAccount(h.about(h.getProfile))))
	h.handle("GET /api/me/export", limited(h.asAccount(h.about(h.exportAccount))))
	h.handle("GET /api/players/{handle}", h.needDatabase(h.asAnyone(h.about(h.getProfile))))
	h.handle("GET /api/players/{handle}/games", h.needDatabase(h.asAnyone(h.about(h.listPlayerGames))))
	h.handle("GET /api/players/{handle}/records", limited(h.asAnyone(h.about(h.exportPlayerGames))))
	h.handle("GET /api/leaderboard", h.needDatabase(h.leaderboard))
}

// about finds the account that a request is about: the one that its path names, or else the caller's.
func (h *Hub) about(handler func(w http.ResponseWriter, r *http.Request, account players.Account, viewer string) error) callerFunc {
	return func(w http.ResponseWriter, r *http.Request, by table.Person) (err error) {
		var account players.Account
		if handle := r.PathValue("handle"); handle != "" {
			account, err = h.Community.Players.ByHandle(r.Context(), handle, by.Player)
		} else {
			account, err = h.Community.Players.ByID(r.Context(), by.Player)
		}
		if err != nil {
			return err
		}
		viewer, err := h.Community.Groups.Viewer(r.Context(), account, by)
		if err != nil {
			return err
		}
		return handler(w, r, account, viewer)
	}
}

func (h *Hub) getProfile(w http.ResponseWriter, r *http.Request, account players.Account, viewer string) error {
	profile, err := h.Community.Archive.Profile(r.Context(), account, viewer)
	return answer(w, profile, err)
}

func (h *Hub) leaderboard(w http.ResponseWriter, r *http.Request) error {
	board, err := h.Community.Archive.Leaderboard(r.Context(), cmp.Or(proto.RatingKind(r.URL.Query().Get("kind")), proto.RatingLive))
	return answer(w, board, err)
}

func gameFilter(r *http.Request) proto.GameFilter {
	query := r.URL.Query()
	return proto.GameFilter{Kind: query.Get("kind"), Result: query.Get("result"), Opponent: query.Get("opponent"), Size: query.Get("size")}
}

func (h *Hub) listPlayerGames(w http.ResponseWriter, r *http.Request, account players.Account, viewer string) error {
	filter := gameFilter(r)
	filter.Cursor = r.URL.Query().Get("cursor")
	if given := r.URL.Query().Get("limit"); given != "" {
		if filter.Limit, _ = strconv.Atoi(given); filter.Limit == 0 {
			return proto.Refuse(proto.BadRequest, "accounts.badLimit", "max", proto.MaxPageSize)
		}
	}
	list, err := h.Community.Archive.Games(r.Context(), account.ID, viewer, filter)
	return answer(w, list, err)
}

func (h *Hub) exportPlayerGames(w http.ResponseWriter, r *http.Request, account players.Account, viewer string) error {
	return h.export(w, r, account, viewer, gameFilter(r), nil)
}

func (h *Hub) exportAccount(w http.ResponseWriter, r *http.Request, account players.Account, viewer string) error {
	all, err := h.Community.Details(r.Context(), account, sessionToken(r))
	if err != nil {
		return err
	}
	return h.export(w, r, account, viewer, proto.GameFilter{}, all)
}

// export streams a zip file with a record of each game. With details, it also has those, and each game as JSON.
func (h *Hub) export(w http.ResponseWriter, r *http.Request, account players.Account, viewer string, filter proto.GameFilter, details map[string]any) error {
	filter.Limit = gamesPerTurn
	return h.download(w, r, account.Handle, h.Community.Download(account.ID, viewer, filter, details))
}
