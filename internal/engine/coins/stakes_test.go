package coins_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

func TestTheStakesAreTheSumOfTheRaises(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		g := coinstest.New(t, game.Setup{Size: game.Size{Cols: 2 + rng.IntN(6), Rows: 2 + rng.IntN(6)}, Seats: 2})
		board := coins.Read(g)
		stakes := board.Stakes()
		for _, edge := range rng.Perm(g.Size().Edges()) {
			if !g.IsSafe(edge) {
				continue
			}
			board.Exposure(edge) // which must leave the board as it was
			stakes += board.Raise(edge)
			board.Draw(edge)
			coinstest.Play(t, g, edge)
			graph, _, _ := coins.Read(g).Graph()
			if math.Abs(stakes-board.Stakes()) > 1e-9 || math.Abs(stakes-graph.Stakes()) > 1e-9 {
				t.Fatalf("%v after %v: %v by raises, %v by board, %v by graph", g.Size(), g.Moves(), stakes, board.Stakes(), graph.Stakes())
			}
		}
	}
}

func TestAnEdgeThatLetsALoopBeClosedIsExposed(t *testing.T) {
	// These edges go round the top left four boxes of 4x4.
	ring := []int{0, 1, 8, 9, 20, 25, 22, 27}
	size := game.Size{Cols: 4, Rows: 4}
	read := func(drawn int) *coins.Board {
		return coins.Read(coinstest.New(t, game.Setup{Size: size, Seats: 2}, slices.Clone(ring[:drawn])...))
	}
	exposed := false
	for drawn, edge := range ring[:7] {
		closes := read(drawn+1).Raise(ring[drawn+1]) < -3
		if exposure := read(drawn).Exposure(edge); closes && !exposed && exposure < 3 {
			t.Errorf("edge %d is exposed by only %v", edge, exposure)
		}
		exposed = exposed || closes
	}
	if !exposed {
		t.Error("closing the loop did not lower the stakes")
	}
}
