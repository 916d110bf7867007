package server

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/doublecross/doublecross/rooms"
)

// Idle sockets call for a small heap. Moves call for a large one, since every collection scans every
// socket's stack. So between collections the heap may grow by half, or by an allowance for the moves of
// about the last ten seconds if that is more.
const (
	idlePercent   = 50
	growthPerMove = 2 << 10
	mostGrowth    = 64 << 20
	smallestHeap  = 4 << 20 // the runtime reckons with no less
	quietBytes    = 2 << 20 // a second, which is some hundreds of moves
)

// tuneCollector paces the process's garbage collector until ctx ends, unless GOGC does.
func tuneCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	var percent int
	var quiet lull
	for recent, counted := 0, 0; ; {
		moves := rooms.MovesStored()
		recent, counted = recent*9/10+moves-counted, moves
		metrics.Read(samples)
		inUse := samples[0].Value.Uint64() + samples[1].Value.Uint64()
		if next := gcPercent(recent, int(inUse)); next != percent {
			percent = next
			debug.SetGCPercent(percent)
		}
		if quiet.begins(samples[2].Value.Uint64(), inUse) {
			debug.FreeOSMemory()
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func gcPercent(recentMoves, inUse int) int {
	growth := min(recentMoves, mostGrowth/growthPerMove) * growthPerMove
	return max(idlePercent, growth/(max(inUse, smallestHeap)/100))
}

// lull finds when a node has gone quiet after a rush. The runtime would keep the rush's garbage for minutes.
type lull struct{ latest, cleared uint64 } // all that had been allocated a second ago, and when the last lull began

// begins is called once a second. A rush allocates more than is in use, so lulls add at most half to the collector's work.
func (l *lull) begins(allocated, inUse uint64) bool {
	quiet := allocated-l.latest < quietBytes
	l.latest = allocated
	if !quiet || allocated-l.cleared < max(inUse, mostGrowth) {
		return false
	}
	l.cleared = allocated
	return true
}
