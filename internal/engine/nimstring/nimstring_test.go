package nimstring

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

// bruteForce knows only the rules of Nimstring: whoever completes a box moves again, and whoever
// cannot move loses. It reports whether the mover wins g beside a Nim heap.
func bruteForce(g *game.Game, heap int) bool {
	free := g.Free()
	var boxes []uint32
	for box := range g.Size().Boxes() {
		var sides uint32
		for _, side := range g.Size().Sides(box) {
			if i := slices.Index(free, side); i >= 0 {
				sides |= 1 << i
			}
		}
		boxes = append(boxes, sides)
	}
	wins := make([][]bool, heap+1)
	for h := range wins {
		wins[h] = make([]bool, 1<<len(free))
		for left := range uint32(1) << len(free) {
			won := slices.ContainsFunc(wins[:h], func(smaller []bool) bool { return !smaller[left] })
			for i := 0; i < len(free) && !won; i++ {
				if edge := uint32(1) << i; left&edge != 0 {
					completes := slices.ContainsFunc(boxes, func(sides uint32) bool { return sides&left == edge })
					won = wins[h][left&^edge] == completes
				}
			}
			wins[h][left] = won
		}
	}
	return wins[heap][1<<len(free)-1]
}

const plenty = 1 << 30

func TestNimbersAgreeWithBruteForce(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 2)), New(1<<12)
	seen := map[int]int{}
	for range 400 {
		g := coinstest.Random(t, rng, 9+rng.IntN(7))
		board := coins.Read(g)
		if got := s.OnTurn(board, plenty); (got == Mover) != bruteForce(g, 0) || got == Unknown {
			t.Fatalf("%v after %v: control is %d", g.Setup(), g.Moves(), got)
		}
		if board.Capture().Boxes > 0 {
			continue
		}
		graph, _, _ := board.Graph()
		nimber, ok := s.value(graph)
		if seen[nimber]++; !ok || bruteForce(g, nimber) {
			t.Fatalf("%v after %v is not worth *%d", g.Setup(), g.Moves(), nimber)
		}
	}
	if len(seen) < 4 {
		t.Errorf("too few different nimbers were tried: %v", seen)
	}
}

// late returns a large board with few safe edges left.
func late(t *testing.T, side int, rng *rand.Rand) *coins.Board {
	t.Helper()
	g := coinstest.New(t, game.Setup{Size: game.Size{Cols: side, Rows: side}, Seats: 2})
	for {
		safe := slices.DeleteFunc(g.Free(), func(edge int) bool { return !g.IsSafe(edge) })
		if len(safe) < 6 {
			return coins.Read(g)
		}
		coinstest.Play(t, g, safe[rng.IntN(len(safe))])
	}
}

// A board too large for brute force must still obey the rule: the mover gets control exactly if some
// move leaves the opponent without it. Short tries on a small table must come to the same answers.
func TestALargeBoardAgreesWithItsMoves(t *testing.T) {
	rng, whole, hasty := rand.New(rand.NewPCG(3, 4)), New(1<<20), New(1<<16)
	answers := map[Control]int{}
	for range 25 {
		board := late(t, 8+rng.IntN(5), rng)
		want := Opponent
		for _, chain := range board.Chains() {
			after := board.Clone()
			if after.Draw(chain.Edge); whole.OnTurn(after, plenty) == Opponent {
				want = Mover
			}
		}
		got := Unknown
		for try := 0; got == Unknown && try < 1e4; try++ {
			got = hasty.OnTurn(board, 60)
		}
		if answers[got]++; got != want {
			t.Fatalf("control is %d, and by the moves it is %d", got, want)
		}
		if graph, _, fits := board.Graph(); fits && whole.Control(graph, plenty) != want {
			t.Fatal("the graph has another answer than its board")
		}
	}
	if answers[Mover] == 0 || answers[Opponent] == 0 {
		t.Errorf("only one answer came up: %v", answers)
	}
}

func TestAnEmptyLargeBoardIsUnknown(t *testing.T) {
	g := coinstest.New(t, game.Setup{Size: game.Size{Cols: game.MaxSide, Rows: game.MaxSide}, Seats: 2})
	if got := New(1<<12).OnTurn(coins.Read(g), plenty); got != Unknown {
		t.Errorf("control is %d", got)
	}
}

// BenchmarkControl settles forty 7x7 boards whose largest region has about 25 links, each from an empty table.
func TestASearchEndsWhenItsTimeDoes(t *testing.T) {
	const plenty = 1 << 30
	g, _, _ := coins.Read(coinstest.New(t, game.Setup{Size: game.Size{Cols: 3, Rows: 3}, Seats: 2})).Graph()
	s := New(1 << 20)
	if got := s.ControlUntil(func() bool { return true }, g, plenty); got != Unknown {
		t.Errorf("found %v with no time", got)
	}
	if s.Control(g, plenty) == Unknown {
		t.Error("the next search stopped too")
	}
}

func BenchmarkControl(b *testing.B) {
	const boards, links = 40, 25
	rng, s := rand.New(rand.NewPCG(5, 6)), New(2<<20)
	var positions []Position
	for range boards {
		g := coinstest.New(b, game.Setup{Size: game.Size{Cols: 7, Rows: 7}, Seats: 2})
		for s.Read(coins.Read(g)).Largest > links {
			safe := slices.DeleteFunc(g.Free(), func(edge int) bool { return !g.IsSafe(edge) })
			coinstest.Play(b, g, safe[rng.IntN(len(safe))])
		}
		positions = append(positions, s.Read(coins.Read(g)))
	}
	searched := 0
	for b.Loop() {
		for _, p := range positions {
			clear(s.table)
			s.Attempt(p, plenty)
			searched += plenty - s.left
		}
	}
	b.ReportMetric(float64(searched)/float64(b.N*boards), "regions/board")
}
