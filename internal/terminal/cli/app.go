package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/identity"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/plain"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/screen"
	"github.com/doublecross/doublecross/proto"
)

// app is what the commands share.
type app struct {
	program string // the name that it was run by

	server    string
	configDir string
	plain     bool
	me        identity.Identity
}

// parseCode reads a code or a link from the command line. A link's server is then the one in use.
func (a *app) parseCode(args []string) (address.Room, error) {
	where, err := address.Parse(strings.Join(args, " "), a.server)
	if err != nil {
		return where, usageError{err}
	}
	a.server = where.Server
	return where, nil
}

// fullScreen reports whether to take over the terminal, as opposed to going line by line.
func (a *app) fullScreen() bool {
	return !a.plain && isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

func (a *app) console() *plain.Console {
	console := plain.NewConsole(os.Stdin, isTerminal(os.Stdin), os.Stdout, os.Stderr)
	console.Ladder, console.Service, console.Server = a.ladder(), a.service, a.server
	return console
}

func (a *app) ladder() *practice.Ladder { return &practice.Ladder{Open: a.me.Open} }

// unlessQuit turns leaving by /quit into success.
func unlessQuit(err error) error {
	if errors.Is(err, plain.ErrQuit) {
		return nil
	}
	return err
}

// show plays or watches a game that was just opened, and closes it.
func (a *app) show(ctx context.Context, g live.Game) error {
	if !a.fullScreen() {
		defer g.Close()
		return unlessQuit(a.console().Play(ctx, g))
	}
	// The full screen leaves no trace, so what may be wanted afterwards is printed.
	last, err := screen.Play(ctx, a.screenOptions(), g)
	switch {
	case err != nil:
	case last.Room.Status == proto.Finished:
		fmt.Printf("scores: %s\n%s\n", describe.Scores(&last), describe.Verdict(&last.Room))
	case last.Kept:
		fmt.Println("to go on with this game:", a.commandLine("local", "--resume"))
	case last.Kind == live.InRoom && len(last.Mine) > 0 && (!last.Room.Quick || last.Room.Status == proto.Playing):
		if warning := describe.LeavingWarning(last.IfAway()); warning != "" {
			fmt.Println(warning)
		}
		link := address.Room{Server: last.Server, Code: last.Room.Code}.Link()
		// The name is given, since another terminal may have changed the one that is kept.
		fmt.Println("to return to your seat:", a.commandLine("join", link, "--name", last.Name))
	}
	return err
}

// commandLine returns a command for this player to type later.
func (a *app) commandLine(args ...string) string {
	if a.configDir != "" {
		args = append(args, "--config", a.configDir)
	}
	words := []string{a.program}
	for _, arg := range args {
		words = append(words, shellWord(arg))
	}
	return strings.Join(words, " ")
}

var bareWord = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

// shellWord quotes text, unless a shell would take it as it is.
func shellWord(text string) string {
	if bareWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func (a *app) screenOptions() screen.Options { return screen.Options{Server: a.server, Me: &a.me} }

// visit opens a game at a server, and plays or watches it.
func (a *app) visit(ctx context.Context, server string, open func(*online.Service) (live.Game, error)) error {
	service, err := a.service(server)
	if err != nil {
		return err
	}
	g, err := open(service)
	if err != nil {
		return err
	}
	return a.show(ctx, g)
}

// withService returns a command that acts as this player at the server.
func (a *app) withService(use, help string, args cobra.PositionalArgs, run func(context.Context, *online.Service, []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: help, Args: args, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			service, err := a.service(a.server)
			if err != nil {
				return err
			}
			return run(command.Context(), service, args)
		},
	}
}

// shortID is enough of an id to tell a player's challenges or sessions apart. It never starts with a dash, as a flag does.
func shortID(id string) string {
	return fmt.Sprintf("%.8s", strings.TrimLeft(proto.CleanName(id), "-"))
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }

func jsonFlag(command *cobra.Command) *bool { return command.Flags().Bool("json", false, "print JSON") }

// printColumns prints rows whose cells are parted by tabs. Names go last, where their width cannot upset the columns.
func printColumns(rows []string) error {
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, strings.Join(rows, "\n"))
	return columns.Flush()
}
