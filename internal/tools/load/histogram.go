package load

import (
	"math"
	"sync/atomic"
	"time"
)

// growth is how much wider each bucket is than the last, and so the error of a percentile.
const growth = 1.01

// A histogram counts durations, from a microsecond to over an hour, in fixed memory and without a lock.
type histogram struct {
	buckets [2250]atomic.Int64 // the nth counts durations up to growthⁿ microseconds
}

func (h *histogram) add(d time.Duration) {
	micros := max(1, float64(d)/float64(time.Microsecond))
	h.buckets[min(int(math.Ceil(math.Log(micros)/math.Log(growth))), len(h.buckets)-1)].Add(1)
}

// latency summarises a set of delays, in milliseconds rounded up by at most 1%.
type latency struct {
	Count int64   `json:"count"`
	P50   float64 `json:"p50Ms"`
	P90   float64 `json:"p90Ms"`
	P99   float64 `json:"p99Ms"`
	Max   float64 `json:"maxMs"`
}

// summary returns nil if nothing was counted.
func (h *histogram) summary() *latency {
	var total int64
	atMost := make([]int64, len(h.buckets))
	for i := range h.buckets {
		total += h.buckets[i].Load()
		atMost[i] = total
	}
	if total == 0 {
		return nil
	}
	percentile := func(percent int64) float64 {
		bucket := 0
		for atMost[bucket]*100 < total*percent {
			bucket++
		}
		return math.Round(math.Pow(growth, float64(bucket))) / 1000
	}
	return &latency{Count: total, P50: percentile(50), P90: percentile(90), P99: percentile(99), Max: percentile(100)}
}
