package describe

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

// Result says who won a finished game: "Owen wins", or "tie between Ada, Susan and Owen".
func Result(room *proto.Room) string {
	var winners []string
	for _, seat := range room.Winners {
		winners = append(winners, room.Seats[seat].Label)
	}
	switch len(winners) {
	case 0:
		return "nobody wins"
	case 1:
		return winners[0] + " wins"
	}
	return "tie between " + List(winners, "and")
}

// Ending says who dropped out of a finished game, and how. It is "" if nobody did.
func Ending(seats []proto.Seat, reason proto.Reason) string {
	if reason == proto.Aborted {
		return "the game was aborted"
	}
	var parts []string
	for _, seat := range seats {
		if how := howItLeft(seat, seats, reason); how != "" {
			parts = append(parts, seat.Label+" "+how)
		}
	}
	if len(parts) == 0 { // a record from elsewhere may give the reason alone
		return map[proto.Reason]string{proto.Timeout: "time ran out", proto.Resigned: "by resignation"}[reason]
	}
	return strings.Join(parts, ", ")
}

func howItLeft(seat proto.Seat, seats []proto.Seat, reason proto.Reason) string {
	switch {
	case seat.TimedOut, seat.Resigned && reason == proto.Timeout && len(seats) == 2: // older servers set no TimedOut
		return "ran out of time"
	case seat.Resigned && reason == proto.NoShow:
		return "missed the first move"
	case seat.Resigned && reason == proto.Abandoned:
		return "abandoned the game"
	case seat.Resigned:
		return "resigned"
	case seat.Removed:
		return "was removed"
	}
	return ""
}

// Verdict is the result with its ending: "Susan wins: Owen resigned".
func Verdict(room *proto.Room) string {
	if ending := Ending(room.Seats, room.Reason); ending != "" {
		return Result(room) + ": " + ending
	}
	return Result(room)
}

// Caveats lists what a result would otherwise hide: the moves that were not the players' own.
func Caveats(room *proto.Room) []string {
	var caveats []string
	if room.Inherited > 0 {
		caveats = append(caveats, "play began from a set position, after "+Count(room.Inherited, "move"))
	}
	for _, seat := range room.Seats {
		if seat.StandInMoves > 0 {
			caveats = append(caveats, fmt.Sprintf("a bot played %s for %s", Count(seat.StandInMoves, "move"), seat.Label))
		}
	}
	if room.Helped {
		caveats = append(caveats, "a hint was used")
	}
	return caveats
}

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
