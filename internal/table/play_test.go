package table_test

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

const (
	tiny    = `{"cols":1,"rows":1}`
	sit     = `{"type":"sit"}`
	stand   = `{"type":"stand"}`
	start   = `{"type":"start"}`
	resign  = `{"type":"resign","game":1}`
	rematch = `{"type":"rematch","game":1}`
)

func TestSitting(t *testing.T) {
	r := seated(t, `{"seats":["open","classic","open","open"]}`, "Susan")
	r.equal("host", r.view().Host, "Susan")
	r.want(held, "Susan", sit)
	r.want(stored, "Susan", `{"type":"sit","seat":3,"name":"Ada"}`)
	r.want(held, "Susan", `{"type":"sit","seat":3,"name":"Ada"}`)
	r.want(proto.SeatTaken, "Owen", `{"type":"sit","seat":1}`)
	r.want(proto.BadRequest, "Owen", `{"type":"sit","seat":4}`)
	r.want(held, "Owen", stand)
	r.want(stored, "Owen", sit)
	r.equal("names", r.names(), []string{"Susan", "Classic", "Owen", "Ada"})
	r.equal("status", r.view().Status, proto.Playing)
	r.want(proto.RoomFull, "Late", sit)
	r.want(proto.StillPlaying, "Owen", stand)
	r.want(held, "Susan", start)
}

func TestMovesAreCheckedInOrder(t *testing.T) {
	r := seated(t, `{"cols":2,"rows":2}`, "Susan")
	r.want(proto.NotSeated, "Owen", move(9, 9, 99))
	r.want(proto.NotPlaying, "Susan", move(9, 9, 99))
	r.want(stored, "Owen", sit)
	r.want(proto.Stale, "Owen", move(2, 0, 99))
	r.want(proto.Stale, "Owen", move(1, -1, 99))
	r.want(proto.NotYourTurn, "Owen", move(1, 0, 99))
	r.want(proto.IllegalEdge, "Susan", move(1, 0, 99))
	r.want(stored, "Susan", move(1, 0, 0))
	r.want(proto.EdgeTaken, "Owen", move(1, 1, 0))
	r.want(held, "Susan", move(1, 0, 0))
	r.want(proto.Stale, "Owen", move(1, 0, 0))
	r.want(proto.Stale, "Susan", move(1, 0, 1))
}

func TestRematch(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	r.want(proto.StillPlaying, "Owen", rematch)
	r.play(0, 1, 2, 3)
	r.equal("result", []any{r.view().Winners, r.view().Reason, r.view().Turn}, []any{[]int{1}, proto.Complete, -1})
	r.want(proto.NotSeated, "Ada", rematch)
	r.want(stored, "Owen", rematch)
	r.want(held, "Owen", rematch)
	r.equal("status", r.view().Status, proto.Finished)
	r.want(stored, "Susan", rematch)
	v := r.view()
	r.equal("game 2", []any{v.Game, v.Status, v.First, v.Turn, v.Moves, v.Winners}, []any{2, proto.Playing, 1, 1, []int{}, []int{}})
	r.equal("tally", []int{v.Seats[0].Wins, v.Seats[1].Wins}, []int{0, 1})
	r.want(held, "Susan", rematch)
	r.want(held, "Owen", move(1, 3, 3))
	r.want(proto.Stale, "Susan", move(1, 3, 3))
	r.want(proto.Stale, "Susan", resign)
}

func TestARematchDoesNotWaitForSomeoneAway(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	r.play(0, 1, 2, 3)
	r.disconnect("Owen")
	r.want(stored, "Susan", rematch)
	r.wait(29_999)
	r.equal("game", r.view().Game, 1)
	r.wait(1)
	r.equal("the next game, which Owen did not ask for", []any{r.view().Game, r.outcome(), r.names()}, []any{2, "waiting", []string{"Susan", ""}})
}

func TestARematchNeedsSomeoneWhoIsThere(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	r.play(0, 1, 2, 3)
	r.want(stored, "Susan", rematch)
	r.disconnect("Susan")
	r.disconnect("Owen")
	r.wait(60_000)
	r.equal("game", r.view().Game, 1)
}

func TestANewcomerTakesASeatThatWasLeft(t *testing.T) {
	r := seated(t, `{"seats":["open","open","open"]}`, "Susan", "Owen", "Max")
	for _, player := range []string{"Owen", "Max"} {
		r.want(stored, player, resign)
	}
	r.want(proto.RoomFull, "Ada", sit)
	r.want(stored, "Owen", stand)
	r.want(stored, "Ada", sit)
	r.equal("the next game", []any{r.view().Status, r.view().Game, r.names()}, []any{proto.Playing, 2, []string{"Susan", "Ada", "Max"}})
}

func TestStandingAfterTheGame(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	r.play(0, 1, 2, 3)
	r.want(stored, "Susan", stand)
	v := r.view()
	r.equal("the finished room", []any{v.Status, v.Seats[0].Name, v.Seats[0].Left, len(v.Moves), v.Host}, []any{proto.Finished, "Susan", true, 4, "Owen"})
	r.want(stored, "Owen", rematch)
	r.equal("the next game", []any{r.view().Status, r.view().Game, r.names()}, []any{proto.Waiting, 2, []string{"", "Owen"}})
	r.want(stored, "Ada", sit)
	r.equal("status", r.view().Status, proto.Playing)
}

