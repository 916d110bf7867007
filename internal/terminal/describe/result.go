package describe

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// Result says who won a finished game: "Owen wins", or "tie between Ada, Susan and Owen".
func Result(room *proto.Room) string {
	if len(room.Winners) == 0 { // Scripts read this line, so an aborted game's is no different.
		return say(room, proto.Remark{Phrase: proto.Phrase{Key: "app.nobodyWins"}})[0]
	}
	return say(room, room.Tell().Headline)[0]
}

// Ending says who dropped out of a finished game, and how. It is "" if nobody did.
func Ending(room *proto.Room) string {
	result := room.Tell()
	if room.Reason == proto.Aborted {
		return say(room, result.Headline)[0]
	}
	return strings.Join(say(room, result.Causes...), ", ")
}

// say puts remarks in English, without the capital that begins a sentence. A name keeps its own.
func say(room *proto.Room, remarks ...proto.Remark) (texts []string) {
	names := Names(room.Seats)
	for _, remark := range remarks {
		text := remark.English(names, room.Scores)
		if !strings.HasPrefix(messages.English(remark.Key, messages.Args("name", "{name}")), "{name}") {
			text = strings.ToLower(text[:1]) + text[1:]
		}
		texts = append(texts, text)
	}
	return texts
}

// Verdict is the result with its ending: "Susan wins: Owen resigned".
func Verdict(room *proto.Room) string {
	if ending := Ending(room); ending != "" {
		return Result(room) + ": " + ending
	}
	return Result(room)
}

// Caveats lists what a result would otherwise hide: the moves that were not the players' own.
func Caveats(room *proto.Room) []string { return say(room, room.Notes()...) }

// RatingChanges says what a game did to its players' ratings. It is "" until the game has been counted.
func RatingChanges(room *proto.Room) string {
	var parts []string
	for _, seat := range room.Seats {
		if seat.RatingChange != nil && seat.Bot == "" {
			parts = append(parts, fmt.Sprintf("%s %d (%+d)", seat.Label, seat.Rating+*seat.RatingChange, *seat.RatingChange))
		}
	}
	return strings.Join(parts, ", ")
}
