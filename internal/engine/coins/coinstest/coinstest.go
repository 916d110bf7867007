// Package coinstest gives the engine's tests positions, and their values by brute force.
package coinstest

import (
	"bytes"
	"encoding/json"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
)

// New returns a game that must be legal.
func New(t testing.TB, setup game.Setup, moves ...int) *game.Game {
	t.Helper()
	g, err := game.New(setup, moves...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Play makes a move that must be legal.
func Play(t testing.TB, g *game.Game, edge int) {
	t.Helper()
	if _, err := g.Play(edge); err != nil {
		t.Fatalf("%v after %v: %v", g.Setup(), g.Moves(), err)
	}
}

// Random returns a two-seat game of some small size and opening, played until at most so many edges
// are free. Some games are played with care and some blindly, so that boxes lie open in every way.
func Random(t testing.TB, rng *rand.Rand, free int) *game.Game {
	t.Helper()
	size := game.Size{Cols: 1 + rng.IntN(5), Rows: 2 + rng.IntN(3)}
	opening := []game.Opening{game.Empty, game.Swedish, game.Icelandic, game.Quick}[rng.IntN(4)]
	drawn, err := opening.Edges(size, rng.Perm)
	if err != nil {
		t.Fatal(err)
	}
	g := New(t, game.Setup{Size: size, Seats: 2, First: rng.IntN(2), Drawn: drawn})
	care := rng.Float64() * 2
	for g.Remaining() > free {
		edges := g.Free()
		rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
		choice := 0
		if rng.Float64() < care {
			choice = max(0, slices.IndexFunc(edges, func(edge int) bool { return g.IsSafe(edge) || completes(g, edge) }))
		}
		Play(t, g, edges[choice])
	}
	return g
}

func completes(g *game.Game, edge int) bool {
	beside := g.Size().Beside(edge)
	return slices.ContainsFunc(beside[:], func(box int) bool { return box != game.None && g.SidesDrawn(box) == 3 })
}

// BruteForce returns the value of g and of each free edge. It knows nothing but the rules, and tries
// every subset of the free edges.
func BruteForce(g *game.Game) (value int, byEdge map[int]int) {
	free := g.Free()
	sides := map[int]uint{} // by box: its free sides, as a subset of free
	for i, edge := range free {
		for _, box := range g.Size().Beside(edge) {
			if box != game.None {
				sides[box] |= 1 << i
			}
		}
	}
	beside := make([][2]uint, len(free))
	for i, edge := range free {
		boxes := g.Size().Beside(edge)
		beside[i] = [2]uint{sides[boxes[0]], sides[boxes[1]]}
	}
	values := make([]int, 1<<len(free))
	worth := func(left uint, i int) int {
		completed := 0
		for _, box := range beside[i] {
			if box&left == 1<<i {
				completed++
			}
		}
		if completed == 0 {
			return -values[left&^(1<<i)]
		}
		return completed + values[left&^(1<<i)]
	}
	all := uint(len(values) - 1)
	for left := uint(1); left <= all; left++ {
		values[left] = -g.Size().Boxes()
		for untried := left; untried != 0; untried &= untried - 1 {
			values[left] = max(values[left], worth(left, bits.TrailingZeros(untried)))
		}
	}
	byEdge = map[int]int{}
	for i, edge := range free {
		byEdge[edge] = worth(all, i)
	}
	return values[all], byEdge
}

// Known is a position whose value, and perhaps whose best edges, another solver has computed.
type Known struct {
	Game  *game.Game
	Value int
	Best  []int
}

// ReadKnown reads a file of such positions, one JSON object a line.
func ReadKnown(t testing.TB, path string) []Known {
	t.Helper()
	text, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		t.Fatal(err)
	}
	var positions []Known
	for line := range bytes.Lines(text) {
		var p struct {
			Cols, Rows, Value int
			Moves, Best       []int
		}
		if err := json.Unmarshal(line, &p); err != nil {
			t.Fatal(err)
		}
		setup := game.Setup{Size: game.Size{Cols: p.Cols, Rows: p.Rows}, Seats: 2}
		positions = append(positions, Known{New(t, setup, p.Moves...), p.Value, p.Best})
	}
	return positions
}
