package describe

import (
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

func seatsOf(names ...string) (seats []proto.Seat) {
	for _, name := range names {
		seats = append(seats, proto.Seat{Name: name, Player: strings.ToLower(name)})
	}
	table.LabelSeats(seats)
	return seats
}

func TestAListGivesTheOutcomeFromThePlayersSide(t *testing.T) {
	for _, c := range []struct {
		want, player    string
		scores, winners []int
		reason          proto.Reason
		adjust          func([]proto.Seat)
	}{
		{"won 5-3", "ada", []int{3, 5}, []int{1}, proto.Complete, nil},
		{"lost 3-5", "kid", []int{3, 5}, []int{1}, proto.Complete, nil},
		{"Ada wins 5-3", "", []int{3, 5}, []int{1}, proto.Complete, nil},
		{"Ada wins 5-3", "kid", []int{3, 5}, []int{1}, proto.Complete, func(s []proto.Seat) { s[1].Player = "kid" }},
		{"lost 3-5-1", "kid", []int{3, 1, 5}, []int{2}, proto.Complete, nil},
		{"tied 4-4-1", "ada", []int{1, 4, 4}, []int{1, 2}, proto.Complete, nil},
		{"lost 1-4-4", "kid", []int{1, 4, 4}, []int{1, 2}, proto.Complete, nil},
		{"won by resignation", "kid", []int{0, 0}, []int{0}, proto.Resigned, func(s []proto.Seat) { s[1].Resigned = true }},
		{"lost by resignation", "kid", []int{2, 0}, []int{1}, proto.Resigned, func(s []proto.Seat) { s[0].Resigned = true }},
		{"won 3-5-1, as the leader dropped out", "kid", []int{3, 5, 1}, []int{0}, proto.Complete, func(s []proto.Seat) { s[1].Resigned, s[1].TimedOut = true, true }},
		{"won by forfeit", "kid", []int{0, 0}, []int{0}, proto.NoShow, func(s []proto.Seat) { s[1].Resigned = true }},
		{"game aborted", "kid", []int{0, 0}, nil, proto.Aborted, nil},
		{"a stand-in won; a bot played 12 moves for Kid", "kid", []int{9, 0}, []int{0}, proto.Complete, func(s []proto.Seat) { s[0].StandInMoves = 12 }},
		{"lost 7-9 (-162)", "kid", []int{7, 9}, []int{1}, proto.Complete, func(s []proto.Seat) { s[0].RatingChange = new(-162) }},
	} {
		game := proto.Summary{Status: proto.Finished, Seats: seatsOf("Kid", "Ada", "Owen")[:len(c.scores)], Scores: c.scores, Winners: c.winners, Reason: c.reason}
		if c.adjust != nil {
			c.adjust(game.Seats)
		}
		if got := Summary(game, c.player).Standing; got != c.want {
			t.Errorf("for %q, %v is %q; want %q", c.player, c.scores, got, c.want)
		}
	}
}

func TestAListShowsTheClockAndTheDate(t *testing.T) {
	ended := time.Date(2026, 3, 4, 5, 6, 0, 0, time.Local)
	got := Summary(proto.Summary{Cols: 5, Rows: 4, Clock: &proto.Clock{Initial: 86400, Increment: 5400}, StartedAt: ended.Add(-time.Hour), EndedAt: ended}, "")
	if got.ShortRules != "5x4, 24h+90m" || got.Date != "2026-03-04 05:06" {
		t.Errorf("got %+v", got)
	}
}

func TestTwinsAreToldApartInResultsAndScores(t *testing.T) {
	state := live.State{Room: proto.Room{Status: proto.Finished, Seats: seatsOf("Easy", "Easy"), Scores: []int{0, 4}, Winners: []int{1}}}
	if got := Scores(&state) + "; " + Result(&state.Room) + "; " + strings.Join(Marks(state.Room.Seats), " "); got != "Easy: 0, Easy 2: 4; Easy 2 wins; E E2" {
		t.Error(got)
	}
}

func TestEachWayOfDroppingOutIsNamed(t *testing.T) {
	room := proto.Room{Status: proto.Finished, Seats: seatsOf("Kid", "Ada", "Owen"), Scores: []int{0, 0, 0}, Winners: []int{0}, Reason: proto.Resigned}
	room.Seats[1].Resigned, room.Seats[1].TimedOut, room.Seats[2].Resigned = true, true, true
	if got := Verdict(&room); got != "Kid wins: Ada ran out of time, Owen resigned" {
		t.Error(got)
	}
}
