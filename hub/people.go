package hub

import (
	"net/http"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// routePeople registers the routes for blocks, for what a guest brings to an account, and for progress.
func (h *Hub) routePeople() {
	h.handle("GET /api/me/blocks", h.needDatabase(h.asPlayer(h.listBlocks)))
	h.handle("PUT /api/me/blocks/{who}", h.needDatabase(h.asPlayer(h.block)))
	h.handle("DELETE /api/me/blocks/{who}", h.needDatabase(h.asPlayer(h.unblock)))
	h.handle("POST /api/me/guest", h.needDatabaseFor(passwordTimeout, h.asAccount(h.adoptGuest)))
	h.handle("GET /api/me/progress", h.needDatabase(h.asAccount(h.getProgress)))
	h.handle("POST /api/me/progress", h.needDatabase(h.asAccount(h.mergeProgress)))
}

func (h *Hub) listBlocks(w http.ResponseWriter, r *http.Request, by table.Person) error {
	blocks, err := players.Blocks(r.Context(), h.Community.DB, by.Player)
	return answer(w, proto.BlockList{Blocks: blocks}, err)
}

func (h *Hub) block(w http.ResponseWriter, r *http.Request, by table.Person) error {
	if err := h.Community.Registrar.Block(r.Context(), by, r.PathValue("who")); err != nil {
		return err
	}
	return challengeRoutes{h}.preferences(w, r, by)
}

func (h *Hub) unblock(w http.ResponseWriter, r *http.Request, by table.Person) error {
	if err := h.Community.Players.Unblock(r.Context(), by.Player, r.PathValue("who")); err != nil {
		return err
	}
	return challengeRoutes{h}.preferences(w, r, by)
}

func (h *Hub) adoptGuest(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var guest proto.GuestToken
	if err := readJSON(w, r, &guest); err != nil {
		return err
	}
	if err := proto.ValidateToken(guest.Token); err != nil {
		return err
	}
	return answerDone(w, h.Community.Adopt(r.Context(), by, proto.PlayerID(guest.Token)))
}

func (h *Hub) getProgress(w http.ResponseWriter, r *http.Request, by table.Person) error {
	progress, err := h.Community.Players.Progress(r.Context(), by.Player)
	return answer(w, progress, err)
}

func (h *Hub) mergeProgress(w http.ResponseWriter, r *http.Request, by table.Person) error {
	document, err := readBody(w, r, players.MaxDocumentBytes)
	if err != nil {
		return err
	}
	progress, err := h.Community.Registrar.MergeProgress(r.Context(), by.Player, document)
	return answer(w, progress, err)
}
