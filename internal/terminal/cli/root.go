// Package cli is the client's command line: its commands, flags, help and exit statuses.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/tools/load"
	"github.com/doublecross/doublecross/proto"
)

// The exit statuses.
const (
	exitFine = iota
	exitFailure
	exitUsage
)

// usageError is a mistake in the command line.
type usageError struct{ error }

// Main runs a command line, which starts with the program's name, and returns the exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	a := &app{program: strings.TrimSuffix(filepath.Base(args[0]), ".exe")}
	a.me.Open = func() (*profile.Profile, error) { return profile.Open(a.configDir) }
	root, understood := a.rootCommand(), false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		// Cobra would check these later, when a failure no longer counts as wrong usage.
		if err := cmp.Or(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
			return err
		}
		understood = true
		return a.chooseServer(command)
	}
	root.SetArgs(rejoinLists(args[1:]))
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitFine
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", a.program, printable(err.Error()))
	if _, misused := errors.AsType[usageError](err); misused || !understood {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// printable cleans each line of a message, which may quote a server, a file or an engine.
func printable(message string) string {
	lines := strings.Split(strings.TrimSpace(message), "\n")
	for i, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		lines[i] = line[:indent] + proto.CleanText(line)
	}
	return strings.Join(lines, "\n")
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // started from Explorer, it opens the menu
	root := &cobra.Command{
		Use:   a.program,
		Short: "Play Dots and Boxes",
		Long:  "Play Dots and Boxes with people and bots. With no command, it opens a menu.",
		Example: a.examples(
			"play                            # a game within seconds",
			"new --size 5x5 --name Susan     # a room to invite a friend to",
			"join K7QM2X4P --name Owen",
			"local --players Susan,master    # no server needed",
		),
		Version:       proto.BuildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          a.menu,
	}
	cobra.AddTemplateFunc("switches", plainSwitches)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages |", ".FlagUsages | switches |"))

	flags := root.PersistentFlags()
	flags.StringVar(&a.server, "server", "", "the server's `URL`, which is kept for next time (default: DOUBLECROSS_SERVER, the last one, or "+defaultServer+")")
	flags.StringVar(&a.configDir, "config", "", "the `DIR` where your token and name are kept (default: your config folder)")
	flags.BoolVar(&a.plain, "plain", false, "play line by line, as when input or output is not a terminal")
	_ = root.MarkPersistentFlagDirname("config") // fails only for a flag that does not exist

	// Cobra would add these only once it has found the command, and until then take the next word for their value.
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()

	a.addCommands(root, load.Command(&a.server))
	requireShell(root)
	return root
}

// requireShell makes an unknown shell a mistake. Cobra would print its help, for that shell to run.
func requireShell(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(*cobra.Command, []string) error {
			return usageError{errors.New("completion needs a shell: bash, zsh, fish or powershell")}
		}
	}
}

// examples formats command lines for the help, under the name that the program was run by.
func (a *app) examples(lines ...string) string {
	prefix := "  " + a.program + " "
	return prefix + strings.Join(lines, "\n"+prefix)
}

// takes checks the number of arguments, and says what they are if it is wrong.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least {
			return fmt.Errorf("%s needs %s", command.Name(), what)
		}
		if len(args) > most {
			return fmt.Errorf("%s takes %s, so %q is one too many; quote whatever has spaces in it", command.Name(), what, args[most])
		}
		return nil
	}
}

var noArguments = takes(0, 0, "only flags")
