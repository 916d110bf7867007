package multiseat_test

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/multiseat"
)

// rowsOfChains returns a game in which every horizontal edge is drawn, so that each row is a chain.
func rowsOfChains(t *testing.T, size game.Size, seats int, moves ...int) *game.Game {
	t.Helper()
	setup := game.Setup{Size: size, Seats: seats}
	setup.Drawn = coinstest.New(t, setup).Free()[:size.Cols*(size.Rows+1)]
	return coinstest.New(t, setup, moves...)
}

func TestDeclinesOnlyIfThatWins(t *testing.T) {
	// Of three chains of five, the first is opened and the mover has taken three boxes.
	const take, decline = 24, 25
	for seats, want := range map[int]int{
		3: decline, // then the last chain comes round to the mover
		5: take,    // no chain does, and five boxes share the win
	} {
		g := rowsOfChains(t, game.Size{Cols: 5, Rows: 3}, seats, 20, 21, 22, 23)
		if got, ok := multiseat.Choose(t.Context(), g, 1<<20, rand.New(rand.NewPCG(1, 1))); !ok || got != want {
			t.Errorf("%d seats: drew %d (%t), want %d", seats, got, ok, want)
		}
	}
}

func TestLeavesForcedCapturesToTheCaller(t *testing.T) {
	g := rowsOfChains(t, game.Size{Cols: 5, Rows: 3}, 3, 20)
	if edge, ok := multiseat.Choose(t.Context(), g, 1<<20, rand.New(rand.NewPCG(1, 1))); ok {
		t.Errorf("thought about a free box, and drew %d", edge)
	}
}
