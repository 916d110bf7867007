package table_test

import (
	"slices"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

const four = `{"seats":["open","open","open","open"]}`

func configure(settings string) string { return `{"type":"settings","settings":` + settings + `}` }

func TestOnlyTheHostIsInCharge(t *testing.T) {
	r := seated(t, four, "Susan", "Owen")
	for _, command := range []string{
		start, configure(`{"cols":3}`), `{"type":"bot","seat":2,"level":"easy"}`, `{"type":"shuffle"}`,
		`{"type":"reorder","order":[1,0,2,3]}`, `{"type":"remove","player":"Susan"}`,
	} {
		r.want(proto.NotHost, "Owen", command)
	}
	r.want(stored, "Susan", stand)
	r.want(stored, "Owen", start)
}

func TestAHostNeedNotPlay(t *testing.T) {
	r := newRoom(t, four, "Teacher")
	r.connect("Teacher")
	r.want(stored, "Teacher", sit)
	r.want(stored, "Teacher", stand)
	r.connect("Owen")
	r.want(stored, "Owen", sit)
	r.wait(60_000)
	r.equal("host", r.view().Host, "Teacher")
	r.disconnect("Teacher")
	r.wait(30_000)
	r.equal("host", r.view().Host, "Owen")
}

func TestChangingSettings(t *testing.T) {
	r := seated(t, four, "Susan")
	r.want(stored, "Owen", `{"type":"sit","seat":3}`)
	r.want(stored, "Susan", configure(`{"cols":2,"rows":2,"opening":"icelandic","clock":{"initial":60}}`))
	r.want(held, "Susan", configure(`{"cols":2}`))
	r.equal("board", []any{r.view().Drawn, r.view().Clocks}, []any{[]int{4, 5, 6, 9}, []int{60_000, 60_000, 60_000, 60_000}})
	for _, bad := range []string{`{"colls":3}`, `{"cols":1,"rows":1,"opening":"swedish"}`, `{"seats":null}`, `7`, `{"position":{}}`} {
		r.want(proto.BadRequest, "Susan", configure(bad))
	}
	r.want(proto.SeatTaken, "Susan", configure(`{"seats":["open","easy"]}`))
	r.want(stored, "Susan", configure(`{"seats":["open","open","open"],"clock":null}`))
	r.equal("seats", []any{r.names(), r.view().Clocks}, []any{[]string{"Susan", "Owen", ""}, []int(nil)})

	r.want(proto.SeatTaken, "Susan", `{"type":"bot","seat":1,"level":"easy"}`)
	r.want(stored, "Susan", `{"type":"bot","seat":2,"level":"master"}`)
	r.want(held, "Susan", `{"type":"bot","seat":2,"level":"master"}`)
	r.equal("status", r.view().Status, proto.Playing)
	r.want(proto.StillPlaying, "Susan", configure(`{"cols":3}`))
	r.want(proto.StillPlaying, "Susan", `{"type":"bot","seat":2,"level":"open"}`)
	r.want(proto.StillPlaying, "Susan", `{"type":"shuffle"}`)
}

func TestAChangeBetweenGamesOpensTheNext(t *testing.T) {
	r := seated(t, tiny, "Susan", "Owen")
	r.play(0, 1, 2, 3)
	r.want(held, "Susan", configure(tiny))
	r.want(stored, "Susan", configure(`{"chat":"off"}`))
	r.equal("status", r.view().Status, proto.Finished)
	r.want(stored, "Susan", `{"type":"reorder","order":[1,0]}`)
	r.want(stored, "Susan", configure(`{"cols":3}`))
	v := r.view()
	r.equal("the next game", []any{v.Status, v.Game, r.names(), v.Seats[0].Wins}, []any{proto.Waiting, 2, []string{"Owen", "Susan"}, 1})
	r.want(held, "Owen", move(1, 3, 3))
	r.want(stored, "Susan", start)
	r.equal("turn", r.view().Turn, 0)
}

func TestReorderingHappensOnce(t *testing.T) {
	r := seated(t, four, "Susan", "Owen", "Ada")
	for _, order := range []string{`[0,1,2]`, `[0,1,2,2]`, `[1,2,3,4]`, `[-1,1,2,3]`} {
		r.want(proto.BadRequest, "Susan", `{"type":"reorder","order":`+order+`}`)
	}
	r.want(stored, "Susan", `{"type":"reorder","order":[2,0,3,1],"id":"1"}`)
	r.want(held, "Susan", `{"type":"reorder","order":[2,0,3,1],"id":"1"}`)
	r.equal("seats", r.names(), []string{"Ada", "Susan", "", "Owen"})
	r.want(stored, "Susan", `{"type":"shuffle","id":"2"}`)
	r.want(held, "Susan", `{"type":"shuffle","id":"2"}`)
	r.equal("who is seated", slices.Sorted(slices.Values(r.names())), []string{"", "Ada", "Owen", "Susan"})
}

func TestSettingsAreNotKnownByTheirID(t *testing.T) {
	r := seated(t, four, "Susan")
	for _, cols := range []string{"3", "4", "3"} {
		r.want(stored, "Susan", `{"type":"settings","id":"1","settings":{"cols":`+cols+`}}`)
	}
}

func TestRemoval(t *testing.T) {
	r := seated(t, `{}`, "Susan", "Owen")
	r.play(0)
	r.want(proto.BadRequest, "Susan", `{"type":"remove","player":"Susan"}`)
	r.want(stored, "Susan", `{"type":"remove","player":"Owen"}`)
	r.want(held, "Susan", `{"type":"remove","player":"Owen"}`)
	r.want(proto.Removed, "Owen", move(1, 1, 1))
	r.equal("the seat", r.view().Seats[1], proto.Seat{Name: "Classic", Label: "Classic", Mark: "C", Given: proto.BotName("classic"), Bot: "classic"})
}

func TestChatModes(t *testing.T) {
	r := seated(t, `{}`, "Susan", "Owen")
	for mode, want := range map[string][]bool{"players": {true, false}, "off": {false, false}, "everyone": {true, true}} {
		r.do("Susan", configure(`{"chat":"`+mode+`"}`))
		r.equal(mode, []bool{r.table.MayChat(actor("Owen")) == nil, r.table.MayChat(actor("Ada")) == nil}, want)
	}
}

func TestRenaming(t *testing.T) {
	r := seated(t, `{}`, "Susan", "Owen")
	r.want(stored, "Owen", `{"type":"name","name":" Owen\u001b B "}`)
	r.want(proto.NotSeated, "Owen", `{"type":"name","name":"Loser","seat":0}`)
	r.want(held, "Ada", `{"type":"name","name":"Watcher"}`)
	r.equal("names", r.names(), []string{"Susan", "Owen B"})
}
