//go:build unix

package faults

import (
	"flag"
	"sync"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

var (
	faultsWanted    = flag.Int("faults", 0, "go on, at more tables, until about this many faults are shared among the sites; 0 is the short form")
	failoversWanted = flag.Int("failovers", 0, "also go on until the sites that wait for replicas have had this many failovers")
	seed            = flag.Uint64("seed", 1, "the seed of the schedule of faults")
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// retry makes a call until it succeeds.
func retry[T any](t *testing.T, what string, call func() (T, error)) (result T) {
	t.Helper()
	var err error
	defer func() {
		if err != nil {
			t.Logf("the last error: %v", err)
		}
	}()
	testkit.Eventually(t, what, func() bool {
		result, err = call()
		return err == nil
	})
	return result
}

func TestFaults(t *testing.T) {
	t.Parallel()
	type plan struct {
		name  string
		start func(*site)
		// Its shares of the faults and failovers wanted, so that all end at about the same time.
		faults, failovers float64
	}
	sites := []plan{
		{"standalone", (*site).standalone, 0.3, 0},
		{"one address", (*site).oneAddress, 0, 0.25},
		{"Sentinel", (*site).sentinel, 0.25, 0.4},
		{"Cluster", (*site).cluster, 0.2, 0.35},
		{"embedded", (*site).embedded, 0.12, 0},
		{"PostgreSQL", (*site).database, 0.08, 0},
		{"Sentinel without waiting", (*site).lossySentinel, 0.05, 0},
	}
	long := *faultsWanted > 0 || *failoversWanted > 0
	var running sync.WaitGroup // the sites mostly wait, so they run at once whatever the number of cores
	for i, wanted := range sites {
		running.Go(func() {
			t.Run(wanted.name, func(t *testing.T) {
				s := newSite(t, uint64(i))
				defer t.Log(&s.figures)
				wanted.start(s)
				tables, times := len(s.kinds), 1
				if long {
					tables, times = 3*len(s.kinds), 5
				}
				s.round(tables, times)
				for !t.Failed() && (float64(s.figures.total()) < wanted.faults*float64(*faultsWanted) ||
					float64(s.figures.failovers) < wanted.failovers*float64(*failoversWanted)) {
					s.round(tables, times)
				}
				if long && s.flags == nil && s.figures.midWrite == 0 {
					t.Error("no kill was seen to cut a write short: a long run needs Linux, and TMPDIR on a real disk")
				}
			})
		})
	}
	running.Wait()
}
