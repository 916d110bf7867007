package table_test

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestNobodyWinsAGameThatNeitherCameTo(t *testing.T) {
	for _, settings := range []string{`{}`, `{"clock":{"initial":10}}`} {
		r := pairing(t, settings)
		r.wait(60_000)
		r.equal("with neither", r.outcome(), "no_show []")

		r = pairing(t, settings)
		r.connect("Owen")
		r.wait(1)
		r.disconnect("Owen")
		r.wait(60_000)
		r.equal("with a second mover who came", r.outcome(), "no_show [1]")
	}
}

func TestTheRoomAndTheRecordNameTheSameWinnerAfterARemoval(t *testing.T) {
	r := seated(t, `{"cols":2,"rows":2}`, "Susan", "Owen")
	r.play(0, 1)
	r.want(stored, "Susan", remove("Owen"))
	r.play(2, 3)
	r.want(stored, "Susan", `{"type":"resign","game":1}`)
	for _, shown := range []*proto.Room{r.view(), r.record()} {
		seat := shown.Seats[1]
		r.equal("the winning seat", []any{shown.Winners, seat.Name, seat.Removed, seat.StandInMoves, seat.Wins}, []any{[]int{1}, "Owen", true, 1, 0})
	}
}

func TestASlowRematchThatIsDeclinedIsOfferedToNobodyElse(t *testing.T) {
	r := seated(t, `{"days":3,"public":true}`, "Susan", "Owen")
	r.want(stored, "Owen", `{"type":"resign","game":1}`)
	r.want(stored, "Susan", `{"type":"rematch","game":1}`)
	r.want(stored, "Owen", `{"type":"stand"}`)
	r.equal("the room", []any{r.view().Status, r.view().Seats[0].Rematch}, []any{proto.Finished, false})
	r.want(stored, "Susan", `{"type":"rematch","game":1}`)
	r.equal("when she asks again", r.view().Status, proto.Waiting)
}

func TestTwoWhoAreNeverThereAtOnceAgreeASlowRematch(t *testing.T) {
	const rematch = `{"type":"rematch","game":1}`
	r := seated(t, `{"days":3}`, "Susan", "Owen")
	r.want(stored, "Owen", `{"type":"resign","game":1}`)
	r.disconnect("Owen")
	r.want(stored, "Susan", rematch)
	r.disconnect("Susan")
	r.wait(3_600_000)
	listed, _ := r.table.SummaryFor("Owen", "CODE", r.world, 0)
	r.equal("the offer among his games", listed.Seats[0].Rematch, true)
	r.connect("Owen")
	r.want(stored, "Owen", rematch)
	r.equal("the room", []any{r.view().Game, r.outcome()}, []any{2, "playing"})
}
