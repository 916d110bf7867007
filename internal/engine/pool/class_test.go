package pool

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/ladder"
)

// BenchmarkClass has 100 pupils wait for level 11 at the same moment, each in another 5x5 game: all in
// its opening, which costs most, or anywhere in it. Run it with -benchtime 1x.
func BenchmarkClass(b *testing.B) {
	const pupils = 100
	for _, plies := range []int{20, 56} {
		b.Run(fmt.Sprint("plies=", plies), func(b *testing.B) {
			p, waits := New(Options{}), make([]time.Duration, pupils)
			b.ReportAllocs()
			for b.Loop() {
				var asking sync.WaitGroup
				began := time.Now()
				for n := range pupils {
					g, err := game.New(game.Setup{Size: game.Size{Cols: 5, Rows: 5}, Seats: 2})
					if err != nil {
						b.Fatal(err)
					}
					rng := rand.New(rand.NewPCG(uint64(n), 11))
					for range 1 + rng.IntN(plies) {
						coinstest.Play(b, g, ladder.Choose(ladder.Strong, g, rng))
					}
					asking.Go(func() {
						if _, err := p.Think(b.Context(), Request{Game: g, Level: "11", Attended: true}); err != nil {
							b.Error(err)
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
