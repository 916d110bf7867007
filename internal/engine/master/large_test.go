package master

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
)

// With time to spare, these boards are too large for the tree and small enough for Nimstring.
func TestControlOfALargeBoardIsKept(t *testing.T) {
	const plenty = 1 << 30
	rng, nim := rand.New(rand.NewPCG(1, 2)), nimstring.New(1<<20)
	p, checked := New(1<<20, 1, rng), 0
	for range 12 {
		g := coinstest.New(t, game.Setup{Size: game.Size{Cols: 13, Rows: 13}, Seats: 2})
		for _, edge := range rng.Perm(g.Size().Edges()) {
			if g.IsSafe(edge) && nim.Read(coins.Read(g)).Largest > 18 {
				coinstest.Play(t, g, edge)
			}
		}
		if board := coins.Read(g); nim.Read(board).Largest > 18 || nim.OnTurn(board, plenty) != nimstring.Mover {
			continue
		}
		turn := turn{Player: p, start: time.Now(), budget: time.Hour, capture: coins.Read(g).Capture()}
		turn.weighControl(t.Context())
		coinstest.Play(t, g, turn.playLarge(t.Context()))
		if checked++; nim.OnTurn(coins.Read(g), plenty) != nimstring.Opponent {
			t.Errorf("the last of %v gives control away", g.Moves())
		}
	}
	if checked < 5 {
		t.Errorf("only %d boards were checked", checked)
	}
}
