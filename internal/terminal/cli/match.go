package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/internal/terminal/setting"
)

const (
	maxGames    = 10_000_000
	maxParallel = 1024
	// gradingGames is each pair's games with --each, where the pairs are many.
	gradingGames = 20
)

// matchRun is one run of the match command.
type matchRun struct {
	match.Match
	seeded                  bool // the seed was given
	each, command           string
	records, csv, positions string
	asJSON                  bool
}

func (a *app) matchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "match A B [C...]",
		Short: "Play engines against each other, or grade a folder of them, with no server",
		Long: "Play two engines against each other, and report which is stronger and by how much.\n" +
			"With more than two, every pair plays, and the result is a cross-table.\n" +
			"Each is a level (" + setting.LevelHelp + ") or a quoted command.\n\n" +
			"With --each, every file in a folder plays those engines, or if none is named, every other file.\n" +
			"Programs run with your own rights: put a sandbox in --command for those that you do not trust.",
		Example: a.examples(
			"match strong classic --games 200 --size 5x5 --ms 100",
			`match "python3 bot.py" 2 4 6 --games 50`,
			`match --each homework --command "python3 {}" easy classic --csv marks.csv`,
			"match master master --opening quick --positions train.jsonl",
		),
		ValidArgs: setting.Levels(),
	}
	m, flags := &matchRun{Match: match.Match{Games: 200, Parallel: runtime.GOMAXPROCS(0)}}, command.Flags()
	flags.Var(bounded{&m.Games, maxGames}, "games", "each pair plays `N` games, or 20 with --each; its engines take turns to begin")
	settings := settingFlags(command, setting.Size, setting.Opening)
	ms := msFlag(command, 100, "an engine may think for `N` milliseconds over each edge")
	graceFlag(command, &m.Grace)
	flags.Uint64Var(&m.Seed, "seed", 0, "a `NUMBER` that repeats a run (default: at random)")
	flags.Var(bounded{&m.Parallel, maxParallel}, "parallel", "play `N` games at once")
	flags.StringVar(&m.each, "each", "", "grade each file in this `DIR`")
	flags.StringVar(&m.command, "command", placeholder, "with --each, the `COMMAND` that runs a file, which {} stands for")
	flags.StringVar(&m.csv, "csv", "", "write a row for each engine to this new `FILE`")
	flags.StringVar(&m.positions, "positions", "", "write a line of JSON for each move to this new `FILE`")
	flags.StringVar(&m.records, "records", "", "save each game in this `DIR`")
	flags.BoolVar(&m.asJSON, "json", false, "print JSON")

	command.Args = func(command *cobra.Command, args []string) error {
		switch {
		case m.each != "":
			return nil
		case flags.Changed("command"):
			return errors.New("--command goes with --each, which names the folder")
		}
		return takes(2, math.MaxInt, "two engines or more, or else --each")(command, args)
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		m.Size, m.Opening, m.Budget = settings.Size(), settings.Opening, time.Duration(*ms)*time.Millisecond
		m.seeded, m.Prove = flags.Changed("seed"), m.positions != ""
		if m.each != "" && !flags.Changed("games") {
			m.Games = gradingGames
		}
		if err := m.enter(args); err != nil {
			return err
		}
		return a.runMatch(command.Context(), m)
	}
	return command
}

// outputs returns the whole paths of what the match writes, with "" for each that it does not.
func (m *matchRun) outputs() []string {
	paths := []string{m.records, m.csv, m.positions}
	for i, path := range paths {
		if whole, err := filepath.Abs(path); path != "" && err == nil {
			paths[i] = whole
		}
	}
	return paths
}

func (m *matchRun) enter(args []string) (err error) {
	if m.each != "" {
		if m.Entrants, err = entrantsIn(m.each, m.command, m.outputs()); err != nil {
			return err
		}
		m.Graded = len(m.Entrants)
	}
	for _, arg := range args {
		entrant, err := parseEntrant(arg)
		if err != nil {
			return err
		}
		m.Entrants = append(m.Entrants, entrant)
	}
	switch paths := m.outputs(); {
	case len(m.Entrants) < 2:
		return usageError{errors.New("one file has nobody to play: name a level, such as classic")}
	case len(m.Entrants) > match.MaxEntrants:
		return usageError{fmt.Errorf("a match has up to %d engines, not %d", match.MaxEntrants, len(m.Entrants))}
	case m.csv != "" && paths[1] == paths[2]:
		return usageError{errors.New("--csv and --positions need a file each")}
	case m.csv != "":
		return save.Check(m.csv)
	}
	return nil
}

// openJournal settles the seed. It returns a journal for a match that can be resumed, and else nil.
func (a *app) openJournal(m *matchRun) (*match.Journal, error) {
	seed := m.Seed
	if !m.seeded {
		seed = rand.Uint64N(math.MaxInt32) // short enough to type, and for any JSON reader
	}
	if m.each == "" && m.csv == "" {
		m.Seed = seed
		return nil, nil //nolint:nilnil // most matches need none
	}
	folder, err := profile.Folder(a.configDir)
	if err != nil {
		return nil, err
	}
	journal, err := match.OpenJournal(filepath.Join(folder, "matches"), m.Match, m.outputs(), seed)
	if err != nil {
		return nil, fmt.Errorf("cannot keep the match's progress: %w", err)
	}
	m.Seed = journal.Seed
	return journal, nil
}

func (a *app) runMatch(ctx context.Context, m *matchRun) (err error) {
	journal, err := a.openJournal(m)
	if err != nil {
		return err
	}
	r := newReferee(m, journal, isTerminal(os.Stderr) && !a.plain)
	defer func() { err = errors.Join(err, r.close(err == nil)) }()
	if err := r.prepare(); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "%s on %v, %d ms an edge\n", describe.Count(r.games, "game"), m.Size, m.Budget.Milliseconds())
	if len(r.done) > 0 {
		fmt.Fprintf(os.Stderr, "resuming after %s\n", describe.Count(len(r.done), "game"))
	}
	err = m.Run(ctx, r.done, r.note)
	r.progress.show("")
	switch {
	case r.results.Games == 0, errors.Is(err, match.ErrCannotStart): // else even an interrupted match has something to report
		return err
	case m.asJSON:
		err = errors.Join(err, printJSON(r.result()))
	default:
		fmt.Print(r.result())
	}
	if err == nil && m.csv != "" {
		err = save.File(m.csv, func(file io.Writer) error { return messages.WriteSheet(file, r.results.Sheet()) })
	}
	if err != nil && journal != nil {
		fmt.Fprintln(os.Stderr, "the games so far are kept: the same command goes on from here")
	}
	return err
}
