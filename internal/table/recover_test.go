package table_test

import (
	"testing"

	"github.com/doublecross/doublecross/internal/table"
)

func TestALockoutCostsItsPlayerNoTime(t *testing.T) {
	const began, second = 1_000_000, 1000
	for name, c := range map[string]struct {
		lockout table.Lockout
		now     table.Time
		left    int // on the clock of Ada, who is on turn
	}{
		"that has ended":            {table.Lockout{Player: "Ada", From: began + 5*second, To: began + 35*second}, began + 40*second, 10 * second},
		"that goes on":              {table.Lockout{Player: "Ada", From: began + 5*second, To: table.Never}, began + 90*second, 15 * second},
		"from the last moment":      {table.Lockout{Player: "Ada", From: began + 20*second - 1, To: table.Never}, began + 20*second, second},
		"from before the turn":      {table.Lockout{Player: "Ada", From: 1, To: began + 5*second}, began + 10*second, 15 * second},
		"after the clock ran out":   {table.Lockout{Player: "Ada", From: began + 20*second, To: table.Never}, began + 30*second, 0},
		"of the player not on turn": {table.Lockout{Player: "Max", From: began, To: table.Never}, began + 12*second, 8 * second},
	} {
		t.Run(name, func(t *testing.T) {
			r := seated(t, `{"clock":{"initial":20}}`, "Ada", "Max")
			r.setTime(c.now)
			for range 2 { // Nothing is given back twice.
				r.apply(r.table.Excuse([]table.Lockout{c.lockout}, r.world))
			}
			r.equal("the clocks", r.view().Clocks, []int{c.left, 20 * second})
		})
	}
}

func TestAResumedRoomBeginsItsWaitsAgain(t *testing.T) {
	for _, reading := range []table.Time{5, 9_000_000_000} {
		r := seated(t, `{"clock":{"initial":20},"public":true}`, "Ada", "Max")
		r.wait(3000)
		r.play(0)
		before, progress := r.view(), r.table.Progress()
		r.setTime(reading)
		r.apply(r.table.Resume(r.world))
		after := r.view()
		r.equal("the game", []any{after.Status, after.Moves, after.Clocks, after.IdleIn, r.table.Progress()},
			[]any{before.Status, before.Moves, before.Clocks, before.IdleIn, progress})
	}
}
