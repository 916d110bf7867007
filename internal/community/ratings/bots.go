package ratings

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Each built-in level beats the one below at least 98 times in 100 on 5x5 boxes, which is a gap of
// at least 676 points. Where the ladder stands is a convention: a new player starts between
// classic and strong.
const (
	easiestBot   = 400
	botStep      = 700
	botDeviation = 60
)

// Bot returns a built-in level's fixed rating, and false if there is no such level.
func Bot(level string) (Rating, bool) {
	rank := slices.Index(proto.Levels(), level)
	return Rating{float64(easiestBot + botStep*rank), botDeviation, initialVolatility}, rank >= 0
}

// BotFor returns the built-in level whose rating is nearest.
func BotFor(rating int) string {
	levels := proto.Levels()
	return levels[min(max(0, (rating-easiestBot+botStep/2)/botStep), len(levels)-1)]
}
