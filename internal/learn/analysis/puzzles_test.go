package analysis

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/proto"
)

// BenchmarkPuzzles has 100 pupils at one address move at once: all in the hardest puzzle, or each in
// another of the hardest. Every second pupil is wrong. Run it with -benchtime 1x.
func BenchmarkPuzzles(b *testing.B) {
	const pupils = 100
	hardest := slices.SortedStableFunc(slices.Values(puzzles.All()), func(p, q proto.Puzzle) int { return q.Rating - p.Rating })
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
