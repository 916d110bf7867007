package hub

import (
	"net/http"
	"time"

	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/table"
)

const reviewWriteTimeout = 30 * time.Second

func (h *Hub) routeReviews() {
	h.handle("GET /api/rooms/{code}/games/{game}/review", h.asAnyone(h.streamReview))
}

// streamReview answers with a game's review, a line at a time.
func (h *Hub) streamReview(w http.ResponseWriter, r *http.Request, by table.Person) error {
	room, err := h.findGame(r)
	if err != nil {
		return err
	}
	address := h.address(r)
	// Any game could be a copy of the asker's game in progress, imported or played out and resigned.
	if err := h.refuseDuringPlay(by); err != nil {
		return err
	}
	stream := &lineStream{w: w, timeout: reviewWriteTimeout}
	admit := func() error { return h.limits.reviews.Take(address, 1) }
	err = h.Reviews.Stream(r.Context(), room, review.Asker{Address: address, Admit: admit, Send: stream.send})
	if stream.begun {
		return nil // an error now means that the reader has gone
	}
	return err
}
