package ratings

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Bot returns a built-in level's fixed rating, and false if there is no such level.
func Bot(level string) (Rating, bool) {
	rank := proto.Rank(level)
	if rank == 0 {
		return Rating{}, false
	}
	return FromShown(proto.Ladder()[rank-1].Rating, false), true
}

// BotFor returns the built-in level whose rating is nearest, by its name if it has one.
func BotFor(rating int) string {
	distance := func(rung proto.Rung) int { return max(rung.Rating-rating, rating-rung.Rating) }
	nearest := slices.MinFunc(proto.Ladder(), func(x, y proto.Rung) int { return distance(x) - distance(y) })
	return cmp.Or(nearest.Name, nearest.Level)
}

// BotValue returns a built-in level's rating as people see it.
func BotValue(level string) int {
	rating, _ := Bot(level)
	return Round(rating.Value)
}
