package hub

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/proto"
)

const mostPuzzleRating = 4000

// routeLearning registers everything about studying the game: records, reviews, analysis, lessons and puzzles.
func (h *Hub) routeLearning() {
	h.routeRecords()
	h.routeReviews()
	h.routeAnalysis()
	h.handle("GET /api/lessons", func(w http.ResponseWriter, _ *http.Request) error { return answer(w, lessons.Course(), nil) })
	h.handle("GET /api/puzzles/daily", func(w http.ResponseWriter, _ *http.Request) error { return answer(w, puzzles.Daily(time.Now()), nil) })
	h.handle("GET /api/puzzles/next", nextPuzzle)
	h.handle("GET /api/puzzles/{id}", func(w http.ResponseWriter, r *http.Request) error {
		puzzle, err := puzzles.ByID(r.PathValue("id"))
		return answer(w, puzzle, err)
	})
}

func nextPuzzle(w http.ResponseWriter, r *http.Request) (err error) {
	query, rating := r.URL.Query(), puzzles.FirstRating
	if given := query.Get("rating"); given != "" {
		if rating, err = strconv.Atoi(given); err != nil || rating < 0 || rating > mostPuzzleRating {
			return proto.Refuse(proto.BadRequest, "coach.badRating", "most", mostPuzzleRating)
		}
	}
	puzzle, err := puzzles.Next(rating, query.Get("theme"), strings.Split(query.Get("not"), ","))
	return answer(w, puzzle, err)
}
