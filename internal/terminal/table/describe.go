package table

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// Names returns what to call each seat.
func Names(seats []proto.Seat) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		if names[i] = seat.Name; seat.Empty() {
			names[i] = "(open)"
		}
	}
	return names
}

// Rules describes a game's board, opening and clock.
func Rules(size game.Size, opening game.Opening, clock *proto.Clock) string {
	text := size.String()
	if opening != game.Empty && opening != "" {
		text += fmt.Sprintf(", %s opening", proto.CleanName(string(opening)))
	}
	if clock != nil {
		text += ", " + setting.ShowClock(clock)
	}
	return text
}

// Result says who won a finished game: "Owen wins", or "tie between Ada, Susan and Owen".
func Result(room *proto.Room) string {
	var winners []string
	for _, seat := range room.Winners {
		winners = append(winners, room.Seats[seat].Name)
	}
	switch len(winners) {
	case 0:
		return "nobody wins"
	case 1:
		return winners[0] + " wins"
	}
	return "tie between " + setting.List(winners, "and")
}

// Ending says why a finished game stopped short, or is "" if it did not.
func Ending(room *proto.Room) string {
	var out []string
	for _, seat := range room.Seats {
		if seat.Resigned {
			out = append(out, seat.Name)
		}
	}
	switch {
	case room.Reason == proto.Timeout && len(out) == 1:
		return out[0] + " ran out of time"
	case room.Reason == proto.Timeout:
		return "time ran out"
	case room.Reason == proto.Resigned && len(out) > 0:
		return setting.List(out, "and") + " resigned"
	}
	return ""
}

// Tags returns what there is to know of a seat beyond its name, the most pressing first.
func (s *State) Tags(seat int) []string {
	sitter, tags := s.Room.Seats[seat], []string{}
	add := func(holds bool, tag string) {
		if holds {
			tags = append(tags, tag)
		}
	}
	absent := s.Kind != Past && sitter.Player != "" && !sitter.Connected && !sitter.Left && !sitter.StandIn
	add(s.Kind != Local && slices.Contains(s.Mine, seat), "you")
	add(sitter.Rematch, "wants a rematch")
	add(sitter.Resigned, "resigned")
	add(sitter.Left, "left")
	add(sitter.StandIn, "a bot stands in")
	add(absent && sitter.Away, "away")
	add(absent && !sitter.Away, "offline")
	add(sitter.Bot != "", "bot")
	add(sitter.Program, "program")
	add(sitter.Player != "" && sitter.Player == s.Room.Host, "host")
	add(sitter.Wins > 0, Count(sitter.Wins, "win"))
	return tags
}

// Scores lists each seat's boxes, and its clock while that runs.
func (s *State) Scores() string {
	parts := Names(s.Room.Seats)
	for seat := range parts {
		parts[seat] += fmt.Sprintf(" %d", s.Room.Scores[seat])
		if len(s.Room.Clocks) > 0 && s.Room.Status == proto.Playing && s.Room.Seats[seat].Bot == "" {
			parts[seat] += " (" + ShowTime(s.Clock(seat, s.At)) + ")"
		}
	}
	return strings.Join(parts, ", ")
}

// ShowTime formats the time on a clock, rounding up so that 0:00 means that none is left.
func ShowTime(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Count formats a number of things: "1 win", "2 wins".
func Count(n int, thing string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(thing, "x"):
		thing += "es"
	default:
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}

// Standing says in a few words where a listed game stands.
func Standing(s proto.Summary) string {
	var parts []string
	switch open := len(slices.DeleteFunc(slices.Clone(s.Seats), func(s proto.Seat) bool { return !s.Empty() })); {
	case s.YourTurn:
		parts = append(parts, "your turn")
	case s.Status == proto.Waiting && open > 0:
		parts = append(parts, Count(open, "seat")+" open")
	default:
		parts = append(parts, proto.CleanName(string(s.Status)))
	}
	if len(s.Scores) > 0 && s.Status != proto.Waiting {
		parts = append(parts, strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Scores), "[]"), " ", "-"))
	}
	if s.Spectators > 0 {
		parts = append(parts, fmt.Sprintf("%d watching", s.Spectators))
	}
	return strings.Join(parts, ", ")
}

// Players lists who sits in a listed game.
func Players(s proto.Summary) string {
	var names []string
	for _, seat := range s.Seats {
		if !seat.Empty() {
			names = append(names, proto.CleanName(seat.Name))
		}
	}
	return strings.Join(names, ", ")
}
