package chance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

func newSearcher() *Searcher { return New(solver.New(4<<20), nil, 24<<20) }

func empty(tb testing.TB, side int) *game.Game {
	tb.Helper()
	return coinstest.New(tb, game.Setup{Size: game.Size{Cols: side, Rows: side}, Seats: 2})
}

func TestSmallPositionsAgreeWithBruteForce(t *testing.T) {
	s, rng := newSearcher(), rand.New(rand.NewPCG(5, 5))
	for range 100 {
		g := coinstest.Random(t, rng, 12)
		value, byEdge := coinstest.BruteForce(g)
		want := Verdict{Exact(lead(g) + value), true}
		mover, _ := s.Of(g, g.Turn(), 2000)
		other, _ := s.Of(g, 1-g.Turn(), 2000)
		if mover != want || other != want.Opposite() {
			t.Fatalf("%+v, %v: got %v and %v, want %v", g.Setup(), g.Moves(), mover, other, want)
		}
		if want.Chance == 0 {
			continue
		}
		if edge := s.Favourites(g, 2000)[0]; Exact(lead(g)+byEdge[edge]) != want.Chance {
			t.Fatalf("%+v, %v: edge %d does not keep %v", g.Setup(), g.Moves(), edge, want)
		}
	}
}

func TestEmptyBoards(t *testing.T) {
	s := newSearcher()
	if got, _ := s.Of(empty(t, 4), 0, 1); got != (Verdict{0.5, true}) {
		t.Errorf("the book proves 4x4 a tie, but got %v", got)
	}
	if got, _ := s.Of(empty(t, 5), 0, 500); got.Proved || math.Abs(got.Chance-0.5) > 0.15 {
		t.Errorf("5x5 is %v", got)
	}
	if got, known := s.Of(empty(t, 9), 0, 500); known {
		t.Errorf("9x9 is %v", got)
	}
}

// sample is a chance, and the result that was then proved.
type sample struct{ said, proved float64 }

// brier returns the mean square error of the chances, once their log-odds are multiplied by a slope.
func brier(samples []sample, slope float64) (score float64) {
	for _, s := range samples {
		miss := 1/(1+math.Pow((1-s.said)/s.said, slope)) - s.proved
		score += miss * miss / float64(len(samples))
	}
	return score
}

// BenchmarkCalibration holds chances against proofs, in 5x5 positions with 38 to 40 free edges from
// the games of levels 3 and 9. Run it with -benchtime 300x. With -v it prints how often each chance came true.
func BenchmarkCalibration(b *testing.B) {
	depths, samples := []int{100, 2000, 16000}, map[int][]sample{}
	prover, games, wins := solver.New(0), 0, 0.0
	for ; b.Loop(); games++ {
		g, rng := empty(b, 5), rand.New(rand.NewPCG(uint64(games), 2)) // the slope was fitted to the stream 1
		for g.Remaining() > 38+games%3 {
			coinstest.Play(b, g, ladder.Choose([]int{3, 9}[games%2], g, rng))
		}
		r, _ := reduce(g)
		proved := 0.0
		if prover.Decide(b.Context(), r.Position, r.goals[0]).With(r.Offer).Low >= r.goals[0] {
			proved = 1
		}
		wins += proved
		s := newSearcher()
		for _, visits := range depths {
			said, _ := s.Of(g, g.Turn(), visits)
			samples[visits] = append(samples[visits], sample{said.Chance, proved})
		}
	}
	rate := wins / float64(games)
	b.ReportMetric(rate*(1-rate), "brier-constant")
	for _, visits := range depths {
		best := 1.0
		for slope := 0.2; slope < 4; slope += 0.1 {
			if brier(samples[visits], slope) < brier(samples[visits], best) {
				best = slope
			}
		}
		b.ReportMetric(brier(samples[visits], 1), fmt.Sprint("brier-", visits))
		b.ReportMetric(best, fmt.Sprint("slope-", visits))
		if testing.Verbose() {
			printFifths(visits, samples[visits])
		}
	}
}

func printFifths(visits int, samples []sample) {
	var count, said, proved [5]float64
	for _, s := range samples {
		fifth := min(int(5*s.said), 4)
		count[fifth], said[fifth], proved[fifth] = count[fifth]+1, said[fifth]+s.said, proved[fifth]+s.proved
	}
	for i, n := range count {
		fmt.Printf("%5d visits: %3.0f positions were given %.2f, and %.2f of them were won\n", visits, n, said[i]/n, proved[i]/n)
	}
}
