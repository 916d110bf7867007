// Package save writes records and downloads to files. It never overwrites one.
package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/proto"
)

// Record writes a record to a new file.
func Record(path string, rec record.Record) error {
	var text bytes.Buffer
	if err := record.Write(&text, rec); err != nil {
		return err
	}
	return File(path, func(file io.Writer) error {
		_, err := text.WriteTo(file)
		return err
	})
}

// File has a function fill a new file. If that fails, no file is left.
func File(path string, fill func(io.Writer) error) error {
	file, err := create(path)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(file), file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// Room writes a room's game, as far as it has gone, to a new file, and returns its path.
// The path "" is [DefaultPath].
func Room(path string, room *proto.Room) (string, error) {
	if room.Status != proto.Playing && room.Status != proto.Finished {
		return "", errors.New("there is no game to save yet")
	}
	rec, err := review.RecordOf(room)
	if err != nil {
		return "", err
	}
	if path == "" {
		path = DefaultPath()
	} else if rest, ok := strings.CutPrefix(path, "~/"); ok { // typed in a game, so no shell has expanded it
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = filepath.Join(home, rest)
	}
	return path, Record(path, rec)
}

// DefaultPath returns an unused path in the working folder, named after the time.
func DefaultPath() string {
	return Unused(time.Now().Format("game-2006-01-02-1504") + record.Extension)
}

// Unused returns a path, or if that exists the first of name-2.ext, name-3.ext and so on that does not.
func Unused(path string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for number := 2; ; number++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}

// Check reports whether a new file could be made at a path, so that a game is not played for nothing.
func Check(path string) error {
	file, err := create(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(path))
}

func create(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // a record is for sharing
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists already: name another file, or delete it first", path)
	}
	return file, err
}
