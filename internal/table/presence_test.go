package table_test

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

// leftToSendTheLink returns a room whose owner, Susan, sat down and has been gone for 40 seconds.
func leftToSendTheLink(t *testing.T, settingsJSON string) *room {
	t.Helper()
	r := newRoom(t, settingsJSON, "@Susan")
	r.connect("@Susan")
	r.want(stored, "@Susan", sit)
	r.disconnect("@Susan")
	r.wait(40_000)
	return r
}

func TestAGameWaitsForAllItsPlayers(t *testing.T) {
	for _, settings := range []string{`{}`, timed, rated, `{"public":true}`} {
		r := leftToSendTheLink(t, settings)
		r.connect("@Owen")
		r.want(stored, "@Owen", sit)
		r.want(held, "@Owen", start)
		r.wait(120_000)
		r.equal(settings, []any{r.outcome(), r.names()}, []any{"waiting", []string{"Susan", "Owen"}})
		r.connect("@Susan")
		r.equal(settings+", once she is back", r.outcome(), "playing")
	}
}

func TestBotsThatFillTheSeatsWaitToo(t *testing.T) {
	r := leftToSendTheLink(t, `{"fillAfter":10,"clock":{"initial":9}}`)
	r.equal("while she is gone", r.outcome(), "waiting")
	r.connect("@Susan")
	r.equal("once she is back", []any{r.outcome(), r.view().Clocks}, []any{"playing", []int{9000, 9000}})
}

func TestNobodyPlaysOrLosesForSomeoneWhoNeverSawTheGame(t *testing.T) {
	for settings, want := range map[string]string{`{}`: "playing", `{"clock":{"initial":90}}`: "aborted []"} {
		r := newRoom(t, settings, "Teacher")
		r.connect("Teacher", "Susan", "Owen")
		r.want(stored, "Susan", sit)
		r.wait(1000)
		r.disconnect("Susan")
		r.wait(1000)
		r.want(stored, "Owen", sit)
		r.want(stored, "Teacher", start)
		r.wait(3_600_000)
		r.equal(settings, []any{r.outcome(), r.view().Seats[0].StandIn}, []any{want, false})
	}
}

func TestWhoeverLostAPublicSeatByGoingAwayGetsOneBack(t *testing.T) {
	r := leftToSendTheLink(t, `{"public":true}`)
	r.wait(139_999)
	r.equal("seats", r.names(), []string{"Susan", ""})
	r.wait(1)
	r.connect("Owen")
	r.want(stored, "Owen", sit)
	r.equal("seats after three minutes", r.names(), []string{"Owen", ""})
	r.connect("@Susan")
	r.equal("once she is back", []any{r.outcome(), r.names()}, []any{"playing", []string{"Owen", "Susan"}})
}

func TestNobodyHoldsAPublicTable(t *testing.T) {
	r := seated(t, `{"public":true}`, "Susan", "Owen")
	r.wait(30_000)
	r.equal("with no first move", r.outcome(), "aborted []")

	r = seated(t, `{"public":true}`, "Susan", "Owen")
	r.play(0, 1)
	r.wait(180_000)
	r.equal("a stand-in", r.view().Seats[0].StandIn, true)
}

func TestOnlyTheOwnerRemovesAPlayerAndCanUndoIt(t *testing.T) {
	const remove, readmit = `{"type":"remove","player":"Owen"}`, `{"type":"readmit","player":"Owen"}`
	r := newRoom(t, `{}`, "Teacher")
	r.connect("Susan", "Owen")
	r.want(stored, "Susan", sit)
	r.want(stored, "Owen", sit)
	r.wait(30_000)
	r.equal("host", r.view().Host, "Susan")
	r.want(proto.NotHost, "Susan", remove)
	r.want(stored, "Susan", `{"type":"remove","player":"Heckler"}`)
	r.want(proto.NotHost, "Susan", `{"type":"readmit","player":"Heckler"}`)

	r.connect("Teacher")
	r.play(0)
	r.want(stored, "Teacher", remove)
	r.equal("the removed", r.table.RemovedPeople(), []proto.Watcher{{Player: "Owen", Name: "Owen"}, {Player: "Heckler"}})
	r.want(stored, "Teacher", readmit)
	r.want(held, "Teacher", readmit)
	r.want(stored, "Owen", move(1, 1, 1))
	r.want(proto.Removed, "Heckler", sit)
}
