package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/doublecross/doublecross/internal/terminal/lines"
)

// read fills a value from one of the folder's files. It refuses a file of any version but the one that it knows.
func read(path string, value any) error {
	content, err := os.ReadFile(path) //nolint:gosec // it is in the user's own folder
	if err != nil {
		return err
	}
	if content, err = io.ReadAll(lines.Decode(bytes.NewReader(content))); err != nil {
		return err
	}
	var head struct {
		Version int `json:"version"`
	}
	switch err := cmp.Or(json.Unmarshal(content, &head), json.Unmarshal(content, value)); {
	case head.Version > formatVersion:
		return fmt.Errorf("%s is from a newer release: upgrade, or name another folder with --config", path)
	case err != nil:
		return fmt.Errorf("%s is damaged (%w): mend or restore it, or delete it to start afresh", path, err)
	case head.Version != formatVersion:
		return errDamaged(path)
	}
	// A copied or restored file may have lost its mode. Some file systems have none.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(path, 0o600)
	}
	return nil
}

func errDamaged(path string) error {
	return fmt.Errorf("%s is damaged: restore it, or delete it to start afresh", path)
}

// write fills a file that only its owner can read, and then has it put in place whole.
func write(path string, value any, place func(from, to string) error) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(append(content, '\n'))
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return place(file.Name(), path)
}

func placeIfAbsent(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(from, to) // this file system has no links
}
