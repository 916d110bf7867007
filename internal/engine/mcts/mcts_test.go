package mcts_test

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

func newTree(memory int) *mcts.Tree {
	return mcts.New(solver.New(1<<20), evaluator.New(evaluator.Trained()), nimstring.New(1<<16), memory)
}

func reduce(g *game.Game) solver.Position {
	capture := coins.Read(g).Capture()
	rest, _, _ := capture.Rest.Graph()
	return solver.Position{Offer: capture.Offer, Rest: rest}
}

func TestProofsAgreeWithTheSolver(t *testing.T) {
	tree, judge, rng := newTree(4<<20), solver.New(1<<20), rand.New(rand.NewPCG(1, 1))
	for range 150 {
		g := coinstest.Random(t, rng, 12+rng.IntN(7))
		value, _ := judge.Value(t.Context(), g)
		for target, want := range map[int]float32{value: 1, value + 1: 0} {
			if p := reduce(g); len(p.Rest.Links) > 0 {
				tree.Plant(p, target)
				tree.Grow(1 << 20)
				if got := tree.Root(); !got.Proved || got.Chance != want {
					t.Fatalf("%v after %v is worth %d; for %d got %+v", g.Setup(), g.Moves(), value, target, got)
				}
			}
		}
	}
}

func TestGrowthStopsAtTheMemoryLimit(t *testing.T) {
	tree := newTree(64 << 10)
	empty := reduce(coinstest.New(t, game.Setup{Size: game.Size{Cols: 5, Rows: 5}, Seats: 2}))
	for range 2 { // the second time, it has to make room first
		tree.Plant(empty, 1)
		if tree.Grow(10_000) || tree.Root().Proved || len(tree.Moves()) == 0 {
			t.Fatalf("stopped at %+v with %d moves tried", tree.Root(), len(tree.Moves()))
		}
	}
}
