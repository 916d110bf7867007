package cli

import (
	"errors"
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
	barWidth      = 20
)

// referee counts a match's games, saves them, and shows progress.
type referee struct {
	*matchRun
	results  *match.CrossTable
	games    int            // in the whole match
	journal  *match.Journal // nil if the match cannot be resumed
	done     map[int]bool   // the games of earlier runs
	examples *os.File       // of --positions, or nil

	progress     progressLine
	began, shown time.Time
}

func newReferee(m *matchRun, journal *match.Journal, rewrite bool) *referee {
	results, now := match.NewCrossTable(m.Match), time.Now()
	return &referee{
		matchRun: m, results: results, games: m.Games * len(results.Pairs), journal: journal, done: map[int]bool{},
		progress: progressLine{on: rewrite}, began: now, shown: now,
	}
}

// prepare makes the outputs ready, and counts the games of earlier runs. Only the match's own files are ever overwritten.
func (r *referee) prepare() (err error) {
	resumed := r.journal != nil && r.journal.Resumed
	if err := prepareFolder(r.records, resumed); err != nil {
		return err
	}
	if r.positions != "" {
		if !resumed {
			err = save.Check(r.positions)
		}
		if err == nil {
			r.examples, err = os.Create(r.positions)
		}
	}
	if err != nil || r.journal == nil {
		return err
	}
	return r.journal.Replay(func(o match.Outcome) error {
		r.done[o.Number] = true
		return r.count(o)
	})
}

// close leaves no trace of a match that has no games, and no journal of one that is finished.
func (r *referee) close(finished bool) (err error) {
	begun := r.results.Games > 0
	if r.examples != nil {
		if err = r.examples.Close(); !begun {
			_ = os.Remove(r.positions)
		}
	}
	if r.journal != nil {
		err = errors.Join(err, r.journal.Close(!finished && (begun || r.journal.Resumed)))
	}
	return err
}

// prepareFolder makes the folder for records, if one is wanted.
func prepareFolder(folder string, resumed bool) error {
	if folder == "" {
		return nil
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return fmt.Errorf("cannot save records: %w", err)
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !resumed && strings.HasPrefix(entry.Name(), recordPrefix) && strings.HasSuffix(entry.Name(), record.Extension) {
			return fmt.Errorf("%s holds the records of another match: name another folder", folder)
		}
	}
	return err
}

// note takes a game that has just ended.
func (r *referee) note(o match.Outcome) error {
	if r.journal != nil {
		if err := r.journal.Add(o); err != nil {
			return err
		}
	}
	if err := r.count(o); err != nil {
		return err
	}
	r.showForfeits(o)
	r.showProgress()
	return nil
}

func (r *referee) count(o match.Outcome) error {
	if r.results.Add(o); r.examples != nil {
		if err := r.WritePositions(r.examples, o); err != nil {
			return err
		}
	}
	if r.records == "" {
		return nil
	}
	path := filepath.Join(r.records, fmt.Sprintf("%s%0*d%s", recordPrefix, len(strconv.Itoa(r.games)), o.Number, record.Extension))
	if _, err := os.Stat(path); err == nil && r.done[o.Number] {
		return nil
	}
	rec, err := r.Record(o, r.results.Pairs[o.Pair].Engines)
	if err != nil {
		return err
	}
	return save.Record(path, rec)
}

// showForfeits leaves those of a field to its rows.
func (r *referee) showForfeits(o match.Outcome) {
	tally := &r.results.Pairs[o.Pair]
	for side, forfeit := range o.Forfeits {
		if forfeit == nil || r.IsField() {
			continue
		}
		cause := forfeit.Cause
		if tally.Forfeits[side] <= forfeitsShown {
			cause = forfeit.Error()
		}
		r.progress.show("")
		fmt.Fprintf(os.Stderr, "game %d: %s forfeits: %s\n", o.Number, tally.Engines[side], printable(cause))
	}
}

func (r *referee) showProgress() {
	played := r.results.Games
	interval := map[bool]time.Duration{true: 100 * time.Millisecond, false: 5 * time.Second}[r.progress.on]
	if time.Since(r.shown) < interval && played < r.games {
		return
	}
	r.shown = time.Now()
	text := fmt.Sprintf("%d of %d games", played, r.games)
	if t, duel := r.result().(*match.Tally); duel {
		text += fmt.Sprintf(": A %d, B %d, tied %d", t.Wins[0], t.Wins[1], t.Ties)
	}
	if !r.progress.on {
		fmt.Fprintln(os.Stderr, text)
		return
	}
	left := time.Since(r.began) / time.Duration(played-len(r.done)) * time.Duration(r.games-played)
	r.progress.show(fmt.Sprintf("[%-*s] %s, %v left", barWidth, strings.Repeat("#", barWidth*played/r.games), text, left.Round(time.Second)))
}

// result is a tally for two engines, and a cross-table for more.
func (r *referee) result() fmt.Stringer {
	if len(r.Entrants) == 2 && r.Graded == 0 {
		return &r.results.Pairs[0]
	}
	return r.results
}
