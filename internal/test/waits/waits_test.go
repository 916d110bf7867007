package waits

import (
	"flag"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit/browsertest"
)

var seed = flag.Uint64("seed", 1, "draws the games, the lesson and the puzzle")

func TestMain(m *testing.M) {
	m.Run()
	browsertest.Stop()
}

// BenchmarkWaits has rows named INTERFACE/FEATURE/SIZE. Only the inputs of the chosen rows are made.
func BenchmarkWaits(b *testing.B) {
	s := newSite(b)
	b.Run("page", s.pages)
	b.Run("move", s.moves)
	b.Run("terminal", s.commands)
	b.Run("api", s.routes)
}

// figures are what one run measured, by their units.
type figures map[string]float64

// report gives the median of each figure over the benchmark's runs.
func report(b *testing.B, run func() figures) {
	b.Helper()
	runs := map[string][]float64{}
	for b.Loop() {
		for unit, figure := range run() {
			runs[unit] = append(runs[unit], figure)
		}
	}
	b.ReportMetric(0, "ns/op") // A run's own time includes its preparation.
	for unit := range maps.Keys(runs) {
		slices.Sort(runs[unit])
		b.ReportMetric(runs[unit][len(runs[unit])/2], unit)
	}
}

func msSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// must returns a function that fails the benchmark on an error, and otherwise returns the value.
func must[T any](value T, err error) func(*testing.B) T {
	return func(b *testing.B) T {
		b.Helper()
		check(b, err)
		return value
	}
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// A row is a page's path, a command line or a request. Its $words are inputs, which [site.fill] makes.
type row struct{ name, text string }

// each runs rows. One with inputs that come in two sizes runs with each.
func (s *site) each(b *testing.B, rows []row, run func(b *testing.B, text string)) {
	b.Helper()
	for _, r := range rows {
		b.Run(r.name, func(b *testing.B) {
			for _, size := range sizesOf(r.text) {
				b.Run(size.name, func(b *testing.B) { run(b, s.fill(b, r.text, size)) })
			}
		})
	}
}
