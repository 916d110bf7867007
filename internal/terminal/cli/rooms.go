package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/screen"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// maxCodeWords is how many arguments a code may come in, since people type spaces in it.
const maxCodeWords = 8

func (a *app) menu(command *cobra.Command, _ []string) error {
	if !a.fullScreen() {
		return usageError{errors.New("name a command, such as play, new, join or local; the menu needs a full-screen terminal")}
	}
	return screen.Menu(command.Context(), a.screenOptions())
}

func (a *app) playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "play",
		Short:   "Play now, against whoever else is looking, or else a bot",
		Example: a.examples("play", "play --size 3x3 --seats 3 --clock 3m+2s", "play --rated"),
		Args:    noArguments,
	}
	a.nameFlag(command)
	seats := setting.Seats
	seats.Help = "the `NUMBER` of players, 2 to 8"
	seats.Show = func(s proto.Settings) string { return strconv.Itoa(len(s.Seats)) }
	settings := settingFlags(command, setting.Size, seats, setting.Clock, setting.Rated)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if slices.ContainsFunc(settings.Seats, func(seat string) bool { return seat != proto.Open }) {
			return usageError{errors.New("play takes a number of seats: to choose your bots, use new")}
		}
		ctx := command.Context()
		return a.begin(ctx, func(s *online.Service) (live.Game, error) { return s.Play(ctx, *settings) })
	}
	return command
}

func (a *app) newCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "new",
		Short: "Make a room, take a seat, and print its code and link",
		Example: a.examples(
			"new --name Susan                   # then send a friend the link",
			"new --seats open,master            # against the strongest bot",
			"new --size 9x7 --seats 4 --clock 5m+3s --opening quick --public",
			"new --seats 3 --watch              # host without playing",
		),
		Args: noArguments,
	}
	a.nameFlag(command)
	settings := settingFlags(command, setting.All()...)
	watch := command.Flags().Bool("watch", false, "host without taking a seat")
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		return a.begin(ctx, func(s *online.Service) (live.Game, error) { return s.New(ctx, *settings, *watch) })
	}
	return command
}

func (a *app) joinCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "join CODE_OR_LINK",
		Short: "Take a seat in a room, or return to yours",
		Long: "Return to your seat of that name, or else take another, so that two terminals on one\n" +
			"machine can play each other. If the room is full, watch.",
		Example:           a.examples("join K7QM2X4P --name Owen", "join https://example.com/r/K7QM2X4P"),
		Args:              takes(1, maxCodeWords, "a room's code or link"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, args []string) error { return a.enter(command, args, true) },
	}
	a.nameFlag(command)
	return command
}

func (a *app) watchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "watch [CODE_OR_LINK]",
		Short:             "Watch a room, or with none the most watched game, and then the next",
		Example:           a.examples("watch K7QM2X4P", "watch             # TV"),
		Args:              takes(0, maxCodeWords, "a room's code or link"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			server := a.server
			if len(args) > 0 {
				base, isTV := strings.CutSuffix(strings.TrimRight(args[0], "/"), "/tv")
				if !isTV {
					return a.enter(command, args, false)
				}
				var err error
				if server, err = address.Server(base); err != nil {
					return usageError{err}
				}
			}
			ctx := command.Context()
			return a.visit(ctx, server, func(s *online.Service) (live.Game, error) { return s.TV(ctx) })
		},
	}
	a.nameFlag(command)
	return command
}

func (a *app) enter(command *cobra.Command, args []string, play bool) error {
	room, err := a.parseCode(args)
	if err != nil {
		return err
	}
	ctx := command.Context()
	service, err := a.service(room.Server)
	if err != nil {
		return err
	}
	if service.IsTournament(ctx, room) {
		return a.attendTournament(ctx, service, room.Code, play)
	}
	if play && service.IsGroup(ctx, room) {
		return a.joinGroup(ctx, service, room.Code)
	}
	if play {
		if err := a.askBeforeLeaving(ctx, service, room.Code); err != nil {
			return err
		}
	}
	g, err := service.Enter(ctx, room.Code, play)
	if err != nil {
		return err
	}
	return a.show(ctx, g)
}
