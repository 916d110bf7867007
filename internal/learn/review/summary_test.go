package review

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/position/playtest"
	"github.com/doublecross/doublecross/proto"
)

func reviewOf(t *testing.T, rec record.Record) *Report {
	t.Helper()
	report := NewReport(rec.Game)
	if err := RunRecord(t.Context(), rec, unhurried, report.Add); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheHeadlineBlamesOnlyWhoeverMadeTheMove(t *testing.T) {
	// On 2x1, Ada's third move passes up a box, and Bo takes both.
	moves := []int{0, 1, 2, 4, 3, 5, 6}
	whole, early := newGame(t, 2, 1, moves...), newGame(t, 2, 1, moves[:4]...)
	for want, rec := range map[string]record.Record{
		"Ada turned a tie into a loss with move 5.":                                               {Game: whole, Winners: []int{1}},
		"The result changed with move 5, which a bot played for Ada.":                             {Game: whole, Winners: []int{1}, StandIns: []int{4}},
		"Against best play, Ada was losing from the starting position, and no move changed that.": {Game: whole, Winners: []int{1}, Inherited: 5},
		"Bo did not play on, but was winning by 2.":                                               {Game: position.At(whole, 5), Ending: record.Resigned, Winners: []int{0}},
		"Ada did not play on, but could still have tied.":                                         {Game: early, Ending: record.Timeout, Winners: []int{1}},
		"Too much of the board is open to prove anything.":                                        {Game: newGame(t, 9, 9, 0), Ending: record.Resigned, Winners: []int{0}},
	} {
		report := reviewOf(t, rec)
		if got := report.Headline([]string{"Ada", "Bo"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		loser := report.Summary.Seats[1-rec.Winners[0]]
		notOwn := func(p proto.Practice) bool { return p.Ply < rec.Inherited || slices.Contains(rec.StandIns, p.Ply) }
		if loser.Takeaway == nil || slices.ContainsFunc(loser.Practice, notOwn) || rec.Inherited > 0 && loser.Proved > 0 {
			t.Errorf("%s: the loser has %+v", want, loser)
		}
		if slices.ContainsFunc(report.Deciding, func(ply int) bool { return ply < rec.Inherited }) {
			t.Errorf("%s: inherited moves are among %v", want, report.Deciding)
		}
	}
}

func TestAnOrganisersDecisionIsNobodysMistake(t *testing.T) {
	whole := newGame(t, 2, 1, 0, 1, 2, 4, 3, 5, 6)
	for _, c := range []struct {
		plies int
		want  string
	}{
		{7, "Ada turned a tie into a loss with move 5."},
		{5, "Ada turned a tie into a loss with move 5."},
		{4, "Bo turned a win into a tie with move 4."},
	} {
		report := reviewOf(t, record.Record{Game: position.At(whole, c.plies), Ending: record.Decided, Winners: []int{0}})
		if got, taught := report.Headline([]string{"Ada", "Bo"}), report.Summary.Seats[1].Takeaway; got != c.want || taught.Kind == kindConceded {
			t.Errorf("after %d moves got %q, and Bo is taught %+v; want %q", c.plies, got, taught, c.want)
		}
	}
}

func TestEveryLossTeachesSomethingTrue(t *testing.T) {
	s, rng, kinds := solver.New(4<<20), rand.New(rand.NewPCG(3, 3)), map[string]int{}
	for seed := range uint64(60) {
		g := botGame(t, 3+int(seed%2), []bot.Level{bot.Classic, bot.Strong, bot.Strong}[seed%3], seed+1)
		from := g.Ply() - 12 - rng.IntN(8)
		report := proveDownTo(t, s, g, from)
		summary := newSummarizer(report, played(g), from).summary()
		for seat, got := range summary.Seats {
			checkCounts(t, report, from, seat, got)
			if !slices.Equal(g.Winners(), []int{1 - seat}) {
				continue
			}
			lesson := got.Takeaway.Lesson
			if !slices.ContainsFunc(lessons.Course().Lessons, func(l proto.Lesson) bool { return l.ID == lesson }) {
				t.Errorf("%v: there is no lesson %q", g.Moves(), lesson)
			}
			if kinds[got.Takeaway.Kind]++; got.Takeaway.Kind != kindCount {
				continue
			}
			line := playtest.Follow(position.At(g, got.Takeaway.Ply), g.Moves()[got.Takeaway.Ply:])
			neededOdd := got.Takeaway.Phrase.Key == "review.gameNeededOdd"
			if got.Takeaway.Phrase.Args["count"] != line.LongChains || line.Controller != 1-seat || neededOdd == (line.LongChains%2 == 1) {
				t.Errorf("%v: %q, but play gives %+v", g.Moves(), got.Takeaway.Text, line)
			}
		}
	}
	if kinds[kindCount] == 0 || len(kinds) < 4 {
		t.Errorf("the games taught only %v", kinds)
	}
}

// checkCounts holds a seat's count of best moves against brute force, where that is quick.
func checkCounts(t *testing.T, report *Report, from, seat int, got proto.SeatSummary) {
	t.Helper()
	g, proved, best := report.Game, 0, 0
	if g.Ply()-from > 13 {
		return
	}
	for ply := from; ply < g.Ply(); ply++ {
		if before := position.At(g, ply); before.Turn() == seat {
			proved++
			if value, byEdge := coinstest.BruteForce(before); byEdge[g.Moves()[ply]] == value {
				best++
			}
		}
	}
	if got.Proved != proved || got.Best != best || len(got.Practice) != min(proved-best, mostPractice) {
		t.Errorf("%v, seat %d: %+v, but %d of %d moves were best", g.Moves(), seat, got, best, proved)
	}
}

func TestBeforeTheProofsTheReviewSaysWhereControlWasLost(t *testing.T) {
	rng, taught := rand.New(rand.NewPCG(9, 9)), 0
	for range 5 {
		g := botGame(t, 4, bot.Classic, 1+rng.Uint64N(1000))
		from := g.Ply() - 17 // as if the proofs had stopped here
		report := proveDownTo(t, solver.New(1<<20), g, from)
		r := newReviewer(played(g), nil, func(line proto.ReviewLine) {
			if report.Add(line); line.Control.Ply >= from {
				t.Errorf("control is sent for the proved ply %d", line.Control.Ply)
			}
		})
		r.from = from
		r.controlBefore(t.Context(), coach.New(nil, unhurried.Limits))
		report.Control = r.report.Control
		for seat := range 2 {
			s := summarizer{Report: report, record: played(g), from: from, loser: seat}
			if got := s.fromControl(seat); got != nil && got.Kind == kindControl {
				taught++
				if report.Mover(got.Ply) != seat || report.Control[got.Ply] != seat || report.Control[got.Ply+1] == seat || got.Phrase.Args["move"] != got.Ply+1 {
					t.Errorf("%v: %+v, but control went %v", g.Moves(), got, report.Control)
				}
			}
		}
	}
	if taught == 0 {
		t.Error("no game taught where control was lost")
	}
}

func TestARecordSurvivesBeingARoom(t *testing.T) {
	g := newGame(t, 2, 2, 0, 1, 2, 3)
	want := record.Record{
		Game: g, Players: []string{"Sam", "Sam"}, Ending: record.Timeout, Winners: []int{0}, ID: "abc",
		Inherited: 1, StandIns: []int{3}, Helped: true, Departures: []record.Departure{{Seat: 1, Cause: record.RanOutOfTime}},
	}
	room := RoomOf(want)
	got, err := RecordOf(room)
	if err != nil || !reflect.DeepEqual(got, want) || room.Seats[0].Label == room.Seats[1].Label || room.Seats[1].StandInMoves != 1 {
		t.Errorf("got %+v, %v, from seats %+v", got, err, room.Seats)
	}
}
