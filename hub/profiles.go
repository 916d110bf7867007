package hub

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/learn/review"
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
			account, err = h.Community.Players.ByHandle(r.Context(), handle)
		} else {
			account, err = h.Community.Players.ByID(r.Context(), by.Player)
		}
		if err != nil {
			return err
		}
		if by.Handle == "" {
			return handler(w, r, account, "")
		}
		return handler(w, r, account, by.Player)
	}
}

func (h *Hub) getProfile(w http.ResponseWriter, r *http.Request, account players.Account, viewer string) error {
	profile, err := h.Community.Archive.Profile(r.Context(), account, viewer)
	return answer(w, profile, err)
}

func (h *Hub) leaderboard(w http.ResponseWriter, r *http.Request) error {
	board, err := h.Community.Archive.Leaderboard(r.Context())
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
	all, err := h.Community.Registrar.Export(r.Context(), account.ID, sessionToken(r))
	if err != nil {
		return err
	}
	if all["profile"], err = h.Community.Archive.Profile(r.Context(), account, viewer); err != nil {
		return err
	}
	return h.export(w, r, account, viewer, proto.GameFilter{}, all)
}

// export streams a zip file with a record of each game. With details, it also has those, and each game as JSON.
func (h *Hub) export(w http.ResponseWriter, r *http.Request, account players.Account, viewer string, filter proto.GameFilter, details map[string]any) error {
	filter.Limit = gamesPerTurn
	return h.download(w, r, account.Handle, func(ctx context.Context, files *zip.Writer) (more bool, err error) {
		if details != nil && filter.Cursor == "" {
			if err := zipJSON(files, "account.json", time.Now(), details); err != nil {
				return false, err
			}
		}
		games, next, err := h.Community.Archive.WholeGames(ctx, account.ID, viewer, filter)
		filter.Cursor = next
		for _, game := range games {
			name := fmt.Sprintf("games/%s-%d", game.Code, game.Game)
			err = cmp.Or(err, zipFile(files, name+record.Extension, game.EndedAt, func(w io.Writer) error { return review.WriteRecord(w, game) }))
			if details != nil {
				err = cmp.Or(err, zipJSON(files, name+".json", game.EndedAt, game))
			}
		}
		return next != "", err
	})
}

func zipJSON(files *zip.Writer, name string, modified time.Time, value any) error {
	return zipFile(files, name, modified, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}
