package server

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/rooms"
)

// A backup is a zip file of a data folder's stores.
const roomsFile, databaseFile = "rooms.db", "community.db"

func checkBackupArgs(name string, c config, args []string) error {
	if len(args) != 1 {
		return usageError{fmt.Errorf("%s takes the name of one file", name)}
	}
	if c.rooms.Redis != "" {
		return usageError{fmt.Errorf("%s is for a server without --redis: docs/operating.md covers Redis and PostgreSQL", name)}
	}
	return nil
}

// runBackup writes only beside its target, so it works when the data's own disk is full.
func runBackup(ctx context.Context, c config, args []string, stdout io.Writer) error {
	if err := checkBackupArgs("backup", c, args); err != nil {
		return err
	}
	target := args[0]
	if _, err := os.Stat(filepath.Join(c.rooms.DataDir, roomsFile)); err != nil {
		return fmt.Errorf("give backup the server's --data: %w", err)
	}
	// An earlier backup of that name is replaced only by a whole one.
	if earlier, err := zip.OpenReader(target); err == nil {
		earlier.Close()
	} else if info, err := os.Stat(target); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s exists, and is not a backup: name a new file", target)
	}
	copies, err := os.MkdirTemp(filepath.Dir(target), "."+filepath.Base(target)+"-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", target, errors.Unwrap(err))
	}
	defer os.RemoveAll(copies)
	hasDatabase, err := copyStores(ctx, c, copies)
	if err != nil {
		return err
	}
	err = replaceFile(target, func(w *os.File) error {
		files := zip.NewWriter(w)
		return errors.Join(files.AddFS(os.DirFS(copies)), files.Close())
	})
	switch {
	case err != nil:
		return err
	case hasDatabase:
		fmt.Fprintf(stdout, "Copied the rooms and the database to %s.\n", target)
	default:
		fmt.Fprintf(stdout, "Copied the rooms to %s. Now copy PostgreSQL with pg_dump.\n", target)
	}
	return nil
}

// copyStores copies the rooms before the database. A result that passes from one to the other in
// between is then in both, and never in neither. A running server holds the lock on the rooms, so it is asked.
func copyStores(ctx context.Context, c config, dir string) (hasDatabase bool, err error) {
	source, running := "", true
	err = replaceFile(filepath.Join(dir, roomsFile), func(w *os.File) (err error) {
		if source, err = fetchRooms(ctx, c.rooms.DataDir, w); errors.Is(err, errNoServer) {
			source, running = db.SQLitePath(c.database), false
			return rooms.Backup(c.rooms.DataDir, w)
		}
		return err
	})
	if err != nil || source == "" {
		return false, err
	}
	if _, err := os.Stat(source); err != nil {
		return false, fmt.Errorf("give backup the server's --database: %w", err)
	}
	return true, db.Copy(ctx, source, filepath.Join(dir, databaseFile), running)
}

// replaceFile gives a file its name only once it is whole and on the disk. Only its owner may read it.
func replaceFile(path string, write func(*os.File) error) error {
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
		if targets[databaseFile] = db.SQLitePath(c.database); targets[databaseFile] == "" {
			return usageError{errors.New("that backup holds a SQLite database, so --database must be sqlite:PATH or left out")}
		}
	}
	for _, path := range targets {
		for _, existing := range []string{path, path + "-wal"} {
			if _, err := os.Lstat(existing); err == nil {
				return fmt.Errorf("%s exists, and restore overwrites nothing: move it away, or name an empty folder with --data", existing)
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
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return replaceFile(path, func(w *os.File) error {
		_, err := io.Copy(w, file)
		return errors.Join(err, giveToFolderOwner(w.Name()))
	})
}

// makeFolder is os.MkdirAll, but each new folder goes to the owner of the one that it is in.
func makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
		return err
	}
	return cmp.Or(makeFolder(filepath.Dir(dir)), os.Mkdir(dir, 0o700), giveToFolderOwner(dir))
}
