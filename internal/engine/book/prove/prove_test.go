package main

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

func TestValuesAgreeWithTheSolver(t *testing.T) {
	size := game.Size{Cols: 3, Rows: 3}
	values, prover, rng := solve(size), solver.New(0), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		// With so few edges, no position has more inner ones than are kept.
		for g := coinstest.New(t, game.Setup{Size: size, Seats: 2}); g.Ply() <= keptEdges; {
			if want, _ := prover.Value(t.Context(), g); values.of(g) != want {
				t.Fatalf("after %v: %d, and the solver says %d", g.Moves(), values.of(g), want)
			}
			coinstest.Play(t, g, g.Free()[rng.IntN(g.Remaining())])
		}
	}
}
