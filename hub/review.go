package hub

import (
	"net/http"
	"time"
)

// reviewWriteTimeout is how long a reader may take over one part of a review.
const reviewWriteTimeout = 30 * time.Second

// streamReview answers with a game's review, a line at a time.
func (h *Hub) streamReview(w http.ResponseWriter, r *http.Request) error {
	room, err := h.findGame(r)
	if err != nil {
		return err
	}
	control, begun := http.NewResponseController(w), false
	admit := func() error { return h.limits.reviews.take(h.address(r)) }
	err = h.reviews.Stream(r.Context(), room, admit, func(lines []byte) error {
		if !begun {
			w.Header().Set("Content-Type", "application/x-ndjson")
			w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
			begun = true
		}
		_ = control.SetWriteDeadline(time.Now().Add(reviewWriteTimeout)) // not every writer has one
		if _, err := w.Write(lines); err != nil {
			return err
		}
		return control.Flush()
	})
	if begun {
		return nil // an error now means that the reader has gone
	}
	return err
}
