package hub

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// exportStall is how long a client may take over one page of a download.
const exportStall = time.Minute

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
	filter.Limit = proto.MaxPageSize
	nextPage := func() (games []*proto.Room, err error) {
		// Each page has its own deadlines, so a long history is not cut short.
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exportStall))
		ctx, cancel := context.WithTimeout(h.ctx, databaseTimeout)
		defer cancel()
		games, filter.Cursor, err = h.Community.Archive.WholeGames(ctx, account.ID, viewer, filter)
		return games, err
	}
	games, err := nextPage()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/zip")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s.zip"`, account.Handle))
	files := zip.NewWriter(w)
	if details != nil {
		err = zipJSON(files, "account.json", time.Now(), details)
	}
	for err == nil {
		if err = zipGames(files, games, details != nil); err != nil || filter.Cursor == "" {
			break
		}
		games, err = nextPage()
	}
	if err != nil || files.Close() != nil {
		h.log.Debug("a download was cut short", "error", err, "path", r.URL.Path)
		panic(http.ErrAbortHandler) // The client must not take part of a file for the whole.
	}
	return nil
}

func zipGames(files *zip.Writer, games []*proto.Room, withJSON bool) error {
	for _, game := range games {
		name := fmt.Sprintf("games/%s-%d", game.Code, game.Game)
		file, err := files.CreateHeader(&zip.FileHeader{Name: name + record.Extension, Method: zip.Deflate, Modified: game.EndedAt})
		if err == nil {
			err = review.WriteRecord(file, game)
		}
		if err == nil && withJSON {
			err = zipJSON(files, name+".json", game.EndedAt, game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func zipJSON(files *zip.Writer, name string, modified time.Time, value any) error {
	file, err := files.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err != nil {
		return err
	}
	return json.NewEncoder(file).Encode(value)
}
