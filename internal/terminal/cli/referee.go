package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/terminal/save"
)

const (
	recordPrefix = "game-"
	// forfeitsShown is how many of an engine's forfeits come with their position.
	forfeitsShown = 3
)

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
	results *match.CrossTable
	games   int // in the whole match
	folder  string
	rewrite bool // progress is one line, rewritten
	shown   time.Time
}

func (r *referee) note(o match.Outcome) error {
	r.results.Add(o)
	tally := &r.results.Pairs[o.Pair]
	if o.Forfeit != nil {
		loser, cause := 1-o.Winner, o.Forfeit.Cause
		if tally.Forfeits[loser] <= forfeitsShown {
			cause = o.Forfeit.Error()
		}
		r.clearProgress()
		fmt.Fprintf(os.Stderr, "game %d: %s forfeits: %s\n", o.Number, tally.Engines[loser], printable(cause))
	}
	r.showProgress()
	if r.folder == "" {
		return nil
	}
	name := fmt.Sprintf("%s%0*d%s", recordPrefix, len(strconv.Itoa(r.games)), o.Number, record.Extension)
	return save.Record(filepath.Join(r.folder, name), o.Record)
}

func (r *referee) showProgress() {
	interval := map[bool]time.Duration{true: 100 * time.Millisecond, false: 5 * time.Second}[r.rewrite]
	if time.Since(r.shown) < interval && r.results.Games < r.games {
		return
	}
	r.shown = time.Now()
	r.clearProgress()
	fmt.Fprintf(os.Stderr, "%d of %d games", r.results.Games, r.games)
	if t := &r.results.Pairs[0]; len(r.results.Pairs) == 1 {
		fmt.Fprintf(os.Stderr, ": A %d, B %d, tied %d", t.Wins[0], t.Wins[1], t.Ties)
	}
	if !r.rewrite {
		fmt.Fprintln(os.Stderr)
	}
}

func (r *referee) clearProgress() {
	if r.rewrite {
		fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", 70)+"\r")
	}
}

// result is a tally for two engines, and a cross-table for more.
func (r *referee) result() fmt.Stringer {
	if len(r.results.Pairs) == 1 {
		return &r.results.Pairs[0]
	}
	return r.results
}
