package proto_test

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

func finished(reason proto.Reason, scores, winners []int, seats ...proto.Seat) *proto.Room {
	seats = append(seats, make([]proto.Seat, len(scores)-len(seats))...)
	return &proto.Room{Options: proto.Options{Cols: 4, Rows: 4}, Status: proto.Finished, Reason: reason, Scores: scores, Winners: winners, Seats: seats}
}

func TestAResultIsToldTruly(t *testing.T) {
	t.Parallel()
	resigned, timedOut := proto.Seat{Resigned: true}, proto.Seat{Resigned: true, TimedOut: true}
	for _, c := range []struct {
		room           *proto.Room
		want, outcomes string
	}{
		{finished(proto.Complete, []int{0, 2}, []int{1}), "Ada wins. All boxes taken, 2–0", "lost won"},
		{finished(proto.Complete, []int{2, 2}, []int{0, 1}), "Tie between Kid and Ada. All boxes taken, 2–2", "tied tied"},
		{
			finished(proto.Complete, []int{3, 5, 1}, []int{0}, proto.Seat{}, resigned),
			"Kid wins. All boxes taken: Ada (5), Kid (3) and Owen (1). Ada resigned", "wonOutscored lostResigned lost",
		},
		{
			finished(proto.Timeout, []int{0, 0, 0}, []int{2}, resigned, timedOut),
			"Owen wins. Kid resigned. Ada ran out of time", "lostResigned lostTimeout wonTimeout",
		},
		{finished(proto.Abandoned, []int{2, 0}, []int{1}, resigned), "Ada wins. Kid abandoned the game", "lostForfeit wonForfeit"},
		{finished(proto.NoShow, []int{0, 0}, []int{1}, resigned), "Ada wins. Kid missed the first move", "lostForfeit wonForfeit"},
		{finished(proto.Timeout, []int{0, 0}, []int{0}), "Kid wins. Ada ran out of time", "wonTimeout lostTimeout"},
		{finished(proto.NoShow, []int{0, 0}, nil, resigned, resigned), "Nobody wins. Kid missed the first move. Ada missed the first move", ""},
		{finished(proto.Decided, []int{5, 2}, []int{1}), "Ada wins. The organiser set this result", "lostDecided wonDecided"},
		{finished(proto.Decided, []int{5, 2}, []int{0, 1}), "Tie between Kid and Ada. The organiser set this result", "tiedDecided tiedDecided"},
		{finished(proto.Complete, []int{9, 7}, []int{0}, proto.Seat{StandInMoves: 2}), "Kid wins. All boxes taken, 9–7", "won lost"},
		{
			finished(proto.Complete, []int{9, 7}, []int{0}, proto.Seat{StandInMoves: 15}),
			"A bot standing in for Kid wins. All boxes taken, 9–7", "wonStandIn lost",
		},
		{finished(proto.Resigned, []int{0, 0}, []int{0}, proto.Seat{StandInMoves: 1}, resigned), "Kid wins. Ada resigned", "wonResigned lostResigned"},
		{finished(proto.Timeout, []int{2, 1}, []int{0}, proto.Seat{StandInMoves: 2}, timedOut), "Kid wins. Ada ran out of time", "wonTimeout lostTimeout"},
		{
			finished(proto.Resigned, []int{9, 1}, []int{0}, proto.Seat{StandInMoves: 15}, resigned),
			"A bot standing in for Kid wins. Ada resigned", "wonStandIn lostResigned",
		},
		{finished(proto.Aborted, []int{0, 0}, nil), "Game aborted. It ended before it counted, and nobody won", ""},
		{finished(proto.Abandoned, []int{1, 0}, nil), "Nobody wins", ""},
	} {
		result := c.room.Tell()
		remarks := []proto.Remark{result.Headline}
		if result.Tally != nil {
			remarks = append(remarks, *result.Tally)
		}
		var told []string
		for _, remark := range append(remarks, result.Causes...) {
			told = append(told, remark.English([]string{"Kid", "Ada", "Owen"}, c.room.Scores))
		}
		got, outcomes := strings.Join(told, ". "), strings.ReplaceAll(strings.Join(result.Outcomes, " "), "app.", "")
		if got != c.want || outcomes != c.outcomes {
			t.Errorf("got %q and %q, want %q and %q", got, outcomes, c.want, c.outcomes)
		}
	}
}

// Each game is a level and a letter: won, lost, tied, won with a hint, or won on a small board.
func TestTheSuitedLevelFollowsResults(t *testing.T) {
	t.Parallel()
	for games, want := range map[string]int{
		"8w": 9, "8w 1w": 9, "8w 9t 9l": 9, "8w 9l 9l": 8, "8w masterl 12l": 9, "masterw": 12, "8h 8s": 3, strings.Repeat("1l ", 30): 1,
	} {
		suited := proto.Suited{Level: 3}
		for played := range strings.FieldsSeq(games) {
			level, how := played[:len(played)-1], played[len(played)-1]
			winners := map[byte][]int{'w': {0}, 'h': {0}, 's': {0}, 'l': {1}, 't': {0, 1}}[how]
			room, size := finished(proto.Complete, []int{0, 0}, winners, proto.Seat{Player: "p"}, proto.Seat{Bot: level}), game.Size{Cols: 3, Rows: 3}
			if room.Helped = how == 'h'; how == 's' {
				size.Rows = 2
			}
			suited.Count(size, room.Tell())
		}
		if suited.Level != want {
			t.Errorf("after %s the level is %d, want %d", games, suited.Level, want)
		}
	}
}

func TestTheSuitedLevelStartsFromAnEstablishedRating(t *testing.T) {
	t.Parallel()
	rated := proto.Summary{Seats: []proto.Seat{{Player: "p", Rating: proto.Ladder()[6].Rating}}}
	won := proto.Summary{Cols: 3, Rows: 3, Result: &proto.Result{Beat: 8}}
	for want, games := range map[proto.Suited][]proto.Summary{{Level: 3}: nil, {Level: 7}: {rated}, {Level: 9, Beaten: 8}: {won, rated}} {
		if got := proto.SuitedBy("p", games); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
