package hub

import (
	"cmp"
	"net/http"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/web"
	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) routePush() {
	h.handle("GET /api/push", h.needDatabase(func(w http.ResponseWriter, r *http.Request) error {
		key, err := h.Community.Push.Key(r.Context())
		return answer(w, key, err)
	}))
	h.handle("PUT /api/me/push", h.needDatabase(h.asPlayer(h.subscribeDevice)))
	h.handle("DELETE /api/me/push", h.needDatabase(h.asPlayer(h.unsubscribeDevice)))
}

func (h *Hub) subscribeDevice(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var wish proto.PushSubscription
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	wish.Language = cmp.Or(wish.Language, web.LanguageOf(r).Code)
	token, _ := bearerToken(r)
	return answerDone(w, h.Community.Push.Subscribe(r.Context(), by, token, wish))
}

func (h *Hub) unsubscribeDevice(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var device proto.PushEndpoint
	if err := readJSON(w, r, &device); err != nil {
		return err
	}
	return answerDone(w, h.Community.Push.Unsubscribe(r.Context(), by, device.Endpoint))
}
