package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// loseByGreed has an account lose a public 4x2 game by taking two boxes that it should have left, and
// waits until the server has looked through that game.
func (s service) loseByGreed(m member) {
	s.t.Helper()
	code := s.newRoom(4, 2, func(settings *proto.Settings) { settings.Public = true })
	seats := []remote{s.seat(code, "Owen"), m.join(s, code)}
	seats[1].do(proto.Command{Type: proto.CmdSit})
	for ply, edge := range []int{8, 10, 15, 5, 2, 12, 1, 4, 21, 20, 9, 3, 16, 7, 11, 0, 13, 14, 6, 19, 18, 17} {
		testkit.Eventually(s.t, "the game to begin", func() bool { return s.room(code).Status == proto.Playing })
		seats[s.room(code).Turn].draw(ply, edge)
	}
	testkit.Eventually(s.t, "the game to be looked through", func() bool {
		found, err := m.Mistakes(s.t.Context())
		return err == nil && found.Games == 1
	})
}

func TestAGameTeachesItsPlayerAndTheExplorer(t *testing.T) {
	t.Parallel()
	s := startService(t)
	susan := s.register(proto.SignUp{Handle: "Susan"})
	s.loseByGreed(susan)

	p := susan.visit(t, phone, s.URL+"/players/Susan")
	p.click("Your mistakes")
	p.sees("From your last game")
	p.sees("Taking every box")
	p.has(1, `[data-kind="took-all"] a[href="learn/double-cross"]`)
	p.audit("habits")
	p.open(s.URL + "/mistakes/took-all")
	p.has(1, `[data-played="7"]`)
	p.solve(p.clickEdge)
	p.click("See that game")
	p.sees("Next: move 14")

	// The game began at the bottom left, and this is its mirror image.
	p.open(s.URL + "/analysis#size=4x2&moves=3")
	p.sees("1 game")
	p.has(1, `[data-explored="1"]`)
	p.audit("explorer")
	p.expect(`document.querySelector('[data-explored]').click() ?? true`)
	p.has(2, ".paper [data-seat]")
	p.sees("100%")
	p.clickEdge(0)
	p.sees("No public or rated game began this way")
}
