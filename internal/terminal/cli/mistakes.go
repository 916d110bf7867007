package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) mistakesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "mistakes [KIND]",
		Short:             "List the kinds of mistake in your latest games, or try those of one kind again",
		Example:           a.examples("mistakes", "mistakes took-all"),
		Args:              takes(0, 1, "a kind of mistake"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := jsonFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		if service.Handle == "" {
			return errors.New("you are playing as a guest: use the login or register command")
		}
		found, err := service.Mistakes(command.Context())
		switch {
		case err != nil:
			return service.Explain(err)
		case *asJSON:
			return printJSON(found)
		case len(args) == 0:
			_, err = fmt.Print(study.Habits(found))
			return err
		}
		i := slices.IndexFunc(found.Kinds, func(k proto.MistakeKind) bool { return k.Kind == args[0] })
		if i < 0 {
			return fmt.Errorf("your latest games have no mistake of the kind %q: leave it out to list the kinds", args[0])
		}
		return a.practise(command.Context(), practice.OwnMistakes(found.Kinds[i]))
	}
	return command
}
