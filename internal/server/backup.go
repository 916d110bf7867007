package server

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A backup is a zip file of a data folder's stores.
const roomsFile, databaseFile = "rooms.db", "community.db"

// writeBackup copies the rooms before the database. A result that passes from one to the other in
// between is then in both, and never in neither.
func (s *services) writeBackup(ctx context.Context, dataDir string, w io.Writer) error {
	files := zip.NewWriter(w)
	add := func(name string, write func(io.Writer) error) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o600)
		file, err := files.CreateHeader(header)
		if err != nil {
			return err
		}
		return write(file)
	}
	if err := add(roomsFile, s.Rooms.Backup); err != nil {
		return err
	}
	if database := s.Community.DB; !database.Postgres() {
		copied, err := os.CreateTemp(dataDir, "backup-*.tmp")
		if err != nil {
			return err
		}
		defer os.Remove(copied.Name())
		defer copied.Close()
		if err := database.CopyTo(ctx, copied.Name()); err != nil {
			return err
		}
		if err := add(databaseFile, func(w io.Writer) error { _, err := io.Copy(w, copied); return err }); err != nil {
			return err
		}
	}
	return files.Close()
}

func checkBackupArgs(name string, c config, args []string) error {
	if len(args) != 1 {
		return usageError{fmt.Errorf("%s takes the name of one file", name)}
	}
	if c.rooms.Redis != "" {
		return usageError{fmt.Errorf("%s is for a server without --redis: docs/operating.md covers Redis and PostgreSQL", name)}
	}
	return nil
}

func runBackup(ctx context.Context, c config, args []string, stdout io.Writer) error {
	if err := checkBackupArgs("backup", c, args); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(c.rooms.DataDir, roomsFile)); err != nil {
		return fmt.Errorf("give backup the server's --data: %w", err)
	}
	// An earlier backup of that name is replaced only by a whole one.
	if earlier, err := zip.OpenReader(args[0]); err == nil {
		earlier.Close()
	} else if info, err := os.Stat(args[0]); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s exists, and is not a backup: name a new file", args[0])
	}
	if err := replaceFile(args[0], func(w io.Writer) error { return backUp(ctx, c, w) }); err != nil {
		return err
	}
	written, err := zip.OpenReader(args[0])
	if err != nil {
		return err
	}
	defer written.Close()
	if _, err := fs.Stat(written, databaseFile); err != nil {
		fmt.Fprintf(stdout, "Copied the rooms to %s. Now copy PostgreSQL with pg_dump.\n", args[0])
	} else {
		fmt.Fprintf(stdout, "Copied the rooms and the database to %s.\n", args[0])
	}
	return nil
}

// backUp asks the running server for the copy, since it holds the lock on the rooms. With none it opens the stores itself.
func backUp(ctx context.Context, c config, w io.Writer) (err error) {
	if err := fetchBackup(ctx, c.rooms.DataDir, w); !errors.Is(err, errNoServer) {
		return err
	}
	parts, err := build(ctx, c, true)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, parts.close()) }()
	return parts.writeBackup(ctx, c.rooms.DataDir, w)
}

// replaceFile gives a file its name only once it is whole and on the disk. Only its owner may read it.
func replaceFile(path string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func runRestore(_ context.Context, c config, args []string, stdout io.Writer) (err error) {
	if err := checkBackupArgs("restore", c, args); err != nil {
		return err
	}
	backup, err := zip.OpenReader(args[0])
	if err == nil {
		defer backup.Close()
		_, err = fs.Stat(backup, roomsFile)
	}
	if err != nil {
		return fmt.Errorf("%s is not a file that \"server backup\" made: %w", args[0], err)
	}
	targets := map[string]string{roomsFile: filepath.Join(c.rooms.DataDir, roomsFile)}
	if _, err := fs.Stat(backup, databaseFile); err == nil {
		path, isFile := strings.CutPrefix(c.database, "sqlite:")
		if !isFile {
			return usageError{errors.New("that backup holds a SQLite database, so --database must be sqlite:PATH or left out")}
		}
		targets[databaseFile] = path
	}
	for _, path := range targets {
		for _, existing := range []string{path, path + "-wal"} {
			if _, err := os.Lstat(existing); err == nil {
				return fmt.Errorf("%s exists, and restore overwrites nothing: name an empty folder with --data", existing)
			}
		}
	}
	for name, path := range targets {
		if err = extract(backup, name, path); err != nil {
			for _, path := range targets {
				_ = os.Remove(path) // Half a restore would stand in the way of the next.
			}
			return err
		}
	}
	fmt.Fprintf(stdout, "Restored %s to %s.\n", args[0], c.rooms.DataDir)
	return nil
}

func extract(backup fs.FS, name, path string) error {
	file, err := backup.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return replaceFile(path, func(w io.Writer) error { _, err := io.Copy(w, file); return err })
}
