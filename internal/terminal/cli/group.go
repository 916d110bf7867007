package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) groupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "group",
		Short:   "List your classes and clubs, join a club, or see its tournaments",
		Example: a.examples("group join https://example.com/g/K7QM2X4P", "group show K7QM2X4P"),
		Args:    cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("group needs one of its commands: list, show, join or leave")}
		},
	}
	byCode := func(name, help string, run tournamentRun) *cobra.Command {
		one := a.byTournamentCode(name, help, run)
		one.Args = takes(1, maxCodeWords, "a group's code or link")
		return one
	}
	var asJSON *bool
	show := byCode("show", "Show who is online, the tournaments and the season", func(ctx context.Context, s *online.Service, code string) error {
		group, err := s.Group(ctx, code)
		switch {
		case err != nil:
			return s.Explain(err)
		case *asJSON:
			return printJSON(group)
		}
		return a.printGroup(group)
	})
	asJSON = jsonFlag(show)
	command.AddCommand(a.listGroupsCommand(), show,
		byCode("join", "Join a club, or ask to; it needs an account", a.joinGroup),
		byCode("leave", "Leave a club, and its tournaments", leaveGroup))
	return command
}

func (a *app) joinGroup(ctx context.Context, s *online.Service, code string) error {
	group, err := s.JoinGroup(ctx, code)
	if err != nil {
		return s.Explain(err)
	}
	return a.printGroup(group)
}

func leaveGroup(ctx context.Context, s *online.Service, code string) error {
	if err := s.LeaveGroup(ctx, code); err != nil {
		return s.Explain(err)
	}
	_, err := fmt.Println("you have left")
	return err
}

func (a *app) printGroup(group proto.Group) error {
	fmt.Println(strings.Join(describe.Group(group), "\n"))
	if season := describe.Season(group); len(season) > 0 {
		fmt.Println("\n" + strings.Join(season, "\n"))
	}
	if len(group.Tournaments) == 0 {
		return nil
	}
	fmt.Println()
	if err := printColumns(tournamentRows(group.Tournaments)); err != nil || group.Tournaments[0].Status == proto.Finished {
		return err
	}
	_, err := fmt.Println("to play:", a.commandLine("tournament", "join", a.server+"/t/"+proto.CleanName(group.Tournaments[0].Code)))
	return err
}

func (a *app) listGroupsCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List your classes and clubs", Args: noArguments}
	asJSON := jsonFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		groups, err := service.Groups(command.Context())
		switch {
		case err != nil:
			return service.Explain(err)
		case *asJSON:
			return printJSON(proto.GroupList{Groups: groups})
		case len(groups) == 0:
			return printColumns([]string{"no groups: join a club with '" + a.program + " group join'"})
		}
		rows := []string{"CODE\tKIND\tROLE\tNAME"}
		for _, g := range groups {
			rows = append(rows, fmt.Sprint(proto.CleanName(g.Code), "\t", proto.CleanName(string(g.Kind)), "\t", proto.CleanName(string(g.Role)), "\t", proto.CleanText(g.Name)))
		}
		return printColumns(rows)
	}
	return command
}
