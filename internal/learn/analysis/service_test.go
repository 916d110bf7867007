package analysis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/proto"
)

func idle() bool { return false }

func newGame(tb testing.TB, side int, moves ...int) *game.Game {
	tb.Helper()
	return coinstest.New(tb, game.Setup{Size: game.Size{Cols: side, Rows: side}, Seats: 2}, moves...)
}

func TestAPositionIsWorkedOutOnceHoweverItCameAbout(t *testing.T) {
	s := NewService(idle)
	analyse := func(moves ...int) (lines []proto.AnalysisLine, free bool) {
		worked, err := s.Analyse(t.Context(), "here", newGame(t, 2, moves...), func(line proto.AnalysisLine) { lines = append(lines, line) })
		if err != nil || !lines[len(lines)-1].Done {
			t.Fatalf("%v: %+v, %v", moves, lines, err)
		}
		return lines, worked == 0
	}
	first, firstFree := analyse(0, 5)
	again, againFree := analyse(5, 0)
	if _, otherFree := analyse(0, 4); firstFree || !againFree || otherFree || !reflect.DeepEqual(first, again) {
		t.Errorf("free: %v, %v and %v, with the lines %+v and %+v", firstFree, againFree, otherFree, first, again)
	}
}

// BenchmarkClass has pupils at one address ask at once, for the empty 4x4 board or each for another
// 5x5 position. It reports how long they wait for numbers on the edges. Run it with -benchtime 1x.
func BenchmarkClass(b *testing.B) {
	boards := map[string]func(n int) *game.Game{
		"4x4": func(int) *game.Game { return newGame(b, 4) },
		"5x5": func(n int) *game.Game {
			g, rng := newGame(b, 5), rand.New(rand.NewPCG(uint64(n), 29))
			for range 1 + n%30 {
				coinstest.Play(b, g, ladder.Choose(ladder.Classic, g, rng))
			}
			return g
		},
	}
	for name, board := range boards {
		for _, pupils := range []int{1, 30, 100} {
			b.Run(fmt.Sprint(name, "/", pupils), func(b *testing.B) {
				var waits []time.Duration
				for b.Loop() {
					waits = append(waits, firstWaits(b, pupils, board)...)
				}
				b.ReportMetric(slices.Max(waits).Seconds(), "longest-s")
			})
		}
	}
}

// firstWaits keeps every pupil's analysis deepening until the last has numbers.
func firstWaits(b *testing.B, pupils int, board func(int) *game.Game) []time.Duration {
	ctx, leave := context.WithCancel(b.Context())
	s, waits, began := NewService(idle), make([]time.Duration, pupils), time.Now()
	var waiting, reading sync.WaitGroup
	for i := range pupils {
		waiting.Add(1)
		g, heard := board(i), sync.OnceFunc(func() { waits[i] = time.Since(began); waiting.Done() })
		reading.Go(func() {
			defer heard()
			_, err := s.Analyse(ctx, "school", g, func(line proto.AnalysisLine) {
				if line.Chances != nil {
					heard()
				}
			})
			if err != nil && ctx.Err() == nil {
				b.Errorf("pupil %d got %v", i, err)
			}
		})
	}
	waiting.Wait()
	leave()
	reading.Wait()
	return waits
}
