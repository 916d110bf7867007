package cli

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxGames    = 10_000_000
	maxParallel = 1024
	// forfeitsShown is how many of an engine's forfeits come with their position.
	forfeitsShown = 3
)

func (a *app) matchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "match A B",
		Short: "Play two engines against each other, with no server",
		Long: "Play two engines against each other, and report which is stronger and by how much.\n" +
			"Each is a level (easy, classic, strong, master) or a quoted command.",
		Example: a.examples(
			"match strong classic --games 200 --size 5x5 --ms 100",
			`match "python3 bot.py" classic --seed 7 --records games --json`,
		),
		Args:      takes(2, 2, "two engines"),
		ValidArgs: proto.Levels(),
	}
	m, flags := match.Match{Games: 200, Parallel: runtime.GOMAXPROCS(0)}, command.Flags()
	flags.Var(bounded{&m.Games, maxGames}, "games", "play `N` games; the engines take turns to begin")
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
		for i, arg := range args {
			if m.Entrants[i], err = parseEntrant(arg); err != nil {
				return err
			}
		}
		if err := prepareFolder(*folder); err != nil {
			return err
		}
		r := &referee{games: m.Games, folder: *folder, live: isTerminal(os.Stderr) && !a.plain, shown: time.Now()}
		r.tally = match.Tally{Engines: [2]string{m.Entrants[0].Name, m.Entrants[1].Name}, Seed: m.Seed}
		fmt.Fprintf(os.Stderr, "%s on %v, %d ms an edge\n", table.Count(m.Games, "game"), m.Size, *ms)
		err = m.Run(command.Context(), r.note)
		r.clearProgress()
		switch {
		case r.tally.Games == 0: // else even an interrupted match has something to report
		case *asJSON:
			err = errors.Join(err, printJSON(r.tally))
		default:
			fmt.Print(&r.tally)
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
			err = fmt.Errorf("%w, or else a level: %s", err, strings.Join(proto.Levels(), ", "))
		}
		return match.Entrant{}, usageError{err}
	}
	return match.Entrant{Name: proto.CleanText(text), Command: words}, nil
}

const recordPrefix = "game-"

// prepareFolder makes the folder for records, if one is wanted. An earlier match's are never overwritten.
func prepareFolder(folder string) error {
	if folder == "" {
		return nil
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return fmt.Errorf("cannot save records: %w", err)
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), recordPrefix) && strings.HasSuffix(entry.Name(), record.Extension) {
			return fmt.Errorf("%s holds the records of another match: name another folder", folder)
		}
	}
	return err
}

// referee counts a match's games, saves them, and shows progress.
type referee struct {
	tally  match.Tally
	games  int
	folder string
	live   bool // progress is one line, rewritten
	shown  time.Time
}

func (r *referee) note(o match.Outcome) error {
	r.tally.Add(o)
	if o.Forfeit != nil {
		loser, cause := 1-o.Winner, o.Forfeit.Cause
		if r.tally.Forfeits[loser] <= forfeitsShown {
			cause = o.Forfeit.Error()
		}
		r.clearProgress()
		fmt.Fprintf(os.Stderr, "game %d: %s forfeits: %s\n", o.Number, r.tally.Engines[loser], printable(cause))
	}
	interval := map[bool]time.Duration{true: 100 * time.Millisecond, false: 5 * time.Second}[r.live]
	if t := &r.tally; time.Since(r.shown) >= interval || t.Games == r.games {
		r.shown = time.Now()
		r.clearProgress()
		fmt.Fprintf(os.Stderr, "%d of %d games: A %d, B %d, tied %d", t.Games, r.games, t.Wins[0], t.Wins[1], t.Ties)
		if !r.live {
			fmt.Fprintln(os.Stderr)
		}
	}
	if r.folder == "" {
		return nil
	}
	var text bytes.Buffer
	if err := record.Write(&text, o.Record); err != nil {
		return err
	}
	name := fmt.Sprintf("%s%0*d%s", recordPrefix, len(strconv.Itoa(r.games)), o.Number, record.Extension)
	return os.WriteFile(filepath.Join(r.folder, name), text.Bytes(), 0o644) //nolint:gosec // records are for sharing
}

func (r *referee) clearProgress() {
	if r.live {
		fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", 70)+"\r")
	}
}
