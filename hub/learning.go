package hub

import (
	"net/http"
	"time"

	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
)

// routeLearning registers everything about studying the game: records, reviews, analysis, lessons and puzzles.
func (h *Hub) routeLearning() {
	h.routeRecords()
	h.routeReviews()
	h.routeAnalysis()
	h.routeStudy()
	h.handle("GET /api/lessons", func(w http.ResponseWriter, _ *http.Request) error { return answer(w, lessons.Course(), nil) })
	h.handle("GET /api/puzzles/daily", func(w http.ResponseWriter, _ *http.Request) error { return answer(w, puzzles.Daily(time.Now()), nil) })
	h.handle("GET /api/puzzles/next", func(w http.ResponseWriter, r *http.Request) error {
		puzzle, err := puzzles.Asked(r.URL.Query())
		return answer(w, puzzle, err)
	})
	h.handle("GET /api/puzzles/{id}", func(w http.ResponseWriter, r *http.Request) error {
		puzzle, err := puzzles.ByID(r.PathValue("id"))
		return answer(w, puzzle, err)
	})
}
