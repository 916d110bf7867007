package ladder

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

func TestALevelLearnsNothingFromEarlierMoves(t *testing.T) {
	play := func() []int {
		g, rng := coinstest.New(t, game.Setup{Size: game.Size{Cols: 5, Rows: 5}, Seats: 2}), rand.New(rand.NewPCG(1, 2))
		for !g.Over() {
			coinstest.Play(t, g, Choose(9+g.Turn(), g, rng))
		}
		return g.Moves()
	}
	if first, again := play(), play(); !slices.Equal(first, again) {
		t.Errorf("one seed gave the games %v and %v", first, again)
	}
}
