package cli

import (
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) engineCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "engine",
		Short:   "Be a built-in bot that speaks the engine protocol",
		Long:    "Read positions from standard input, one JSON object a line, and answer each with a move.",
		Example: `  echo '{"cols":2,"rows":2,"moves":[0,7],"ms":100}' | ` + a.program + " engine --level master",
		Args:    noArguments,
	}
	name := command.Flags().String("level", proto.Master, "the bot's `LEVEL`: "+setting.LevelHelp)
	seed := command.Flags().Uint64("seed", 0, "a `NUMBER` that makes its choices repeatable (default: at random)")
	cores := command.Flags().Uint16("cores", 1, "the most processors that master uses for a proof, as a `NUMBER`")
	complete(command, "level", setting.Levels())
	command.RunE = func(command *cobra.Command, _ []string) error {
		level, err := bot.ParseLevel(*name)
		if err != nil {
			return usageError{err}
		}
		options := bot.Options{Seed: *seed, Cores: min(int(*cores), runtime.GOMAXPROCS(0))}
		return engine.Serve(command.Context(), bot.New(level, options), os.Stdin, os.Stdout)
	}
	return command
}
