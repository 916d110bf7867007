package server

import (
	"runtime"
	"runtime/metrics"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestTheCollectorFollowsTheSizeOfTheHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	await := func(what string, holds func(percent uint64) bool) {
		testkit.Eventually(t, what, func() bool {
			runtime.GC()
			sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
			metrics.Read(sample)
			return holds(sample[0].Value.Uint64())
		})
	}
	PaceCollector()
	large := make([]byte, 4*leastGrowth)
	await("a large heap to grow by half", func(percent uint64) bool { return percent == 50 })
	runtime.KeepAlive(large)
	await("a small heap to more than double", func(percent uint64) bool { return percent > 100 })
}