func TestAResignedSeatCannotWin(t *testing.T) {
	r := seated(t, `{"cols":1,"rows":1,"seats":["open","open","open"],"fillWith":"easy"}`, "Susan", "Owen", "Ada")
	r.want(stored, "Susan", resign)
	r.want(held, "Susan", resign)
	r.want(proto.NotSeated, "Susan", move(1, 0, 0))
	turn, _ := r.table.BotTurn()
	r.equal("who plays for it", turn.Level, "easy")
	r.play(0, 1, 2, 3)
	r.equal("result", []any{r.view().Scores, r.view().Winners}, []any{[]int{1, 0, 0}, []int{1, 2}})
}

func TestResigningOneOfSeveralSeats(t *testing.T) {
	r := seated(t, tiny, "Susan")
	r.want(stored, "Susan", `{"type":"sit","seat":1}`)
	r.want(proto.BadRequest, "Susan", resign)
	r.want(stored, "Susan", `{"type":"resign","game":1,"seat":1}`)
	r.equal("result", []any{r.view().Winners, r.view().Reason}, []any{[]int{0}, proto.Resigned})
	r.want(stored, "Susan", rematch)
	r.want(held, "Susan", `{"type":"resign","game":1,"seat":1}`)
}

func TestTheIncrementIsPerTurn(t *testing.T) {
	r := seated(t, `{"cols":2,"rows":2,"clock":{"initial":10,"increment":2}}`, "Susan", "Owen")
	r.wait(1500)
	r.equal("a running clock", r.view().Clocks, []int{8500, 10_000})
	r.play(0, 2, 6)
	r.wait(1000)
	r.play(7) // a box: Owen's turn goes on
	r.equal("clocks within a turn", r.view().Clocks, []int{12_500, 11_000})
	r.play(5)
	r.equal("clocks after it", r.view().Clocks, []int{12_500, 13_000})
	r.wait(12_499)
	r.equal("status", r.view().Status, proto.Playing)
	r.wait(1)
	v := r.view()
	r.equal("result", []any{v.Reason, v.Winners, v.Clocks}, []any{proto.Timeout, []int{1}, []int{0, 13_000}})
}

func TestStandIn(t *testing.T) {
	r := seated(t, `{"awayAfter":5,"clock":{"initial":60,"increment":1}}`, "Susan", "Owen")
	r.disconnect("Susan")
	r.wait(4999)
	r.equal("stand-in", r.view().Seats[0].StandIn, false)
	r.wait(20_001)
	r.equal("stand-in and host", []any{r.view().Seats[0].StandIn, r.view().Host}, []any{true, "Owen"})
	r.play(0)
	r.equal("a stand-in uses no time", r.view().Clocks, []int{55_000, 60_000})
	r.play(1)
	r.disconnect("Owen")
	_, botMoves := r.table.BotTurn()
	r.equal("a bot plays to an empty room", botMoves, false)
	r.connect("Owen")
	r.connect("Susan")
	r.want(stored, "Susan", move(1, 2, 2))
}

func TestAwayBeforeAGame(t *testing.T) {
	for settings, want := range map[string]string{`{}`: "Susan", `{"public":true}`: "", `{"public":true,"awayAfter":0}`: "Susan"} {
		r := seated(t, settings, "Susan")
		r.disconnect("Susan")
		r.wait(60_000)
		r.equal(settings, []string{r.names()[0], r.view().Host}, []string{want, want})
	}
}

func TestBotsFillTheSeats(t *testing.T) {
	r := newRoom(t, `{"seats":["open","open","open"],"fillAfter":10,"fillWith":"strong"}`, "")
	r.wait(60_000)
	r.connect("Susan")
	r.want(stored, "Susan", sit)
	r.wait(4000)
	r.equal("fillIn", r.view().FillIn, 6000)
	r.want(stored, "Susan", stand)
	r.equal("fillIn with nobody seated", r.view().FillIn, 0)
	r.want(stored, "Susan", sit)
	r.wait(10_000)
	r.equal("seats", []any{r.view().Status, r.names()}, []any{proto.Playing, []string{"Susan", "Strong", "Strong 2"}})
}

func TestStartingFromAPosition(t *testing.T) {
	r := seated(t, `{"cols":1,"rows":1,"seats":["open","easy"],"position":{"first":1,"drawn":[0],"moves":[1]}}`, "Susan")
	v := r.view()
	r.equal("position", []any{v.Drawn, v.Moves, v.Movers, v.Turn}, []any{[]int{0}, []int{1}, []int{1}, 0})
	r.want(proto.EdgeTaken, "Susan", move(1, 1, 0))
	r.play(2, 3)
	r.want(stored, "Susan", rematch)
	r.equal("the rematch's board", []any{r.view().Drawn, r.view().Moves}, []any{[]int{}, []int{}})
}
