package load

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/proto"
)

const holding = "Connected. Press Enter to begin."

// Command returns the client's load command. Given no URL, it loads the server
// that fallback names once the command line has been read.
func Command(fallback *string) *cobra.Command {
	var (
		p            plan
		size         string
		hold, asJSON bool
	)
	command := &cobra.Command{
		Use:   "load [URL...]",
		Short: "Measure what your own servers can carry",
		Long: `Connect many players and spectators, play game after game, and report throughput,
latencies and errors. Given the URLs of several nodes, it seats opponents on different ones.

Start the servers with --rate-limits=false, and on a store of their own: the rooms stay
until they expire. The exit status is 1 if there were errors.`,
		Args: func(_ *cobra.Command, urls []string) (err error) {
			if len(urls) == 0 {
				urls = []string{*fallback}
			}
			p.servers = make([]string, len(urls))
			for i, url := range urls {
				if p.servers[i], err = address.Server(url); err != nil {
					return err
				}
			}
			if p.size, err = game.ParseSize(size); err != nil {
				return err
			}
			p.botLevel = strings.ToLower(strings.TrimSpace(p.botLevel))
			return p.validate()
		},
		RunE: func(command *cobra.Command, _ []string) error {
			fmt.Fprintf(command.ErrOrStderr(), "Making %d connections, then playing for %v.\n", p.connections(), p.duration)
			if hold {
				p.hold = func(ctx context.Context) {
					fmt.Fprintln(command.ErrOrStderr(), holding)
					awaitLine(ctx, command.InOrStdin())
				}
			}
			result, err := newRun(p).execute(command.Context())
			if err != nil {
				return err
			}
			if asJSON {
				err = json.NewEncoder(command.OutOrStdout()).Encode(result)
			} else {
				_, err = fmt.Fprint(command.OutOrStdout(), result)
			}
			if err == nil && len(result.Errors) > 0 {
				err = errors.New("the run had errors")
			}
			return err
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.IntVar(&p.rooms, "rooms", 100, "`N` rooms of two players")
	flags.IntVar(&p.spectators, "spectators", 0, "`N` spectators in each room")
	flags.StringVar(&size, "size", "5x5", "the boards' size in boxes, as `COLSxROWS`")
	flags.DurationVar(&p.pace, "pace", time.Second, "the mean pause between a room's moves; 0s for full speed")
	flags.DurationVar(&p.duration, "duration", 30*time.Second, "how long to play, once everyone is connected")
	flags.IntVar(&p.botRooms, "bot-rooms", 0, "`N` further rooms, where two bots play game after game")
	flags.StringVar(&p.botLevel, "bot-level", proto.Master, "those bots' `LEVEL`: 1 to 12, easy, classic, strong or master")
	flags.BoolVar(&p.reconnect, "reconnect", false, "cut every connection at once, half-way through, and time their return")
	flags.BoolVar(&hold, "hold", false, "once connected, wait for a line of input, so that several commands can begin together")
	flags.BoolVar(&asJSON, "json", false, "report as one line of JSON")
	return command
}

// awaitLine returns after a line of input, or its end, or when ctx ends.
func awaitLine(ctx context.Context, input io.Reader) {
	ctx, done := context.WithCancel(ctx)
	go func() { // a read of standard input cannot be interrupted, so this may last until the process ends
		defer done()
		bufio.NewScanner(input).Scan()
	}()
	<-ctx.Done()
}
