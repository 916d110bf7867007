// Package server is the server's command: its flags, the wiring of its parts, and its orderly end.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const shutdownTimeout = 3 * time.Second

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
		fmt.Fprintln(stdout, "doublecross-server", proto.BuildVersion())
		return 0
	}
	c, err := f.resolve(stderr)
	if err != nil {
		return fail(2, err)
	}
	if f.subcommand != nil {
		err = f.subcommand.run(ctx, c, f.Args()[1:], stdout)
	} else {
		err = serve(ctx, c, stdout)
	}
	if _, wrong := errors.AsType[usageError](err); wrong || errors.Is(err, rooms.ErrVolatile) {
		return fail(2, err)
	}
	if err != nil {
		return fail(1, err)
	}
	return 0
}

func serve(ctx context.Context, c config, stdout io.Writer) (err error) {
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
	var plain net.Listener
	if c.domain.name != "" {
		if plain, err = listen(ctx, "--http-addr", c.domain.httpAddr); err != nil {
			return err
		}
		defer plain.Close()
	}
	parts, err := build(ctx, c, true)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, parts.close()) }()
	if err := parts.start(ctx, c); err != nil {
		return err
	}

	front := hub.New(parts.Services, c.hub)
	group, ctx := errgroup.WithContext(ctx)
	servers := map[net.Listener]*http.Server{}
	if plain == nil {
		servers[yieldingListener{listener}] = newHTTPServer(front, c)
	} else {
		certificates := newCertificates(c)
		servers[certificates.secure(yieldingListener{listener})] = newHTTPServer(withStrictTransport(front), c)
		servers[plain] = newHTTPServer(certificates.redirect(), c)
		group.Go(func() error { certificates.fetch(ctx, listener.Addr()); return nil })
	}
	if admin != nil {
		servers[admin] = newHTTPServer(adminRoutes(), c)
	}
	for l, server := range servers {
		group.Go(func() error {
			if err := server.Serve(l); ctx.Err() == nil {
				return fmt.Errorf("serving on %s: %w", l.Addr(), err)
			}
			return nil
		})
	}
	group.Go(func() error { tuneCollector(ctx); return nil })
	announce(stdout, c, listener, admin, parts.Rooms.Location())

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
