package hub

import (
	"net/http"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// A large game counts as several imports, since it is kept for good.
const edgesPerImport = 200

func (h *Hub) routeOffline() {
	h.handle("POST /api/me/games", h.needDatabase(h.asPlayer(h.keepOfflineGame)))
}

func (h *Hub) keepOfflineGame(w http.ResponseWriter, r *http.Request, by table.Person) error {
	body, err := h.recordBody(w, r)
	if err != nil {
		return err
	}
	var sent proto.Room
	if err := proto.Decode(body, &sent); err != nil {
		return err
	}
	played, err := table.Offline(&sent, by, time.Now())
	if err != nil {
		return err
	}
	if err := h.limits.imports.Take(by.Address, played.Size().Edges()/edgesPerImport); err != nil {
		return err
	}
	kept, err := h.Community.Archive.KeepOffline(r.Context(), played)
	return answer(w, kept, err)
}
