package table_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
)

func TestAStandInsWinIsRecordedAndNotTallied(t *testing.T) {
	r := seated(t, `{"cols":1,"rows":1,"awayAfter":1}`, "Susan", "Owen")
	r.play(0, 1)
	r.disconnect("Owen")
	r.wait(1000)
	r.play(2, 3)
	v := r.record()
	r.equal("the last move's event", r.lastMove.StandIn, true)
	r.equal("the record", []any{v.Winners, v.StandInPlies, v.Seats[1].StandInMoves, v.Seats[1].Wins}, []any{[]int{1}, []int{3}, 1, 0})
}

func TestThreeSeatsTellATimeoutFromAResignation(t *testing.T) {
	r := seated(t, `{"cols":1,"rows":1,"seats":["open","open","open","open"],"clock":{"initial":5}}`, "Susan", "Owen", "Ada", "Max")
	r.want(stored, "Owen", resign)
	r.wait(5000)
	r.play(0, 1, 2, 3)
	v := r.record()
	r.equal("Susan and Owen", []bool{v.Seats[0].Resigned, v.Seats[0].TimedOut, v.Seats[1].Resigned, v.Seats[1].TimedOut}, []bool{true, true, true, false})
	r.equal("the plies that a bot played", v.StandInPlies, []int{0, 1})
}

func TestAFinishedGameNeverChanges(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	began := r.world.Wall
	r.wait(7000)
	r.play(0, 1, 2, 3)
	before := r.record()
	r.equal("times", []any{before.StartedAt, before.EndedAt}, []any{began, began.Add(7 * time.Second)})
	r.wait(1000)
	r.want(stored, "Owen", `{"type":"name","name":"Cheat"}`)
	r.want(stored, "Susan", remove("Owen"))
	r.equal("the record", r.record(), before)
	kept, err := table.Load(r.table.Record())
	r.equal("the record as kept", []any{kept.GameView("CODE", r.world, 0), err}, []any{before, nil})
	_, listed := r.table.SummaryFor("Owen", "CODE", r.world, 0)
	r.equal("it is among Owen's games", listed, true)

	r.want(stored, "Ada", sit)
	r.equal("the next game has the same id", r.view().GameID == before.GameID, false)
}

func TestSomeoneRemovedStaysInTheRecord(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	r.play(0, 1)
	r.want(stored, "Susan", remove("Owen"))
	r.play(2, 3)
	seat := r.record().Seats[1]
	r.equal("the seat", []any{seat.Player, seat.Removed, seat.StandInMoves, seat.Wins}, []any{"Owen", true, 1, 0})
	_, listed := r.table.SummaryFor("Owen", "CODE", r.world, 0)
	r.equal("it is among Owen's games", listed, true)
}

func TestARoomIsRestoredFromItsLastGame(t *testing.T) {
	r := seated(t, timed, "Susan", "Owen")
	r.play(0)
	r.want(stored, "Owen", resign)
	before := r.record()
	restored := &room{T: t, world: r.world}
	first, err := table.Restore(before, r.world)
	r.equal("restoring", err, nil)
	restored.commit(first)
	r.equal("the record", restored.record(), before)
	restored.want(stored, "Susan", rematch)
	restored.want(stored, "Owen", rematch)
	r.equal("the rematch", []any{restored.view().Game, restored.outcome(), restored.view().Seats[0].Wins}, []any{2, "playing", 1})
}

func TestTwinsAreToldApart(t *testing.T) {
	for names, want := range map[string]string{
		"Susan,Owen":        "Susan,Owen S,O",
		"Sam,Sam,sam":       "Sam,Sam 2,sam 3 S,S2,S3",
		"Sam,Sam,Sam 2":     "Sam,Sam 3,Sam 2 S,S3,S2",
		"Susan,Easy,Easy 2": "Susan,Easy,Easy 2 S,E,E2",
		"Sam,Sue,Sally,":    "Sam,Sue,Sally, S,Su,S2,",
		"Sam,\u200bSam,小明":  "Sam,\u200bSam 2,小明 S,S2,小",
	} {
		labels, marks := table.Labels(strings.Split(names, ","))
		if got := strings.Join(labels, ",") + " " + strings.Join(marks, ","); got != want {
			t.Errorf("%q: got %q, want %q", names, got, want)
		}
	}
	r := seated(t, `{}`, "Sam", "@Sam")
	r.equal("a guest beside an account", []string{r.view().Seats[0].Label, r.view().Seats[1].Label}, []string{"Sam 2", "Sam"})
}

func TestLabelsAndMarksAreAlwaysUnique(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		names := make([]string, 2+random.IntN(7))
		for i := range names {
			names[i] = pick(random, "1", "11", "12", "P", "P2", "p 2", "P 3", "Pa", "Pat", "小", "小 2", "ß")
		}
		labels, marks := table.Labels(names)
		for _, list := range [][]string{labels, marks} {
			if len(slices.Compact(slices.Sorted(slices.Values(list)))) != len(names) || slices.Contains(list, "") {
				t.Fatalf("%q gave %q", names, list)
			}
		}
	}
}
