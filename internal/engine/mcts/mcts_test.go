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

func TestVisitsGoToTheMovesThatKeepControl(t *testing.T) {
	const plenty = 1 << 30
	rng, nim := rand.New(rand.NewPCG(2, 2)), nimstring.New(4<<20)
	tree := mcts.New(solver.New(1<<20), evaluator.New(evaluator.Trained()), nim, 4<<20)
	var tried, slips int
	for boards := 0; boards < 10; {
		g := coinstest.New(t, game.Setup{Size: game.Size{Cols: 8, Rows: 8}, Seats: 2})
		for _, edge := range rng.Perm(g.Size().Edges()) {
			if g.IsSafe(edge) && nim.Read(coins.Read(g)).Largest > 16 {
				coinstest.Play(t, g, edge)
			}
		}
		p := reduce(g)
		if nim.Read(coins.Read(g)).Largest > 16 || nim.Control(p.Rest, plenty) != nimstring.Mover {
			continue
		}
		boards++
		tree.Plant(p, 1)
		tree.Grow(5)
		for _, v := range tree.Moves() {
			var rest coins.Graph
			if tried += v.Visits; p.Rest.Cut(v.Move, &rest).Handout > 0 || nim.Control(&rest, plenty) == nimstring.Mover {
				slips += v.Visits
			}
		}
	}
	if slips > tried/8 {
		t.Errorf("%d of the first %d visits let control slip", slips, tried)
	}
}
