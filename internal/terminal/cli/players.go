package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) profileCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "profile [HANDLE]",
		Short:             "Show a player's rating, results and latest games; by default your own",
		Example:           a.examples("profile", "profile susan --kind rated --games 100 --json"),
		Args:              takes(0, 1, "a handle"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON, flags := jsonFlag(command), command.Flags()
	var filter proto.GameFilter
	limit := new(10)
	flags.Var(bounded{limit, maxListed}, "games", "list at most `N` games")
	flags.StringVar(&filter.Kind, "kind", "", "only games of this `KIND`: rated or casual")
	flags.StringVar(&filter.Result, "result", "", "only games with this `RESULT`: win, draw or loss")
	flags.StringVar(&filter.Opponent, "opponent", "", "only games against this `HANDLE`, or bot:LEVEL")
	flags.StringVar(&filter.Size, "size", "", "only games on a board of `COLSxROWS`")
	command.RunE = func(command *cobra.Command, args []string) error {
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		handle := cmp.Or(handleIn(strings.Join(args, "")), service.Handle)
		if handle == "" {
			return errors.New("you are playing as a guest: name a handle, or use the login or register command")
		}
		shown, err := service.PlayerPage(command.Context(), handle, filter, *limit)
		if err != nil {
			return service.Explain(err)
		}
		if *asJSON {
			return printJSON(shown)
		}
		fmt.Printf("%s\n\n", strings.Join(describe.Profile(shown.Profile), "\n"))
		return printGames(shown.Games, shown.Player, "no games")
	}
	return command
}

func (a *app) leaderboardCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "leaderboard",
		Short:   "List the best active players, and the best programs",
		Example: a.examples("leaderboard", "leaderboard --kind slow --json"),
		Args:    noArguments,
	}
	kind := command.Flags().String("kind", string(proto.RatingLive), "rank the players by this `RATING`: live, slow or bots")
	asJSON := jsonFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		board, err := service.LeaderboardOf(command.Context(), proto.RatingKind(strings.ToLower(*kind)))
		if err != nil {
			return service.Explain(err)
		}
		if *asJSON {
			return printJSON(board)
		}
		_, err = fmt.Printf("%s\n\n%s\n", strings.Join(describe.Leaders("PLAYER", board.Players), "\n"), strings.Join(describe.Leaders("PROGRAM", board.Programs), "\n"))
		return err
	}
	return command
}
