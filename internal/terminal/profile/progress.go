package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const progressFile = "progress.json"

// Progress is how far the player has come. It has a file of its own, so that the secret's is seldom written.
type Progress struct {
	Version int `json:"version"`

	Level  int `json:"level,omitempty"`  // of the bot that suits the player, or 0 before any game
	Streak int `json:"streak,omitempty"` // minus the losses in a row at that level

	Learning Learning `json:"learning,omitzero"`
}

// Learning is what the player has solved. An account keeps the same object, which the browser shares.
type Learning struct {
	Exercises []string `json:"exercises,omitempty"` // of lessons, each as "LESSON/INDEX"
	Rating    int      `json:"rating,omitempty"`    // at puzzles, or 0 before the first
	Rated     int      `json:"rated,omitempty"`     // how many puzzles have counted towards it
	Tried     []string `json:"tried,omitempty"`     // the latest of those
	Solved    []string `json:"solved,omitempty"`    // the latest that were played to the end, with or without help
}

// Progress reads the player's progress afresh, since another terminal may have added to it.
// It applies a change and keeps the result, unless change is nil.
func (p *Profile) Progress(change func(*Progress)) (Progress, error) {
	path, progress := filepath.Join(p.dir, progressFile), Progress{Version: formatVersion}
	if err := read(path, &progress); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Progress{}, err
	}
	if change == nil {
		return progress, nil
	}
	change(&progress)
	if err := write(path, progress, os.Rename); err != nil {
		return progress, fmt.Errorf("cannot keep your progress (%w): name another folder with --config", err)
	}
	return progress, nil
}
