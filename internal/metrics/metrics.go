// Package metrics holds the server's Prometheus metrics. docs/operating.md lists them.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	dto "github.com/prometheus/client_model/go"
)

// The registry is private so that a program which embeds the hub keeps the default one to itself.
var (
	registry = prometheus.NewRegistry()
	factory  = promauto.With(prometheus.WrapRegistererWithPrefix("doublecross_", registry))
)

// The metrics, for the whole process.
var (
	Connections = factory.NewGauge(prometheus.GaugeOpts{Name: "connections", Help: "Open WebSockets."})
	Rooms       = factory.NewGauge(prometheus.GaugeOpts{Name: "rooms", Help: "Rooms that this node holds in memory."})

	BacklogBytes = factory.NewGauge(prometheus.GaugeOpts{Name: "backlog_bytes", Help: "Bytes that wait in the server for slow readers."})

	RoomsCreated  = counter("rooms_created_total", "Rooms that this node made.")
	Moves         = counter("moves_total", "Moves that this node stored.")
	GamesFinished = counter("games_finished_total", "Games whose end this node stored.")
	Conflicts     = counter("conflicts_total", "Appends that lost a race to another node, and were decided again.")
	Resyncs       = counter("resyncs_total", "Rooms sent again whole, because the stored log no longer held this node's copy.")
	StoreErrors   = counter("store_errors_total", "Calls to the store that failed or timed out.")

	Refusals = counters("refusals_total", "Refused commands and requests.", "code")
	Limited  = counters("limited_total", "Times that a limit was met.", "limit")
	Drops    = counters("drops_total", "Connections that the server closed.", "reason")

	AppendSeconds = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "append_seconds", Help: "Time taken to store an entry.", Buckets: prometheus.ExponentialBuckets(0.00025, 2, 14),
	})
)

// MovesSoFar reads Moves.
func MovesSoFar() int {
	var sample dto.Metric
	_ = Moves.Write(&sample) // a counter's never fails
	return int(sample.GetCounter().GetValue())
}

func counter(name, help string) prometheus.Counter {
	return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
}

func counters(name, help, label string) *prometheus.CounterVec {
	return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
}

// Handler serves the metrics, with those of the Go runtime and the process.
func Handler() http.Handler {
	runtime := prometheus.NewRegistry()
	runtime.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(prometheus.Gatherers{registry, runtime}, promhttp.HandlerOpts{})
}
