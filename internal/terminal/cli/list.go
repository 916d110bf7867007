package cli

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/table"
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
	asJSON := command.Flags().Bool("json", false, "print JSON")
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
		return printGames(all.Rooms, "no public rooms: make one with '"+a.program+" new --public'")
	}
	return command
}

func (a *app) gamesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "games",
		Short:   "List your unfinished and recent games",
		Example: a.examples("games", "games --json"),
		Args:    noArguments,
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = func(command *cobra.Command, _ []string) error {
		service, err := a.service(a.server)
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
		return printGames(mine.Games, "no games yet: start one with '"+a.program+" play'")
	}
	return command
}

func printGames(games []proto.Summary, ifNone string) error {
	if len(games) == 0 {
		_, err := fmt.Println(ifNone)
		return err
	}
	// Names go last, where their width cannot upset the columns.
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, "CODE\tGAME\tBOARD\tSTATUS\tPLAYERS")
	for _, g := range games {
		rules := table.Rules(game.Size{Cols: g.Cols, Rows: g.Rows}, g.Opening, g.Clock)
		_, _ = fmt.Fprintf(columns, "%s\t%d\t%s\t%s\t%s\n", proto.CleanName(g.Code), g.Game, rules, table.Standing(g), table.Players(g))
	}
	return columns.Flush()
}
