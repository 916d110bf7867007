package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/gateway"
	"github.com/doublecross/doublecross/internal/terminal/profile"
)

const mostVisitors = 100_000

func (a *app) sshCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ssh",
		Short: "Serve this client to anyone who has ssh",
		Long: "Serve the full-screen client to anyone with ssh, as a gateway to one server. A visitor's key makes them\n" +
			"the same player each time. They can reach no file, command or port of this machine.\n" +
			"Name this machine in the server's --trusted-proxies, so that each visitor has limits of their own.",
		Example: a.examples("ssh --addr :2222 --server http://localhost:8080    # then: ssh -p 2222 HOST"),
		Args:    noArguments,
	}
	options, flags := gateway.Options{MaxVisitors: 500, Log: slog.New(slog.NewTextHandler(os.Stderr, nil))}, command.Flags()
	addr := flags.String("addr", "localhost:2222", "the `HOST:PORT` to listen on")
	flags.Var(bounded{&options.MaxVisitors, mostVisitors}, "max-visitors", "take `N` connections at once")
	flags.DurationVar(&options.Idle, "idle", 30*time.Minute, "close a connection on which nothing is pressed for this `TIME`")
	from := flags.String("loopback-from", "", "the server is on this machine, whatever its name: reach it at 127.0.0.1, from this `ADDRESS`")
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if options.From, _ = netip.ParseAddr(*from); *from != "" && (!options.From.Is4() || !options.From.IsLoopback()) {
			return usageError{errors.New("--loopback-from takes an address such as 127.0.0.22")}
		}
		if options.Idle <= 0 {
			return usageError{errors.New("--idle must be more than 0s")}
		}
		if _, _, err := net.SplitHostPort(*addr); err != nil {
			return usageError{errors.New("--addr takes a host and a port, such as :2222 or localhost:2222")}
		}
		folder, err := profile.Folder(a.configDir)
		if err != nil {
			return err
		}
		options.Server, options.Folder = a.server, filepath.Join(folder, "ssh")
		g, err := gateway.New(options)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(command.Context(), "tcp", *addr)
		if err != nil {
			return err
		}
		if os.Getenv("GOMEMLIMIT") == "" { // else the heap may grow to twice what is in use
			debug.SetMemoryLimit(int64(max(options.MaxVisitors, 100)) * gateway.BytesPerVisitor)
		}
		fmt.Printf("listening on %s for %s, with the host key %s\n", listener.Addr(), a.server, g.Fingerprint)
		g.Serve(command.Context(), listener)
		return nil
	}
	return command
}
