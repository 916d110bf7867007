// Package server is the server's command: its flags, its start, and its orderly end.
package server

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/version"
	"github.com/doublecross/doublecross/rooms"
)

const (
	headerTimeout   = 10 * time.Second
	bodyTimeout     = 30 * time.Second
	answerTimeout   = 2 * time.Minute
	idleTimeout     = 2 * time.Minute
	maxHeaderBytes  = 32 << 10
	shutdownTimeout = 3 * time.Second
)

// Main serves until ctx ends, and returns the exit status: 0 fine, 1 failure, 2 wrong usage.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	fail := func(status int, err error) int {
		fmt.Fprintln(stderr, "doublecross:", err)
		return status
	}
	f := newFlags()
	switch err := f.parse(args); {
	case err != nil:
		return fail(2, err)
	case f.help:
		fmt.Fprint(stdout, f.usage())
		return 0
	case f.version:
		fmt.Fprintln(stdout, "doublecross-server", version.String())
		return 0
	}
	c, err := f.resolve(stderr)
	if err != nil {
		return fail(2, err)
	}
	if err := run(ctx, c, stdout); err != nil {
		return fail(1, err)
	}
	return 0
}

func run(ctx context.Context, c config, stdout io.Writer) (err error) {
	// Listening comes first: two servers started alike clash on the port before the data file.
	listener, err := listen(ctx, "--addr", c.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	var admin net.Listener
	if c.adminAddr != "" {
		if admin, err = listen(ctx, "--admin-addr", c.adminAddr); err != nil {
			return err
		}
		defer admin.Close()
	}
	service, err := rooms.Open(ctx, c.rooms)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := service.Close(); err == nil {
			err = closeErr
		}
	}()

	front := hub.New(service, c.hub)
	servers := map[net.Listener]*http.Server{unhurried{listener}: newHTTPServer(front, c)}
	if admin != nil {
		servers[admin] = newHTTPServer(adminRoutes(), c)
	}
	group, ctx := errgroup.WithContext(ctx)
	for l, server := range servers {
		group.Go(func() error {
			if err := server.Serve(l); ctx.Err() == nil {
				return fmt.Errorf("serving on %s: %w", l.Addr(), err)
			}
			return nil
		})
	}
	announce(stdout, c, listener, admin, service.Location())

	<-ctx.Done()
	c.log.Info("shutting down", "drain", c.drain)
	front.Drain()
	time.Sleep(c.drain)
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	for _, server := range servers {
		group.Go(func() error {
			if server.Shutdown(deadline) != nil {
				return server.Close()
			}
			return nil
		})
	}
	front.Shutdown(deadline)
	return group.Wait()
}

func newHTTPServer(handler http.Handler, c config) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      answerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         newDoorman(c.hub).watch,
		ErrorLog:          slog.NewLogLogger(c.log.Handler(), slog.LevelWarn),
	}
}

func adminRoutes() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", metrics.Handler())
	// Not pprof's cmdline: it would show the password in --redis.
	routes.HandleFunc("GET /debug/pprof/", pprof.Index)
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return routes
}
