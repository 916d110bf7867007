package analysis

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/proto"
)

func hardestFirst() []proto.Puzzle {
	return slices.SortedStableFunc(slices.Values(puzzles.All()), func(p, q proto.Puzzle) int { return q.Rating - p.Rating })
}

func TestProofsSaveWorkAndChangeNoJudgement(t *testing.T) {
	searching, knowing := solver.New(0), solver.New(0)
	same := func(attempt proto.Attempt) {
		want, err := coach.New(searching, coach.Limits{Budget: time.Hour}).Judge(t.Context(), attempt)
		got, err2 := coach.New(knowing, coach.Limits{Budget: time.Hour, Proofs: puzzleProofs()}).Judge(t.Context(), attempt)
		if err != nil || err2 != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v got %+v, %v; want %+v, %v", attempt, got, err2, want, err)
		}
	}
	// With so many links the proofs matter, and a search without them is still short.
	sample := slices.DeleteFunc(hardestFirst(), func(p proto.Puzzle) bool {
		rest, _, _ := coins.Read(puzzles.Game(p)).Capture().Rest.Graph()
		return rest.Tangled() != 26
	})
	for _, p := range sample[:2] {
		same(proto.Attempt{Exercise: p.Exercise, Hint: true})
		for _, edge := range puzzles.Game(p).Free() {
			same(proto.Attempt{Exercise: p.Exercise, Moves: []int{edge}})
		}
	}
	if 2*knowing.Searched() > searching.Searched() {
		t.Errorf("%d positions were searched with the proofs, and %d without", knowing.Searched(), searching.Searched())
	}
}

func TestProofsCoverThePuzzles(t *testing.T) {
	c := coach.New(solver.New(0), coach.Limits{Budget: time.Hour, Proofs: maps.Clone(puzzleProofs())})
	for _, p := range hardestFirst()[:20] {
		var missing bytes.Buffer
		if err := c.WriteProofs(t.Context(), &missing, puzzles.Game(p)); err != nil || missing.Len() > 0 {
			t.Fatalf("proofs.bin lacks %d bytes for %s (%v): write it again, as docs/learning.md says", missing.Len(), p.ID, err)
		}
	}
}

// BenchmarkPuzzles has 100 pupils at one address move at once: all in the hardest puzzle, or each in
// another of the hardest. Every second pupil is wrong. Run it with -benchtime 1x.
func BenchmarkPuzzles(b *testing.B) {
	const pupils = 100
	hardest := hardestFirst()
	for _, different := range []int{1, pupils} {
		b.Run(fmt.Sprint("puzzles=", different), func(b *testing.B) {
			waits := make([]time.Duration, pupils)
			for b.Loop() {
				var asking sync.WaitGroup
				s, began := NewService(idle), time.Now()
				for n := range pupils {
					p := hardest[n%different]
					edges := p.Winning
					if n%2 == 1 {
						edges = slices.DeleteFunc(puzzles.Game(p).Free(), func(edge int) bool { return slices.Contains(p.Winning, edge) })
					}
					asking.Go(func() {
						if _, _, err := s.Judge(b.Context(), "school", proto.Attempt{Exercise: p.Exercise, Moves: []int{edges[n/2%len(edges)]}}); err != nil {
							b.Errorf("pupil %d got %v", n, err)
						}
						waits[n] = time.Since(began)
					})
				}
				asking.Wait()
			}
			slices.Sort(waits)
			b.ReportMetric(waits[pupils/2].Seconds(), "median-s")
			b.ReportMetric(waits[pupils-1].Seconds(), "longest-s")
		})
	}
}
