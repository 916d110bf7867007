package hub

import (
	"net/http"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) routeHolidays() {
	h.handle("GET /api/me/holiday", h.needDatabase(h.asAccount(h.getHoliday)))
	h.handle("PUT /api/me/holiday", h.needDatabase(h.asAccount(h.takeHoliday)))
	h.handle("DELETE /api/me/holiday", h.needDatabase(h.asAccount(h.endHoliday)))
}

func (h *Hub) getHoliday(w http.ResponseWriter, r *http.Request, by table.Person) error {
	holiday, err := h.Community.Players.Holiday(r.Context(), by.Player)
	return answer(w, holiday, err)
}

func (h *Hub) takeHoliday(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var wish proto.HolidayRequest
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	holiday, err := h.Community.Registrar.TakeHoliday(r.Context(), by.Player, wish.Days)
	return answer(w, holiday, err)
}

func (h *Hub) endHoliday(w http.ResponseWriter, r *http.Request, by table.Person) error {
	holiday, err := h.Community.Registrar.EndHoliday(r.Context(), by.Player)
	return answer(w, holiday, err)
}
