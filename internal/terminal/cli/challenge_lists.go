package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func (a *app) listChallengesCommand() *cobra.Command {
	var asJSON, follow *bool
	command := a.withService("list", "List the challenges that are waiting, and the answers to yours", noArguments, func(ctx context.Context, s *online.Service, _ []string) error {
		list, err := s.Challenges(ctx)
		if err != nil {
			return s.Explain(err)
		}
		printer := challengePrinter{asJSON: *asJSON}
		if printer.print(list); !*follow {
			return nil
		}
		if err := s.Follow(ctx, client.Following{Challenges: printer.print}); ctx.Err() == nil {
			return s.Explain(err)
		}
		return nil
	})
	asJSON, follow = jsonFlag(command), command.Flags().Bool("follow", false, "go on to print each change, until interrupted")
	return command
}

// challengePrinter prints a player's challenges, and after that only what is new.
type challengePrinter struct {
	asJSON  bool
	printed []string
}

func (p *challengePrinter) print(list proto.Challenges) {
	lines := challengeLines(slices.Concat(list.In, list.Out))
	if len(lines) == 0 {
		lines = []string{"no challenge is waiting"}
	}
	for _, c := range list.Ended {
		if c.Outgoing {
			lines = append(lines, shortID(c.ID)+"  "+describe.Answer(c)+map[bool]string{true: ": room " + proto.CleanName(c.Room)}[c.Room != ""])
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(p.printed, line) })
	switch {
	case p.asJSON && !slices.Equal(lines, p.printed):
		_ = printJSON(list) // a closed pipe ends the process
	case !p.asJSON && len(fresh) > 0:
		fmt.Println(strings.Join(fresh, "\n"))
	}
	p.printed = lines
}

func printPreferences(p proto.ChallengePreferences) error {
	blocked := proto.CleanText(strings.Join(p.Blocked, ", "))
	_, err := fmt.Printf("who may challenge you: %s\nblocked: %s\n", describe.Challengers(p.From), cmp.Or(blocked, "nobody"))
	return err
}

func (a *app) blockCommand(name, help string, blocked bool) *cobra.Command {
	return a.withService(name+" HANDLE", help, takes(1, 1, "a handle"), func(ctx context.Context, s *online.Service, args []string) error {
		preferences, err := s.SetBlocked(ctx, handleIn(args[0]), blocked)
		if err != nil {
			return s.Explain(err)
		}
		return printPreferences(preferences)
	})
}

func (a *app) allowCommand() *cobra.Command {
	const help = "Choose who may challenge you; with no argument, show it"
	return a.withService("allow [anyone|people|opponents|nobody]", help, takes(0, 1, "one word"), func(ctx context.Context, s *online.Service, args []string) error {
		preferences, err := s.ChallengePreferences(ctx)
		if err == nil && len(args) > 0 {
			preferences, err = s.SetChallengeChoices(ctx, proto.ChallengeChoices{From: proto.Challengers(args[0]), Offer: preferences.Offer, RatedOffer: preferences.RatedOffer})
		}
		if err != nil {
			return s.Explain(err)
		}
		return printPreferences(preferences)
	})
}

func (a *app) programsCommand() *cobra.Command {
	var asJSON *bool
	command := a.withService("programs", "List the programs that are online, which guests can challenge too", noArguments, func(ctx context.Context, s *online.Service, _ []string) error {
		list, err := s.Programs(ctx)
		switch {
		case err != nil:
			return s.Explain(err)
		case *asJSON:
			return printJSON(list)
		case len(list.Programs) == 0:
			_, err = fmt.Println("no program is online")
			return err
		}
		rows := []string{"RATING\tOFFERS\tPROGRAM"}
		for _, p := range list.Programs {
			rows = append(rows, strings.Join([]string{describe.Rating(p.Rating.Value, p.Rating.Provisional), describe.Offer(p), proto.CleanName(p.Handle)}, "\t"))
		}
		return printColumns(rows)
	})
	asJSON = jsonFlag(command)
	return command
}
