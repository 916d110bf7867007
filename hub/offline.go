package hub

import (
	"net/http"
	"net/url"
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
	played, err := readRecord(h, w, r, func(body []byte, _ url.Values) (*proto.Room, error) {
		var sent proto.Room
		if err := proto.Decode(body, &sent); err != nil {
			return nil, err
		}
		return table.Offline(&sent, by, time.Now())
	})
	if err != nil {
		return err
	}
	if err := h.limits.imports.Take(by.Address, played.Size().Edges()/edgesPerImport); err != nil {
		return err
	}
	kept, err := h.Community.Archive.KeepOffline(r.Context(), played)
	return answer(w, kept, err)
}
