package ladder

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

func TestALevelThatForgetsNothingPlaysOneOfItsChoices(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for range 300 {
		g := coinstest.Random(t, rng, 8+rng.IntN(20))
		for _, level := range []int{Classic, Strong} {
			if edge, choices := Choose(level, g, rng), Choices(level, g); !slices.Contains(choices, edge) {
				t.Fatalf("%+v, %v: level %d played %d, which is not among %v", g.Setup(), g.Moves(), level, edge, choices)
			}
		}
	}
}
