package server

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Between collections the heap may grow by growthPercent of what is in use, or by leastGrowth if
// that is more. Go's own rule, 100% or 4 MiB, wastes memory on a node with many idle sockets, and
// processor time on one with a few busy ones.
const (
	growthPercent = 50
	leastGrowth   = 16 << 20
	smallestHeap  = 4 << 20 // the runtime reckons with no less
)

// PaceCollector tunes the process's garbage collector, unless GOGC is set. It does so again after
// every collection.
func PaceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(gcPercent(samples[0].Value.Uint64() + samples[1].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { PaceCollector() }, struct{}{})
}

func gcPercent(inUse uint64) int {
	return max(growthPercent, int(100*leastGrowth/max(inUse, smallestHeap)))
}
