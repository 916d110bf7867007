package server

import (
	"log"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	headerTimeout  = 10 * time.Second
	bodyTimeout    = 30 * time.Second
	answerTimeout  = 2 * time.Minute
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 32 << 10
)

func newHTTPServer(handler http.Handler, c config) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      answerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         newConnLimiter(c).watch,
		ErrorLog:          log.New(serverLog{c.log}, "", 0),
	}
}

// serverLog takes net/http's complaints. Any scanner can fail a handshake, and the line has its address.
type serverLog struct{ *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	if text := strings.TrimSpace(string(line)); strings.HasPrefix(text, "http: TLS handshake error") {
		l.Debug(text)
	} else {
		l.Warn(text)
	}
	return len(line), nil
}

func adminRoutes() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.Handler())
	// Not pprof's cmdline: it would show the password in --redis.
	routes.HandleFunc("GET /debug/pprof/", pprof.Index)
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return routes
}
