package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/proto"
)

// botRun is one run of the bot command.
type botRun struct {
	command []string
	grace   time.Duration
	budget  time.Duration
	stay    bool
	records string // a folder, or ""

	linger   time.Duration // see [engine.Seat]
	restarts bool
}

func (a *app) botCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bot CODE_OR_LINK|--wait [flags] -- COMMAND...",
		Short: "Seat your own engine in a room or a tournament, or have it wait for challenges",
		Long: "Seat a program that speaks the engine protocol in a room, and exit when the game ends.\n" +
			"Given a tournament's code or link, it plays every game of the tournament.\n" +
			"With --wait it stays online, under an account that register --program made, and accepts challenges.\n" +
			"Run again under the same name, it returns to its seat.",
		Example: a.examples(
			"bot K7QM2X4P -- python3 bot.py",
			"bot https://example.com/r/K7QM2X4P --name Deep --stay -- ./deep --depth 9",
			"bot --wait --seek --sizes 4x4-7x7 --records games -- python3 bot.py",
		),
	}
	b, wait, flags := &botRun{}, &waitFlags{}, command.Flags()
	flags.SortFlags = false
	command.Args = func(command *cobra.Command, args []string) error {
		if dash := command.ArgsLenAtDash(); dash < 0 || dash == len(args) || wait.on != (dash == 0) {
			return errors.New("bot needs the code or link of a room or a tournament, or else --wait; then --, then the engine's command")
		}
		return wait.checkUnused(command)
	}
	name := flags.String("name", "", "the `NAME` on its seat, or its account's handle (default: from the command)")
	flags.BoolVar(&b.stay, "stay", false, "stay in the room for rematches and new visitors, until interrupted")
	ms := msFlag(command, 1000, "it may think for `N` milliseconds over each edge, or less if its clock is short")
	graceFlag(command, &b.grace)
	flags.StringVar(&b.records, "records", "", "save each game in this `DIR`")
	wait.bind(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, dash := command.Context(), command.ArgsLenAtDash()
		b.command, b.budget = args[dash:], time.Duration(*ms)*time.Millisecond
		if err := b.prepare(); err != nil {
			return err
		}
		if wait.on {
			return a.wait(ctx, b, wait, handleIn(*name))
		}
		where, err := a.parseCode(args[:dash])
		if err != nil {
			return err
		}
		given, leave, err := a.enterProgram(where, proto.CleanName(*name), b.command)
		if err != nil {
			return err
		}
		defer leave()
		service, err := a.programService(where.Server, given)
		if err != nil {
			return err
		}
		if service.IsTournament(ctx, where) {
			return b.playTournament(ctx, service, where.Code)
		}
		if err := b.playRoom(ctx, service, where.Code); !b.stay || ctx.Err() == nil {
			return err
		}
		return nil
	}
	return command
}

// prepare finds the faults that would otherwise show only in a game.
func (b *botRun) prepare() error {
	if err := b.newProgram().Find(); err != nil {
		return usageError{err}
	}
	if b.records == "" {
		return nil
	}
	if err := os.MkdirAll(b.records, 0o750); err != nil {
		return fmt.Errorf("cannot save records: %w", err)
	}
	return nil
}

func (b *botRun) playRoom(ctx context.Context, service *online.Service, code string) error {
	g, err := service.Enter(ctx, code, true)
	if err != nil {
		return err
	}
	defer g.Close()
	program := b.newProgram()
	defer program.Close()
	return b.play(ctx, program, g)
}

func (b *botRun) newProgram() *engine.Program {
	return &engine.Program{Command: b.command, Grace: b.grace}
}

func (b *botRun) play(ctx context.Context, program *engine.Program, g live.Game) error {
	seat := engine.Seat{Program: program, Game: g, Budget: b.budget, Stay: b.stay, Linger: b.linger, Restarts: b.restarts, Ended: b.report, Progress: os.Stderr}
	return seat.Play(ctx)
}

// forgive reports a forfeit and lets the run go on, unless the engine cannot start at all.
func forgive(err error) error {
	if forfeit, ok := errors.AsType[*engine.Forfeit](err); !ok || forfeit.NeverStarted {
		return err
	}
	fmt.Fprintln(os.Stderr, printable(err.Error()))
	return nil
}

// report prints a finished game's result, and saves its record.
func (b *botRun) report(s *live.State) error {
	if _, err := fmt.Printf("game %d: %s; %s\n", s.Room.Game, describe.Scores(s), describe.Verdict(&s.Room)); err != nil || b.records == "" {
		return err
	}
	name := fmt.Sprintf("%s-%d%s", url.PathEscape(s.Room.Code), s.Room.Game, record.Extension)
	_, err := save.Room(save.Unused(filepath.Join(b.records, name)), &s.Room)
	return err
}

// playTournament plays every pairing. An engine that cannot start is withdrawn, so that nobody else waits for it.
func (b *botRun) playTournament(ctx context.Context, service *online.Service, code string) error {
	b.stay, b.restarts = false, true
	program := b.newProgram()
	defer program.Close()
	tell := func(news string) { fmt.Fprintln(os.Stderr, news) }
	place, err := service.PlayTournament(ctx, code, tell, func(g live.Game) error { return forgive(b.play(ctx, program, g)) })
	if _, broken := errors.AsType[*engine.Forfeit](err); broken {
		_, stillIn := service.Withdraw(ctx, code)
		return errors.Join(err, stillIn)
	}
	if err == nil {
		_, err = fmt.Println(describe.FinalPlace(place))
	}
	return err
}

// enterProgram returns the name that an engine plays under at a place: the one asked for, or else its script's.
func (a *app) enterProgram(where address.Room, name string, command []string) (given string, leave func(), err error) {
	me, err := profile.Open(a.configDir)
	if err != nil {
		return "", nil, err
	}
	script := ""
	if name == "" {
		script = scriptOf(command)
		name = proto.CleanName(filepath.Base(script))
	}
	if given, leave, err = me.Enter(where.Link(), name, script); err == nil && given != name {
		fmt.Fprintf(os.Stderr, "another %s plays there, so this one is %s\n", name, given)
	}
	return given, leave, err
}

// scriptOf returns the whole path of an engine's script, if its command seems to have one, and else its program.
func scriptOf(command []string) string {
	isFile := func(word string) bool {
		info, err := os.Stat(word)
		return err == nil && !info.IsDir()
	}
	word := command[slices.IndexFunc(command[1:], isFile)+1]
	if path, err := filepath.Abs(word); err == nil && isFile(word) {
		return path
	}
	return word
}
