package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxGames    = 10_000_000
	maxParallel = 1024
)

func (a *app) matchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "match A B [C...]",
		Short: "Play engines against each other, with no server",
		Long: "Play two engines against each other, and report which is stronger and by how much.\n" +
			"With more than two, every pair plays, and the result is a cross-table.\n" +
			"Each is a level (" + setting.LevelHelp + ") or a quoted command.",
		Example: a.examples(
			"match strong classic --games 200 --size 5x5 --ms 100",
			`match "python3 bot.py" classic --seed 7 --records games --json`,
			`match "python3 bot.py" 2 4 6 --games 50`,
		),
		Args:      takes(2, match.MaxEntrants, "two engines or more, up to 26"),
		ValidArgs: setting.Levels(),
	}
	m, flags := match.Match{Games: 200, Parallel: runtime.GOMAXPROCS(0)}, command.Flags()
	flags.Var(bounded{&m.Games, maxGames}, "games", "each pair plays `N` games; its engines take turns to begin")
	settings := settingFlags(command, setting.Size, setting.Opening)
	ms := msFlag(command, 100, "an engine may think for `N` milliseconds over each edge")
	graceFlag(command, &m.Grace)
	flags.Uint64Var(&m.Seed, "seed", 0, "a `NUMBER` that repeats a run (default: at random)")
	flags.Var(bounded{&m.Parallel, maxParallel}, "parallel", "play `N` games at once")
	folder := flags.String("records", "", "save each game in this `DIR`")
	asJSON := flags.Bool("json", false, "print JSON")

	command.RunE = func(command *cobra.Command, args []string) (err error) {
		m.Size, m.Opening, m.Budget = settings.Size(), settings.Opening, time.Duration(*ms)*time.Millisecond
		if !flags.Changed("seed") {
			m.Seed = rand.Uint64N(math.MaxInt32) // short enough to type, and for any JSON reader
		}
		for _, arg := range args {
			entrant, err := parseEntrant(arg)
			if err != nil {
				return err
			}
			m.Entrants = append(m.Entrants, entrant)
		}
		if err := prepareFolder(*folder); err != nil {
			return err
		}
		r := &referee{results: match.NewCrossTable(m), games: m.Games * len(m.Pairs()), folder: *folder, rewrite: isTerminal(os.Stderr) && !a.plain, shown: time.Now()}
		fmt.Fprintf(os.Stderr, "%s on %v, %d ms an edge\n", describe.Count(r.games, "game"), m.Size, *ms)
		err = m.Run(command.Context(), r.note)
		r.clearProgress()
		switch {
		case r.results.Games == 0, errors.Is(err, match.ErrCannotStart): // else even an interrupted match has something to report
		case *asJSON:
			err = errors.Join(err, printJSON(r.result()))
		default:
			fmt.Print(r.result())
		}
		return err
	}
	return command
}

func parseEntrant(text string) (match.Entrant, error) {
	if level, err := bot.ParseLevel(text); err == nil {
		return match.Entrant{Name: string(level), Level: level}, nil
	}
	parser := shellwords.NewParser()
	words, err := parser.Parse(text)
	if info, statErr := os.Stat(text); statErr == nil && !info.IsDir() {
		words, err, parser.Position = []string{text}, nil, -1 // a path, whatever is in it
	}
	if err != nil || len(words) == 0 || parser.Position >= 0 {
		return match.Entrant{}, usageError{fmt.Errorf("%q is neither a level nor a simple command; for pipes or redirections, use sh -c", text)}
	}
	if err := (&engine.Program{Command: words}).Find(); err != nil {
		if errors.Is(err, engine.ErrNoProgram) {
			err = fmt.Errorf("%w, or else a level: %s", err, setting.LevelHelp)
		}
		return match.Entrant{}, usageError{err}
	}
	return match.Entrant{Name: proto.CleanText(text), Command: words}, nil
}
