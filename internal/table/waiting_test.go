package table_test

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func TestAQuickRequestEndsWithItsMakersConnection(t *testing.T) {
	r := matched(t, `{"public":true}`, "Susan")
	r.disconnect("Susan")
	r.equal("seats", r.names(), []string{"", ""})
	r.wait(500)
	r.connect("Susan")
	r.equal("seats after a reload", r.names(), []string{"Susan", ""})

	r.disconnect("Susan")
	r.want(stored, "Program", sit)
	r.wait(20_000)
	r.equal("someone who asked, and has yet to connect", r.names(), []string{"Program", ""})
}

func TestARematchOfferCanBeWithdrawnAndLapses(t *testing.T) {
	for _, r := range []*room{seated(t, timed, "Susan", "Owen"), matched(t, timed, "Susan", "Owen")} {
		const withdraw = `{"type":"rematch","game":1,"cancel":true}`
		r.want(stored, "Susan", resign)
		r.want(stored, "Susan", rematch)
		r.want(stored, "Susan", withdraw)
		r.want(held, "Susan", withdraw)
		r.want(stored, "Susan", rematch)
		r.disconnect("Susan")
		r.want(stored, "Owen", rematch)
		r.equal("game, and Susan's offer", []any{r.view().Game, r.view().Seats[0].Rematch}, []any{1, false})
	}
}

func TestAMatchedRoomNeverWaitsForNewcomers(t *testing.T) {
	r := matched(t, `{"public":true}`, "Susan", "Owen")
	r.want(stored, "Susan", resign)
	r.want(stored, "Owen", rematch)
	r.disconnect("Susan")
	r.wait(600_000)
	r.equal("after an unanswered offer", r.outcome(), "resigned [1]")
	r.want(stored, "Susan", stand)
	r.equal("the offer, once Susan has left", r.view().Seats[1].Rematch, false)
	r.want(proto.NotAllowed, "Owen", rematch)
	r.want(proto.RoomFull, "Ada", sit)
}

func TestAGameWithoutFirstMovesIsAborted(t *testing.T) {
	for _, opening := range [][]int{{}, {0}} {
		r := matched(t, `{}`, "Susan", "Owen")
		r.wait(5000)
		r.play(opening...)
		r.wait(table.Time(r.view().IdleIn) - 1)
		r.equal("the warning", []any{r.outcome(), r.view().IdleAction}, []any{"playing", proto.IdleAbort})
		r.wait(1)
		r.equal("outcome, and when", []any{r.outcome(), r.world.Now}, []any{"aborted []", table.Time(1_030_000 + 5000*len(opening))})
		r.equal("tally", r.view().Seats[0].Wins+r.view().Seats[1].Wins, 0)
	}
}

func TestSomeoneWhoLeavesBeforeMovingGetsNoStandIn(t *testing.T) {
	r := matched(t, `{}`, "Susan", "Owen")
	r.disconnect("Owen")
	r.wait(10_000)
	r.play(0)
	r.wait(20_000)
	r.equal("outcome", r.outcome(), "aborted []")
}

func TestNobodyIsHurriedByABotOrAFriend(t *testing.T) {
	for _, r := range []*room{matched(t, `{"seats":["open","easy"]}`, "Susan"), seated(t, `{}`, "Susan", "Owen")} {
		r.wait(3_600_000)
		r.equal("an hour on", []any{r.outcome(), r.view().IdleIn, r.view().Seats[0].StandIn}, []any{"playing", 0, false})
	}
}

func TestAPlayerWhoStopsMovingIsWarnedAndThenStoodInFor(t *testing.T) {
	r := matched(t, `{}`, "Susan", "Owen")
	r.play(0, 1)
	r.wait(119_999)
	r.equal("the warning", r.view().IdleIn, 0)
	r.wait(1)
	r.equal("the warning", []any{r.view().IdleIn, r.view().IdleAction}, []any{60_000, proto.IdleStandIn})
	r.wait(60_000)
	r.equal("idle", []bool{r.view().Seats[0].Idle, r.view().Seats[0].StandIn}, []bool{true, true})
	r.play(2, 3)
	r.want(stored, "Susan", sit)
	r.wait(100_000)
	r.equal("once she is back", []any{r.view().Seats[0].StandIn, r.view().StandInPlies}, []any{false, []int{2}})
}

func TestMissingATournamentMoveForfeits(t *testing.T) {
	r := pairing(t, `{}`)
	r.play(0)
	r.wait(60_000)
	r.equal("a first move", r.outcome(), "no_show [0]")

	r = pairing(t, `{}`)
	r.play(0, 1)
	r.wait(180_000)
	r.equal("a later one, with no clock", r.outcome(), "abandoned [1]")
}

func TestReopeningAnUntimedGameWaitsAfresh(t *testing.T) {
	r := seated(t, `{}`, "Susan", "Owen")
	r.disconnect("Susan")
	r.disconnect("Owen")
	r.wait(3_600_000)
	r.connect("Owen")
	r.wait(29_999)
	r.equal("stand-in", r.view().Seats[0].StandIn, false)
	r.wait(1)
	r.equal("stand-in", r.view().Seats[0].StandIn, true)
}

func TestASlowGame(t *testing.T) {
	const hour = 3_600_000
	r := seated(t, `{"cols":2,"rows":2,"days":2,"public":true}`, "Susan")
	r.disconnect("Susan")
	r.wait(100 * hour)
	r.connect("Owen")
	r.want(stored, "Owen", sit)
	r.wait(47 * hour)
	r.equal("Susan's seat, and the clocks", []any{r.view().Seats[0].StandIn, r.view().Clocks}, []any{false, []int(nil)})
	r.play(0, 2, 6)
	deadline := r.world.Wall.Add(48 * time.Hour)
	r.equal("the deadline", []time.Time{r.view().Deadline, r.lastMove.Deadline}, []time.Time{deadline, deadline})
	r.wait(40 * hour)
	r.play(7) // a box: the same turn goes on
	r.equal("the deadline within a turn", r.view().Deadline, deadline)
	r.wait(8 * hour)
	r.equal("outcome", r.outcome(), "timeout [0]")
}
