package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/local"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) localCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "local",
		Short:   "Play with no server: people and bots share this terminal",
		Example: a.examples("local --size 2x2 --players Susan,Owen", "local --players Susan,strong,master --opening quick --save game.dots", "local --resume"),
		Args:    noArguments,
	}
	list := command.Flags().String("players", "", "a `LIST` of 2 to 8 names or bot levels: "+setting.LevelHelp+" (default: you, and the level that suits you)")
	settings := settingFlags(command, setting.Size, setting.Opening)
	path := command.Flags().String("save", "", "save the game in this new `FILE`, and each rematch beside it")
	resume := command.Flags().Bool("resume", false, "go on with the latest game that was left unfinished")
	for _, fixed := range []string{"players", setting.Size.Name, setting.Opening.Name} {
		command.MarkFlagsMutuallyExclusive("resume", fixed)
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		if !command.Flags().Changed("players") {
			*list = "Player," + a.ladder().Level()
		}
		players, err := local.ParsePlayers(*list)
		if err != nil {
			return usageError{err}
		}
		setup := local.Setup{Size: settings.Size(), Opening: settings.Opening, Players: players, Shelf: a.me.Open}
		if isTerminal(os.Stdout) {
			setup.BotDelay = local.FollowableDelay
		}
		var unsaved error
		if *path != "" {
			if err := save.Check(*path); err != nil {
				return err
			}
			setup.Ended = func(room proto.Room) {
				_, err := save.Room(save.Unused(*path), &room)
				unsaved = errors.Join(unsaved, err)
			}
		}
		g, err := startLocal(command.Context(), setup, *resume)
		if err != nil {
			return err
		}
		err = a.show(command.Context(), g)
		return errors.Join(err, unsaved)
	}
	return command
}

func startLocal(ctx context.Context, setup local.Setup, resume bool) (live.Game, error) {
	if !resume {
		return setup.Start(ctx)
	}
	games := setup.Shelf.Games()
	if len(games) == 0 {
		return nil, errors.New("no local game was left unfinished")
	}
	return setup.Resume(ctx, games[0])
}
