package puzzles

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

const mostRating = 4000

// Asked is [Next] for the query of GET /api/puzzles/next.
func Asked(query url.Values) (puzzle proto.Puzzle, err error) {
	rating := FirstRating
	if given := query.Get("rating"); given != "" {
		if rating, err = strconv.Atoi(given); err != nil || rating < 0 || rating > mostRating {
			return puzzle, proto.Refuse(proto.BadRequest, "coach.badRating", "most", mostRating)
		}
	}
	return Next(rating, query.Get("theme"), strings.Split(query.Get("not"), ","))
}
