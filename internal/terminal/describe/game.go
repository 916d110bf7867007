package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// Names returns what to call each seat.
func Names(seats []proto.Seat) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		if names[i] = seat.Label; seat.Empty() {
			names[i] = "(open)"
		}
	}
	return names
}

// Marks returns what is written in each seat's boxes.
func Marks(seats []proto.Seat) []string {
	marks := make([]string, len(seats))
	for i, seat := range seats {
		marks[i] = seat.Mark
	}
	return marks
}

// Clock formats a time control as "3m+2s", or "none".
func Clock(clock *proto.Clock) string {
	if clock == nil {
		return "none"
	}
	return Seconds(clock.Initial) + "+" + Seconds(clock.Increment)
}

// Rules describes a game's board, opening and time, and whether it is rated.
func Rules(options proto.Options, rated bool) string {
	text := options.Size().String()
	if options.Opening != game.Empty && options.Opening != "" {
		text += fmt.Sprintf(", %s opening", proto.CleanName(string(options.Opening)))
	}
	return text + timeAndStakes(options, rated)
}

// RoomRules is [Rules] for a room, which also says if a bot keeps a rated game from counting.
func RoomRules(room *proto.Room) string {
	if room.Unrated == proto.UnratedBoard {
		return Rules(room.Options, false) + ", not rated: bots are rated only on an empty 5x5"
	}
	return Rules(room.Options, room.Rated)
}

// ShortRules is [Rules] for a narrow column: "5x5, 3m+2s, rated".
func ShortRules(options proto.Options, rated bool) string {
	return fmt.Sprintf("%dx%d", options.Cols, options.Rows) + timeAndStakes(options, rated)
}

func timeAndStakes(options proto.Options, rated bool) (text string) {
	if options.Clock != nil {
		text += ", " + Clock(options.Clock)
	}
	if options.Days > 0 {
		text += ", " + Count(options.Days, "day") + " a turn"
	}
	if rated {
		text += ", rated"
	}
	return text
}

// Level names a bot's level in a sentence: "level 4", or "strong".
func Level(level string) string {
	if slices.Contains(proto.Levels(), level) {
		return level
	}
	return "level " + level
}

// Suggestion says which bot to play next.
func Suggestion(level string) string { return "the bot that suits you now is " + Level(level) }

// Rating formats a rating, with a question mark while it is provisional.
func Rating(value int, provisional bool) string {
	if provisional {
		return fmt.Sprintf("%d?", value)
	}
	return fmt.Sprint(value)
}

// Tags returns what there is to know of a seat beyond its name, the most pressing first.
func Tags(s *live.State, seat int) []string {
	sitter, tags := s.Room.Seats[seat], []string{}
	add := func(holds bool, tag string) {
		if holds {
			tags = append(tags, tag)
		}
	}
	online := s.Kind != live.Local && sitter.Player != ""
	absent := online && s.Kind != live.Past && !sitter.Connected && !sitter.Left && !sitter.StandIn && s.Room.Days == 0
	hosts := online && sitter.Player == s.Room.Host
	acting := s.Room.Owner != "" && s.Room.Owner != s.Room.Host
	add(online && slices.Contains(s.Mine, seat), "you")
	add(sitter.Rematch, "wants a rematch")
	add(sitter.Takeback, "wants a takeback")
	add(sitter.TimedOut, "out of time")
	add(sitter.Resigned && !sitter.TimedOut, "resigned")
	add(sitter.Removed, "removed")
	add(sitter.Left && !sitter.Removed, "left")
	add(sitter.StandIn, "a bot stands in")
	add(!sitter.StandIn && sitter.StandInMoves > 0, "a bot played "+Count(sitter.StandInMoves, "move"))
	add(absent && sitter.Away, "away")
	add(absent && !sitter.Away, "offline")
	add(sitter.Bot != "", "bot")
	add(sitter.Program, "program")
	add(sitter.Handle != "", "@"+sitter.Handle)
	add(sitter.Rating != 0, Rating(sitter.Rating, sitter.Provisional)+ratingChange(sitter))
	add(hosts && !acting, "host")
	add(hosts && acting, "acting host")
	add(online && !hosts && sitter.Player == s.Room.Owner, "owner")
	add(sitter.Wins > 0, Count(sitter.Wins, "win"))
	return tags
}

func ratingChange(seat proto.Seat) string {
	if seat.RatingChange == nil {
		return ""
	}
	return fmt.Sprintf(" %+d", *seat.RatingChange)
}

// NamedScores returns each name with its score. A colon parts them if any name ends in a digit,
// so that "Easy 2" with none does not read as "Easy 2 0".
func NamedScores(names []string, scores []int) []string {
	gap := " "
	if slices.ContainsFunc(names, func(name string) bool { return strings.TrimRight(name, "0123456789") != name }) {
		gap = ": "
	}
	parts := make([]string, len(names))
	for seat, name := range names {
		parts[seat] = fmt.Sprint(name, gap, scores[seat])
	}
	return parts
}

// Scores lists each seat's boxes, and its clock while the game is on.
func Scores(s *live.State) string {
	parts := NamedScores(Names(s.Room.Seats), s.Room.Scores)
	for seat := range parts {
		if len(s.Room.Clocks) > 0 && s.Room.Status == proto.Playing && s.Room.Seats[seat].Bot == "" {
			parts[seat] += " (" + TimeLeft(s.Clock(seat, s.At)) + ")"
		}
	}
	return strings.Join(parts, ", ")
}
