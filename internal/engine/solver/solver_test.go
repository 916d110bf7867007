package solver_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

func TestEveryEdgeAgreesWithBruteForce(t *testing.T) {
	// The smallest table forgets nearly everything; the other carries proofs from game to game.
	for _, memory := range []int{1 << 10, 1 << 20} {
		s, rng := solver.New(memory), rand.New(rand.NewPCG(uint64(memory), 0))
		for range 200 {
			g := coinstest.Random(t, rng, 6+rng.IntN(10))
			want, wantByEdge := coinstest.BruteForce(g)
			if got, proved := s.Value(t.Context(), g); !proved || got != want {
				t.Fatalf("%v after %v: value %d (proved %t), want %d", g.Setup(), g.Moves(), got, proved, want)
			}
			if got := edgeValues(t, s, g); !maps.Equal(got, wantByEdge) {
				t.Fatalf("%v after %v: %v, want %v", g.Setup(), g.Moves(), got, wantByEdge)
			}
		}
	}
}

// edgeValues returns what g is worth to its mover after each free edge, with the boxes that the edge takes.
func edgeValues(t *testing.T, s *solver.Solver, g *game.Game) map[int]int {
	t.Helper()
	values := map[int]int{}
	for _, edge := range g.Free() {
		next := g.Clone()
		move, _ := next.Play(edge)
		value, proved := s.Value(t.Context(), next)
		if !proved {
			t.Fatalf("%v after %v is not proved", g.Setup(), next.Moves())
		}
		if len(move.Boxes) == 0 {
			value = -value
		}
		values[edge] = len(move.Boxes) + value
	}
	return values
}

func TestKnownEndgames(t *testing.T) {
	s := solver.New(4 << 20)
	for i, known := range coinstest.ReadKnown(t, "testdata/endgames.jsonl") {
		values := edgeValues(t, s, known.Game)
		best := slices.DeleteFunc(known.Game.Free(), func(edge int) bool { return values[edge] < known.Value })
		if value, _ := s.Value(t.Context(), known.Game); value != known.Value || !slices.Equal(best, known.Best) {
			t.Errorf("line %d: %d by %v, want %d by %v", i+1, value, best, known.Value, known.Best)
		}
	}
}

func TestKnownOpenings(t *testing.T) {
	for _, c := range []struct {
		cols, rows int
		opening    game.Opening
		want       int
	}{
		{1, 1, game.Empty, -1},
		{2, 2, game.Empty, 2},
		{2, 3, game.Empty, -2},
		{3, 3, game.Empty, -3},
		{3, 3, game.Swedish, 7},
		{3, 3, game.Icelandic, -1},
	} {
		size := game.Size{Cols: c.cols, Rows: c.rows}
		drawn, err := c.opening.Edges(size, nil)
		if err != nil {
			t.Fatal(err)
		}
		g := coinstest.New(t, game.Setup{Size: size, Seats: 2, Drawn: drawn})
		if got, proved := solver.New(1<<20).Value(t.Context(), g); !proved || got != c.want {
			t.Errorf("%v, %s: %d (proved %t), want %d", size, c.opening, got, proved, c.want)
		}
	}
}

func TestWhatIsNotProved(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx         context.Context
		side, seats int
	}{
		"cancelled":   {cancelled, 5, 2},
		"three seats": {t.Context(), 2, 3},
		"too large":   {t.Context(), 50, 2},
	} {
		g := coinstest.New(t, game.Setup{Size: game.Size{Cols: c.side, Rows: c.side}, Seats: c.seats})
		s := solver.New(1 << 20)
		if value, proved := s.Value(c.ctx, g); proved {
			t.Errorf("%s: proved %d", name, value)
		}
	}
}

func TestInterruptionsLeaveOnlyTruthBehind(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	s, interruptions := solver.New(4<<20), 0
	for i, known := range coinstest.ReadKnown(t, "testdata/endgames.jsonl") {
		for range 20 {
			if _, proved := s.Value(cancelled, known.Game); !proved {
				interruptions++
			}
		}
		if got, _ := s.Value(t.Context(), known.Game); got != known.Value {
			t.Errorf("line %d: %d, want %d", i+1, got, known.Value)
		}
	}
	if interruptions == 0 {
		t.Error("no search was interrupted")
	}
}

func TestAnAttemptEndsWhenItsTimeDoes(t *testing.T) {
	g, _, _ := coins.Read(coinstest.New(t, game.Setup{Size: game.Size{Cols: 4, Rows: 4}, Seats: 2})).Graph()
	s := solver.New(1 << 20)
	known := s.AttemptUntil(func() bool { return s.Searched() >= 1000 }, solver.Position{Rest: g}, 0, 100_000)
	if known.Decides(0) || s.Searched() > 1200 {
		t.Errorf("found %+v in %d positions, with time for 1000", known, s.Searched())
	}
}

func TestCoresChangeNoValue(t *testing.T) {
	s := solver.New(1 << 20)
	s.UseCores(3)
	for i, known := range coinstest.ReadKnown(t, "testdata/endgames.jsonl") {
		if got, _ := s.Value(t.Context(), known.Game); got != known.Value {
			t.Errorf("line %d: %d, want %d", i+1, got, known.Value)
		}
	}
	empty := coinstest.New(t, game.Setup{Size: game.Size{Cols: 3, Rows: 3}, Seats: 2})
	if got, _ := s.Value(t.Context(), empty); got != -3 {
		t.Errorf("the empty 3x3 board is worth %d, want -3", got)
	}
}

// BenchmarkMidgames proves fifteen 5x5 positions for each number of free edges, each from an empty table.
// It uses as many cores as -cpu gives.
func BenchmarkMidgames(b *testing.B) {
	positions := coinstest.ReadKnown(b, "testdata/midgames.jsonl")
	for _, free := range []int{38, 40, 42} {
		b.Run(fmt.Sprint("free=", free), func(b *testing.B) {
			searched, proofs := 0, 0
			for b.Loop() {
				for _, known := range positions {
					if known.Game.Remaining() != free {
						continue
					}
					s := solver.New(0)
					s.UseCores(runtime.GOMAXPROCS(0))
					if got, _ := s.Value(b.Context(), known.Game); got != known.Value {
						b.Fatalf("after %v: %d, want %d", known.Game.Moves(), got, known.Value)
					}
					searched, proofs = searched+s.Searched(), proofs+1
				}
			}
			b.ReportMetric(float64(searched)/float64(proofs), "positions/proof")
			b.ReportMetric(b.Elapsed().Seconds()/float64(proofs), "s/proof")
		})
	}
}
