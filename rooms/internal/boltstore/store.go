// Package boltstore keeps rooms in one bbolt file, for a server that runs alone. Calls that arrive
// during a commit share the next one; docs/storage.md describes the buckets.
package boltstore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/doublecross/doublecross/rooms/internal/batch"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	fileName = "rooms.db"
	// format is the version of the layout that docs/storage.md describes. Servers refuse a later one,
	// so it is raised only by a change that they would misread, and not by a new bucket.
	format = 1
	// lockWait lets a server that is shutting down release the file.
	lockWait = time.Second
	// growBy is the step in which the file grows.
	growBy = 1 << 20
)

// Store is a [store.Store] on a file.
type Store struct {
	db    *bolt.DB
	path  string
	node  string
	queue *batch.Queue[func(*tx)]
	close func() error

	// Only the queue's goroutine touches these.
	clock     clock
	heldUntil map[string]time.Time // the results that are claimed, by key
	refusal   error                // why the disk takes no writes, if it does not
	refusedAt time.Time
}

var _ store.Store = (*Store)(nil)

// Open opens the file in dir, and makes both if they are missing.
func Open(dir string, opts store.Options) (*Store, error) {
	s := &Store{path: filepath.Join(dir, fileName), node: opts.Node, heldUntil: map[string]time.Time{}}
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = verify(s.path)
	}
	if err == nil {
		// The free list is rebuilt on opening, which spares each commit writing it.
		s.db, err = bolt.Open(s.path, 0o600, &bolt.Options{
			Timeout: lockWait, NoFreelistSync: true, FreelistType: bolt.FreelistMapType, InitialMmapSize: mapSize(),
		})
	}
	if err != nil {
		return nil, explain(s.path, err)
	}
	s.db.AllocSize = growBy
	if err := s.db.Update(s.prepare); err != nil {
		_ = s.db.Close()
		return nil, err
	}
	s.queue = batch.New(store.Timeout, s.commit)
	s.close = sync.OnceValue(s.shutDown)
	return s, nil
}

// mapSize is the address space that the file gets at once, since a commit that needs more waits for
// any backup to end. On Windows it is space on the disk as well.
func mapSize() int {
	if runtime.GOOS == "windows" {
		return 256 << 20
	}
	return min(16<<30, math.MaxInt/4)
}

func explain(path string, err error) error {
	if errors.Is(err, bolterrors.ErrTimeout) {
		return fmt.Errorf("another server is using %s: stop it, choose another folder with --data, or share rooms through --redis", path)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s (%w): choose a folder that you can write to with --data", path, cause.Err)
	}
	return fmt.Errorf("cannot open %s as a file of rooms (%w): restore it from a backup, or move it away to start afresh", path, err)
}

// prepare checks the file's format, adds the buckets that it lacks, and resumes the clock.
func (s *Store) prepare(btx *bolt.Tx) error {
	t := &tx{bolt: btx}
	if first, _ := btx.Cursor().First(); first != nil {
		if btx.Bucket([]byte(metaBucket)) == nil {
			return explain(s.path, errors.New("another program made it"))
		}
		found, err := strconv.Atoi(string(t.get(metaBucket, "format")))
		if err != nil {
			return explain(s.path, errDamaged)
		}
		if found > format {
			return fmt.Errorf("%s is in format %d, and this server reads format %d: upgrade the server, or choose another folder with --data",
				s.path, found, format)
		}
	}
	for _, name := range buckets {
		if _, err := btx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return explain(s.path, err)
		}
	}
	t.put(metaBucket, "format", []byte(strconv.Itoa(format)))
	s.clock = loadClock(t)
	return t.err
}

// Backup writes a copy of the file as it is at one commit. Play goes on meanwhile, but reuses no
// pages, so the file grows for as long as w takes.
func (s *Store) Backup(w io.Writer) error { return copyTo(w, s.db) }

// Backup is [Store.Backup] for the file in a folder that no server is using. It writes nothing there.
func Backup(dir string, w io.Writer) error {
	path := filepath.Join(dir, fileName)
	if err := verify(path); err != nil {
		return explain(path, err)
	}
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: lockWait, ReadOnly: true})
	if err != nil {
		return explain(path, err)
	}
	return errors.Join(copyTo(w, db), db.Close())
}

func copyTo(w io.Writer, db *bolt.DB) error {
	return db.View(func(btx *bolt.Tx) error {
		_, err := btx.WriteTo(w)
		return err
	})
}

// Path returns the name of the file.
func (s *Store) Path() string { return s.path }

// Close implements [store.Store].
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.queue.Close()
	err := s.transact([]func(*tx){(*tx).saveClock}, nil)
	return errors.Join(err, s.db.Close())
}
