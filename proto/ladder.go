package proto

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/doublecross/doublecross/internal/messages"
)

// Rung is one of the twelve levels of the built-in bots.
type Rung struct {
	Level  string `json:"level"`          // "1" to "12"
	Name   string `json:"name,omitempty"` // one of [Levels], which means the same as Level
	Rating int    `json:"rating"`         // fixed, from matches between the levels
	Key    string `json:"key,omitempty"`  // of its name in the text catalogue, whose argument "number" is Level
}

var rungNames = map[int]string{1: Easy, 3: Classic, 6: Strong, 12: Master}

// Ladder returns the twelve levels, weakest first.
func Ladder() []Rung {
	ladder := make([]Rung, len(rungRatings))
	for i, rating := range rungRatings {
		ladder[i] = Rung{strconv.Itoa(i + 1), rungNames[i+1], rating, botKey(rungNames[i+1])}
	}
	return ladder
}

// Rank returns where a level stands in the [Ladder], from 1 to 12, whether it is given by its number
// or by its name. It returns 0 if there is no such level.
func Rank(level string) int {
	return 1 + slices.IndexFunc(Ladder(), func(r Rung) bool { return level == r.Level || level != "" && level == r.Name })
}

var botKeys = map[string]string{Easy: "app.easy", Classic: "app.classic", Strong: "app.strong", Master: "app.master"}

func botKey(level string) string { return cmp.Or(botKeys[level], "app.level") }

// BotName returns what a bot is called whose level was given by its name or by its number: "Easy", or "Level 1".
func BotName(level string) *Sentence {
	phrase := &Phrase{Key: botKey(level), Args: messages.Args("number", level)}
	return &Sentence{Text: messages.English(phrase.Key, phrase.Args), Phrase: phrase}
}
