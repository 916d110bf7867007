package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// Listed is a game in a list, in words that are safe to print.
type Listed struct {
	Rules, ShortRules string
	Standing          string // where it stands, or how it ended
	Players           string
	Date              string // when it ended, or else began; "" if it has not
}

// Summary describes a listed game from the side of a player, who need not be in it.
func Summary(s proto.Summary, player string) Listed {
	s.Seats = slices.Clone(s.Seats)
	live.CleanSeats(s.Seats)
	var names []string
	for _, seat := range s.Seats {
		if !seat.Empty() {
			names = append(names, seat.Label)
		}
	}
	options := proto.Options{Cols: s.Cols, Rows: s.Rows, Opening: s.Opening, Clock: s.Clock, Days: s.Days}
	listed := Listed{
		Rules: Rules(options, s.Rated), ShortRules: ShortRules(options, s.Rated),
		Players: strings.Join(names, ", "), Date: cmp.Or(Date(s.EndedAt), Date(s.StartedAt)),
	}
	if s.Status == proto.Finished {
		listed.Standing = outcome(s, onlySeatOf(s.Seats, player))
	} else {
		listed.Standing = progress(s, onlySeatOf(s.Seats, player), len(s.Seats)-len(names))
	}
	return listed
}

// onlySeatOf returns a player's seat, or -1 if they have none or several.
func onlySeatOf(seats []proto.Seat, player string) int {
	holds := func(seat proto.Seat) bool { return player != "" && seat.Player == player }
	seat := slices.IndexFunc(seats, holds)
	if slices.ContainsFunc(seats[seat+1:], holds) {
		return -1
	}
	return seat
}

func progress(s proto.Summary, mine, open int) string {
	text := proto.CleanName(string(s.Status))
	switch {
	case s.YourTurn:
		text = "your turn"
	case s.Status == proto.Waiting && open > 0:
		text = Count(open, "seat") + " open"
	case s.Turn != nil && *s.Turn >= 0 && *s.Turn < len(s.Seats):
		text = s.Seats[*s.Turn].Label + " to move"
	case s.Idle:
		text = "idle"
	}
	if s.Status == proto.Playing && len(s.Scores) > 0 {
		text += ", " + scoreLine(s.Scores, mine)
	}
	if !s.Deadline.IsZero() {
		text += ", " + TimeLeft(time.Until(s.Deadline)) + " left"
	}
	if s.Spectators > 0 {
		text += fmt.Sprintf(", %d watching", s.Spectators)
	}
	return text
}

// outcome says how a game went for a seat, or who won it if the seat is -1.
func outcome(s proto.Summary, mine int) string {
	room := &proto.Room{
		Options: proto.Options{Cols: s.Cols, Rows: s.Rows}, Status: s.Status, Seats: s.Seats,
		Scores: s.Scores, Winners: s.Winners, Reason: s.Reason, Helped: s.Helped, Epoch: s.Epoch, Voided: s.Voided,
	}
	var text string
	switch result := room.Tell(); {
	case len(result.Outcomes) == 0:
		return say(room, result.Headline)[0]
	case mine >= 0:
		text = say(room, proto.Remark{Phrase: proto.Phrase{Key: result.Outcomes[mine], Args: messages.Args("score", scoreLine(s.Scores, mine))}})[0]
	case len(result.Causes) > 0:
		text = Verdict(room)
	default:
		text = Result(room) + " " + scoreLine(s.Scores, s.Winners[0])
	}
	if notes := say(room, room.Notes()...); len(notes) > 0 {
		text += "; " + strings.Join(notes, "; ")
	}
	if slices.ContainsFunc(s.Seats, func(seat proto.Seat) bool { return seat.Rematch }) {
		text += "; a rematch is on offer"
	}
	if mine >= 0 && s.Seats[mine].RatingChange != nil {
		text += fmt.Sprintf(" (%+d)", *s.Seats[mine].RatingChange)
	}
	return text
}

// scoreLine puts one seat's score first and the rest in falling order. With no such seat it keeps the seats' order.
func scoreLine(scores []int, first int) string {
	if first >= 0 && first < len(scores) {
		rest := slices.Concat(scores[:first], scores[first+1:])
		slices.SortFunc(rest, func(a, b int) int { return b - a })
		scores = append([]int{scores[first]}, rest...)
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(scores), "[]"), " ", "-")
}
