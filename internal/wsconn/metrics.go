package wsconn

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// The metrics are for the whole process. docs/operating.md lists them.
var (
	connections  = promauto.NewGauge(prometheus.GaugeOpts{Name: "doublecross_connections", Help: "Open WebSockets."})
	backlogBytes = promauto.NewGauge(prometheus.GaugeOpts{Name: "doublecross_backlog_bytes", Help: "Bytes that wait in the server for slow readers."})
	drops        = promauto.NewCounterVec(prometheus.CounterOpts{Name: "doublecross_drops_total", Help: "Connections that the server closed."}, []string{"reason"})
)
