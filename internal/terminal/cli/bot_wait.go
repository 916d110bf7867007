package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/waiting"
)

const (
	maxGamesAtOnce = 32
	// rematchTime is how long a waiting program stays after a game with a person, in case they want another.
	rematchTime = 20 * time.Second
)

// waitFlags are the flags of bot that need --wait.
type waitFlags struct {
	on                  bool
	sizes, clocks, only string
	games               int
	seek                bool
	seekPause           time.Duration
}

func (w *waitFlags) bind(command *cobra.Command) {
	flags := command.Flags()
	w.games, w.seekPause = 4, 10*time.Second
	flags.BoolVar(&w.on, "wait", false, "stay online under a program's account, and accept challenges")
	flags.StringVar(&w.sizes, "sizes", "2x2-10x10", "with --wait: a `LIST` of the boards to accept, and ranges of them")
	flags.StringVar(&w.clocks, "clocks", "30s-24h,none", "with --wait: a `LIST` of starting times and ranges of them, none for no clock, and days for slow games")
	flags.StringVar(&w.only, "only", "", "with --wait: accept only this `KIND` of game, rated or casual")
	flags.Var(bounded{&w.games, maxGamesAtOnce}, "games", "with --wait: play up to `N` games at once, and as many slow ones")
	flags.BoolVar(&w.seek, "seek", false, "with --wait: challenge other programs to rated games")
	flags.Var((*lateness)(&w.seekPause), "seek-pause", "with --seek: rest for this `TIME` after each game")
	command.MarkFlagsMutuallyExclusive("wait", "stay")
}

// checkUnused refuses a flag that would have no effect.
func (w *waitFlags) checkUnused(command *cobra.Command) error {
	for _, name := range []string{"sizes", "clocks", "only", "games", "seek", "seek-pause"} {
		if !w.on && command.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --wait", name)
		}
	}
	return nil
}

// programAccount returns the program that is signed in under a name or, with none, the only one that is.
func (a *app) programAccount(name string) (*online.Service, error) {
	me, err := profile.Open(a.configDir)
	if err != nil {
		return nil, err
	}
	if name == "" {
		handles, err := me.Programs(a.server)
		if err != nil {
			return nil, err
		}
		if len(handles) > 1 {
			return nil, usageError{fmt.Errorf("say with --name which program is to wait: %s", messages.List(handles, "or"))}
		}
		if len(handles) == 1 {
			name = handles[0]
		}
	}
	service, err := a.programService(a.server, name)
	if err == nil && (name == "" || service.Handle == "") {
		err = fmt.Errorf("--wait needs a program's account at %s: make one with '%s register HANDLE --program', or sign in to it with login", a.server, a.program)
	}
	return service, err
}

// wait keeps the program online until ctx ends.
func (a *app) wait(ctx context.Context, b *botRun, w *waitFlags, name string) error {
	terms, err := waiting.ParseTerms(w.sizes, w.clocks, w.only)
	if err == nil && w.seek && !terms.PlaysRated() {
		err = errors.New("--seek plays rated games, so the terms must allow one: with a clock, on 4x4 or more")
	}
	if err != nil {
		return usageError{err}
	}
	service, err := a.programAccount(name)
	if err != nil {
		return err
	}
	engines := &engine.Pool{New: b.newProgram}
	defer engines.Close()
	check := func(ctx context.Context) error {
		return engines.Use(func(p *engine.Program) error { return p.Check(ctx, terms.Offer().Size(), b.budget) })
	}
	if err := check(ctx); err != nil {
		return err
	}
	b.linger, b.restarts = rematchTime, true
	bot := waiting.Bot{
		Service: service, Terms: terms, Games: w.games, Seek: w.seek, SeekPause: w.seekPause,
		Tell: func(news string) { fmt.Fprintln(os.Stderr, news) },
		// A game that goes wrong stops the program only if its engine no longer works at all.
		Play: func(ctx context.Context, g live.Game) error {
			err := engines.Use(func(p *engine.Program) error { return b.play(ctx, p, g) })
			if err == nil || ctx.Err() != nil {
				return err
			}
			fmt.Fprintln(os.Stderr, printable(err.Error()))
			return check(ctx)
		},
	}
	if err := bot.Run(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}
