package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

const maxListed = 100_000

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the public rooms, newest first",
		Example: a.examples("list", "list --json --limit 500"),
		Args:    noArguments,
	}
	asJSON := jsonFlag(command)
	limit := new(proto.MaxPageSize)
	command.Flags().Var(bounded{limit, maxListed}, "limit", "list at most `N` rooms")
	command.RunE = func(command *cobra.Command, _ []string) error {
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		all := proto.RoomList{Rooms: []proto.Summary{}}
		for range *limit { // bounds the pages too, whatever the server answers
			page, err := service.List(command.Context(), min(*limit-len(all.Rooms), proto.MaxPageSize), all.Next)
			if err != nil {
				return service.Explain(err)
			}
			if all.Rooms, all.Next = append(all.Rooms, page.Rooms...), page.Next; all.Next == "" || len(all.Rooms) >= *limit {
				break
			}
		}
		if *asJSON {
			return printJSON(all)
		}
		if all.Next != "" {
			defer fmt.Fprintln(os.Stderr, "there may be more: raise --limit")
		}
		return printGames(all.Rooms, "", "no public rooms: make one with '"+a.program+" new --public'")
	}
	return command
}

func (a *app) gamesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "games",
		Short:   "List your unfinished and recent games, with those where it is your turn first",
		Example: a.examples("games", "games --json", "games --bot bot.py"),
		Args:    noArguments,
	}
	asJSON := jsonFlag(command)
	program := command.Flags().String("bot", "", "list the games of your bot of this `NAME` instead")
	command.RunE = func(command *cobra.Command, _ []string) error {
		service, err := a.service(a.server)
		ifNone := "no games yet: start one with '" + a.program + " play'"
		if name := proto.CleanName(*program); name != "" {
			service, err = a.programService(a.server, name)
			ifNone = "no games yet by " + name + ": a bot's name is the one on its seat, in the same letter case"
		}
		if err != nil {
			return err
		}
		mine, err := service.MyGames(command.Context())
		if err != nil {
			return service.Explain(err)
		}
		if *asJSON {
			return printJSON(mine)
		}
		return printGames(online.TurnsFirst(mine.Games), mine.Player, ifNone)
	}
	return command
}

func (a *app) nextCommand() *cobra.Command {
	return a.withService("next", "Open the most pressing game in which it is your turn", noArguments, func(ctx context.Context, s *online.Service, _ []string) error {
		mine, err := s.MyGames(ctx)
		if err != nil {
			return s.Explain(err)
		}
		games := online.TurnsFirst(mine.Games)
		if len(games) == 0 || !games[0].YourTurn {
			_, err := fmt.Println("it is not your turn in any game")
			return err
		}
		return a.visit(ctx, s.Server, func(s *online.Service) (live.Game, error) { return s.Revisit(ctx, games[0].Code, games[0].Game) })
	})
}

// printGames lists games from a player's side.
func printGames(games []proto.Summary, player, ifNone string) error {
	if len(games) == 0 {
		_, err := fmt.Println(ifNone)
		return err
	}
	rows := []string{"CODE\tGAME\tDATE\tBOARD\tSTATUS\tPLAYERS"}
	for _, g := range games {
		listed := describe.Summary(g, player)
		rows = append(rows, strings.Join([]string{proto.CleanName(g.Code), strconv.Itoa(g.Game), cmp.Or(listed.Date, "-"), listed.Rules, listed.Standing, listed.Players}, "\t"))
	}
	return printColumns(rows)
}
