package hub

import (
	"net/http"

	"github.com/doublecross/doublecross/internal/table"
)

// routeStudy registers what can be learnt from the archive's games.
func (h *Hub) routeStudy() {
	h.handle("POST /api/explorer", h.needDatabase(h.asAnyone(h.explore)))
	h.handle("GET /api/me/mistakes", h.needDatabase(h.asAccount(h.getMistakes)))
}

func (h *Hub) explore(w http.ResponseWriter, r *http.Request, by table.Person) error {
	g, err := readVariation(w, r)
	if err != nil {
		return err
	}
	if err := h.refuseDuringPlay(by); err != nil {
		return err
	}
	found, err := h.Community.Study.Explore(r.Context(), by.Address, g)
	return answer(w, found, err)
}

func (h *Hub) getMistakes(w http.ResponseWriter, r *http.Request, by table.Person) error {
	found, err := h.Community.Study.Mistakes(r.Context(), by)
	return answer(w, found, err)
}
