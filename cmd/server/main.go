// Command server serves Dots and Boxes to browsers, terminals and bots. See --help.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/doublecross/doublecross/internal/server"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(server.Main(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
