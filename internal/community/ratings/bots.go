package ratings

import (
	"cmp"
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// Level returns a built-in level's fixed rating, and false if there is no such level.
func Level(level string, at time.Time) (Record, bool) {
	rank := proto.Rank(level)
	if rank == 0 {
		return Record{}, false
	}
	return FromShown(proto.Ladder()[rank-1].Rating, false, at), true
}

// BotFor returns the built-in level whose rating is nearest, by its name if it has one.
func BotFor(rating int) string {
	distance := func(rung proto.Rung) int { return max(rung.Rating-rating, rating-rung.Rating) }
	nearest := slices.MinFunc(proto.Ladder(), func(x, y proto.Rung) int { return distance(x) - distance(y) })
	return cmp.Or(nearest.Name, nearest.Level)
}

// BotValue returns a built-in level's rating as people see it.
func BotValue(level string) int {
	rating, _ := Level(level, time.Time{})
	return Round(rating.Value)
}
