package rooms

import (
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// The metrics are for the whole process. docs/operating.md lists them.
var (
	roomsHeld     = promauto.NewGauge(prometheus.GaugeOpts{Name: "doublecross_rooms", Help: "Rooms that this node holds in memory."})
	roomsCreated  = counter("doublecross_rooms_created_total", "Rooms that this node made.")
	gamesFinished = counter("doublecross_games_finished_total", "Games whose end this node stored.")
	conflicts     = counter("doublecross_conflicts_total", "Appends that lost a race to another node, and were decided again.")
	resyncs       = counter("doublecross_resyncs_total", "Rooms sent again whole, because the stored log no longer held this node's copy.")
	storeErrors   = counter("doublecross_store_errors_total", "Calls to the store that failed or timed out.")
	appendSeconds = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "doublecross_append_seconds", Help: "Time taken to store an entry.", Buckets: prometheus.ExponentialBuckets(0.00025, 2, 14),
	})

	movesStored atomic.Int64
	_           = promauto.NewCounterFunc(prometheus.CounterOpts{Name: "doublecross_moves_total", Help: "Moves that this node stored."},
		func() float64 { return float64(MovesStored()) })
)

// MovesStored returns how many moves this process has stored.
func MovesStored() int { return int(movesStored.Load()) }

func counter(name, help string) prometheus.Counter {
	return promauto.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
}
