package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/screen"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) tournamentCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "tournament",
		Short: "Organise, play in or watch a tournament",
		Example: a.examples(
			`tournament new --name "Club night" --rounds 4 --size 4x4 --clock 3m+2s`,
			"tournament join K7QM2X4P --name Susan",
			"tournament start K7QM2X4P",
		),
		Args: cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("tournament needs one of its commands, such as new, join, watch, list or start")}
		},
	}
	attend := func(play bool) tournamentRun {
		return func(ctx context.Context, s *online.Service, code string) error {
			return a.attendTournament(ctx, s, code, play)
		}
	}
	join := a.byTournamentCode("join", "Enter a tournament, or return to it, and play its games", attend(true))
	a.nameFlag(join)
	var asJSON *bool
	watch := a.byTournamentCode("watch", "Follow the standings; on the full screen, its organiser can also run it", func(ctx context.Context, s *online.Service, code string) error {
		if *asJSON {
			return s.WatchTournament(ctx, code, func(t proto.Tournament) { _ = printJSON(t) }) // a closed pipe ends the process
		}
		return a.attendTournament(ctx, s, code, false)
	})
	asJSON = watch.Flags().Bool("json", false, "print the tournament as a line of JSON each time it changes")
	command.AddCommand(a.newTournamentCommand(), join, watch, a.listTournamentsCommand(),
		a.byTournamentCode("withdraw", "Be paired no more, until you join again", withdraw),
		a.tournamentFileCommand("results", "Download the standings as CSV", "results.csv"),
		a.tournamentFileCommand("records", "Download every game's record, in a ZIP file", "records.zip"))
	command.AddCommand(a.organiserCommands()...)
	return command
}

type tournamentRun func(ctx context.Context, s *online.Service, code string) error

// byTournamentCode returns a command whose argument is a tournament.
func (a *app) byTournamentCode(name, help string, run tournamentRun) *cobra.Command {
	return &cobra.Command{
		Use: name + " CODE_OR_LINK", Short: help,
		Args: takes(1, maxCodeWords, "a tournament's code or link"), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			where, err := a.parseCode(args)
			if err != nil {
				return err
			}
			service, err := a.service(where.Server)
			if err != nil {
				return err
			}
			return run(command.Context(), service, where.Code)
		},
	}
}

func withdraw(ctx context.Context, s *online.Service, code string) error {
	if _, err := s.Withdraw(ctx, code); err != nil {
		return s.Explain(err)
	}
	_, err := fmt.Println("you have withdrawn: join again to return")
	return err
}

// attendTournament plays in a tournament, or watches it, until it ends.
func (a *app) attendTournament(ctx context.Context, s *online.Service, code string, play bool) error {
	if play {
		if err := a.askBeforeLeaving(ctx, s, code); err != nil {
			return err
		}
	}
	switch {
	case a.fullScreen():
		return screen.Tournament(ctx, a.screenOptions(), s, code, play)
	case play:
		return unlessQuit(a.console().PlayTournament(ctx, s, code))
	}
	return a.console().WatchTournament(ctx, s, code)
}

func (a *app) listTournamentsCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List your tournaments, and the public ones", Args: noArguments}
	asJSON := jsonFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		list, err := service.Tournaments(command.Context())
		if err != nil {
			return service.Explain(err)
		}
		if *asJSON {
			return printJSON(list)
		}
		rows := tournamentRows(online.Listed(list))
		if len(rows) == 1 {
			rows = []string{"no tournaments: make one with '" + a.program + " tournament new'"}
		}
		return printColumns(rows)
	}
	return command
}

func tournamentRows(list []proto.TournamentSummary) []string {
	rows := []string{"CODE\tFORMAT\tGAMES\tPLAYERS\tSTATUS\tNAME"}
	for _, t := range list {
		rows = append(rows, strings.Join([]string{
			proto.CleanName(t.Code), describe.Format(t.TournamentSettings), describe.ShortRules(t.Game.Options, t.Game.Rated),
			strconv.Itoa(t.Entrants), describe.Stage(t, time.Now()), proto.CleanText(t.Name),
		}, "\t"))
	}
	return rows
}
