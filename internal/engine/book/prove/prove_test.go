package main

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

func TestValuesAgreeWithTheSolver(t *testing.T) {
	empty := coinstest.New(t, game.Setup{Size: game.Size{Cols: 3, Rows: 3}, Seats: 2})
	early := func(g *game.Game) bool { return g.Ply() < 10 }
	values, prover, rng := solve(empty, early), solver.New(0), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		for g := empty.Clone(); g.Ply() <= 10; {
			if want, _ := prover.Value(t.Context(), g); values.of(g) != want {
				t.Fatalf("after %v: %d, and the solver says %d", g.Moves(), values.of(g), want)
			}
			coinstest.Play(t, g, g.Free()[rng.IntN(g.Remaining())])
		}
	}
}
