//go:build unix

package faults

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// figures is what a run did and measured.
type figures struct {
	faults                                            map[string]int
	games, moves, checked, reconnects, lost, midWrite int
	failovers, takebacks, timedOutages                int
	archived, rated, tournaments, pairings            int
	// How long moves took to be confirmed, with the database up and with it down.
	delays, delaysWithoutDatabase []time.Duration
	recoveries                    []time.Duration // for each kill, the longest pause at any table
}

func (f *figures) total() (n int) {
	for _, count := range f.faults {
		n += count
	}
	return n
}

func (f *figures) String() string {
	text := new(strings.Builder)
	fmt.Fprintf(text, "%d faults, %d failovers, %d games, %d moves, %d takebacks, %d operations checked, %d broken or failed connections, %d confirmed moves lost",
		f.total(), f.failovers, f.games, f.moves, f.takebacks, f.checked, f.reconnects, f.lost)
	for _, name := range slices.Sorted(maps.Keys(f.faults)) {
		fmt.Fprintf(text, "\n%5d %s", f.faults[name], name)
	}
	if f.timedOutages > 0 {
		fmt.Fprintf(text, "\n%5d games with a clock had an outage", f.timedOutages)
	}
	if f.midWrite > 0 {
		fmt.Fprintf(text, "\n%5d of the kills came as the node waited for its disk", f.midWrite)
	}
	if n := len(f.recoveries); n > 0 {
		slices.Sort(f.recoveries)
		fmt.Fprintf(text, "\nfrom a kill to the next move at the slowest table: median %.2f s, 90th percentile %.2f s, worst %.2f s",
			f.recoveries[n/2].Seconds(), f.recoveries[n*9/10].Seconds(), f.recoveries[n-1].Seconds())
	}
	if f.archived > 0 {
		fmt.Fprintf(text, "\n%d games archived, %d of them rated; %d tournaments with %d pairings", f.archived, f.rated, f.tournaments, f.pairings)
		fmt.Fprintf(text, "\nthe median move took %v, and %v with the database down", median(f.delays), median(f.delaysWithoutDatabase))
	}
	return text.String()
}

func median(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
