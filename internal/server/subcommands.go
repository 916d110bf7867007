package server

import (
	"context"
	"io"
)

// subcommand is a job that the server's program does in place of serving. It takes the server's flags
// and environment, so that it finds the same stores.
type subcommand struct {
	name  string
	usage string // its lines in --help
	// run is given the words after the name. A usageError makes the exit status 2, and any other error 1.
	run func(ctx context.Context, c config, args []string, stdout io.Writer) error
}

var subcommands = []subcommand{
	{"backup", "  server backup FILE                   copy the data folder's stores, even while they are in use\n", runBackup},
	{"restore", "  server restore FILE                  unpack a backup into an empty data folder\n", runRestore},
	{"admin", adminUsage(), runAdmin},
}
