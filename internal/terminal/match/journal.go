package match

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// journalVersion is part of each journal's name, so that no other release's is misread.
const journalVersion = 1

// Journal keeps the outcomes of a match as they come, so that the same match can go on after an interruption.
// Its first line is the seed, and each other one an outcome.
type Journal struct {
	Seed    uint64
	Resumed bool // an earlier run began it

	file *os.File
	lock *flock.Flock
}

// OpenJournal opens a match's journal in a folder. Any difference in the match, in the files that its
// commands name, or in where its results go, makes it another match. A new one takes the given seed.
func OpenJournal(folder string, m Match, outputs []string, seed uint64) (*Journal, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, m.fingerprint(outputs)+".jsonl")
	j := &Journal{Seed: seed, lock: flock.New(path + ".lock")}
	if locked, err := j.lock.TryLock(); !locked {
		return nil, cmp.Or(err, errors.New("the same match is running already"))
	}
	var err error
	if j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600); err != nil { //nolint:gosec // it is in the user's own folder
		return nil, errors.Join(err, j.lock.Close())
	}
	line, _ := bufio.NewReader(j.file).ReadBytes('\n')
	j.Resumed = len(line) > 0 && line[len(line)-1] == '\n' && json.Unmarshal(line, &j.Seed) == nil
	return j, nil
}

// fingerprint names a match.
func (m Match) fingerprint(outputs []string) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode([]any{journalVersion, m, outputs}) // a hash takes anything
	for _, entrant := range m.Entrants {
		for _, word := range entrant.Command {
			addFile(sum, word)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// addFile adds the size and the time of the file that a word names, if it names one.
func addFile(sum hash.Hash, word string) {
	if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() {
		_, _ = fmt.Fprintln(sum, info.Size(), info.ModTime().UnixNano())
	}
}

// Replay passes on the outcomes so far, and makes ready for more. A line that was cut short is dropped.
func (j *Journal) Replay(note func(Outcome) error) error {
	if !j.Resumed {
		if err := os.Truncate(j.file.Name(), 0); err != nil {
			return err
		}
		return json.NewEncoder(j.file).Encode(j.Seed)
	}
	if _, err := j.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewReader(j.file)
	seed, err := lines.ReadBytes('\n')
	for whole := len(seed); err == nil; {
		var o Outcome
		line, cut := lines.ReadBytes('\n')
		if cut != nil || json.Unmarshal(line, &o) != nil {
			return os.Truncate(j.file.Name(), int64(whole))
		}
		whole, err = whole+len(line), note(o)
	}
	return err
}

// Add keeps an outcome.
func (j *Journal) Add(o Outcome) error { return json.NewEncoder(j.file).Encode(o) }

// Close ends the journal's use. It is deleted, unless it is to be kept for another run.
func (j *Journal) Close(keep bool) error {
	err := errors.Join(j.file.Close(), j.lock.Close())
	if keep {
		return err
	}
	if gone := os.Remove(j.lock.Path()); !errors.Is(gone, fs.ErrNotExist) {
		err = errors.Join(err, gone)
	}
	return errors.Join(err, os.Remove(j.file.Name()))
}
