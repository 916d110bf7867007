package table_test

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

const (
	takeback = `{"type":"takeback","game":1}`
	decline  = `{"type":"takeback","game":1,"cancel":true}`
)

func TestATakebackAgainstABotIsImmediate(t *testing.T) {
	r := seated(t, `{"cols":2,"rows":2,"seats":["open","easy"]}`, "Susan")
	r.want(proto.NotAllowed, "Susan", takeback)
	r.play(0, 2, 1, 6, 7, 5) // her second turn after 6 takes a box, and goes on
	late, _ := r.table.BotTurn()
	const withID = `{"type":"takeback","game":1,"id":"a"}`
	r.want(stored, "Susan", withID)
	r.want(held, "Susan", withID)
	r.want(held, "Susan", `{"type":"takeback","game":1,"epoch":0}`)
	r.equal("the room", []any{r.view().Moves, r.view().Scores, r.view().Epoch}, []any{[]int{0, 2, 1, 6}, []int{0, 0}, 1})

	r.want(proto.Stale, "Susan", `{"type":"move","game":1,"ply":4,"edge":7,"epoch":0}`)
	r.want(stored, "Susan", `{"type":"move","game":1,"ply":4,"edge":7,"epoch":1}`)
	r.play(4)
	change, err := r.table.BotMove(late, 3, r.world)
	r.equal("a bot's answer from before the takeback", []any{change == nil, err}, []any{true, nil})
}

func TestATakebackAmongPeopleNeedsConsent(t *testing.T) {
	r := seated(t, `{"seats":["open","open","open"],"clock":{"initial":60,"increment":5}}`, "Susan", "Owen", "Ada")
	r.wait(2000)
	r.play(0, 1)
	r.want(proto.NotSeated, "Max", takeback)
	r.want(stored, "Susan", takeback)
	r.want(held, "Susan", takeback)
	r.want(stored, "Owen", takeback)
	r.equal("before all agree", []any{len(r.view().Moves), r.view().Seats[1].Takeback}, []any{2, true})
	r.want(stored, "Ada", takeback)
	r.equal("moves, and clocks without the increments", []any{r.view().Moves, r.view().Clocks}, []any{[]int{}, []int{58_000, 60_000, 60_000}})
}

func TestARequestForATakebackEndsAndIsLimited(t *testing.T) {
	r := seated(t, `{}`, "Susan", "Owen")
	r.play(0)
	for _, end := range []func(){
		func() { r.want(stored, "Owen", decline) },
		func() { r.disconnect("Susan"); r.connect("Susan") },
		func() { r.play(1) },
	} {
		r.want(stored, "Susan", takeback)
		end()
		r.equal("the request", r.view().Seats[0].Takeback, false)
	}
	r.want(held, "Owen", decline)
	r.want(proto.NotAllowed, "Susan", takeback)
}

func TestHintsAreOnlyAgainstBotsAndAreRecorded(t *testing.T) {
	const hint = `{"type":"hint","game":1,"ply":0}`
	seated(t, `{}`, "Susan", "Owen").want(proto.NotAllowed, "Susan", hint)
	r := seated(t, `{"seats":["open","easy"]}`, "Susan")
	r.want(stored, "Susan", hint)
	r.want(stored, "Susan", resign)
	r.equal("helped", r.record().Helped, true)
}
