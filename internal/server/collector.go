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
// about the last ten seconds if that is more. docs/performance.md has what this saves.
const (
	idlePercent   = 50
	growthPerMove = 2 << 10
	mostGrowth    = 64 << 20
	smallestHeap  = 4 << 20 // the runtime reckons with no less
)

// tuneCollector paces the process's garbage collector until ctx ends, unless GOGC does.
func tuneCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	var percent int
	for recent, counted := 0, 0; ; {
		moves := rooms.MovesStored()
		recent, counted = recent*9/10+moves-counted, moves
		metrics.Read(inUse)
		if next := gcPercent(recent, int(inUse[0].Value.Uint64()+inUse[1].Value.Uint64())); next != percent {
			percent = next
			debug.SetGCPercent(percent)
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
