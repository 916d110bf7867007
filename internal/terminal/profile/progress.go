package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/doublecross/doublecross/proto"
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
type Learning = proto.Progress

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
