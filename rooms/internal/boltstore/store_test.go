package boltstore

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"github.com/doublecross/doublecross/rooms/internal/store"
	"github.com/doublecross/doublecross/rooms/internal/store/storetest"
)

var writeFixture = flag.String("write-fixture", "", "write the latest sample to this new file")

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(dir, store.Options{Node: rand.Text()})
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// commits counts the transactions that have reached the disk.
func commits(t *testing.T, s *Store) (n int) {
	check(t, s.db.View(func(btx *bolt.Tx) error { n = btx.ID(); return nil }))
	return n
}

// pulseFor pulses every shard each second, as a server does, and returns the last reading.
func pulseFor(t *testing.T, s *Store, seconds int) (now store.Time) {
	for range seconds {
		time.Sleep(time.Second)
		for shard := range store.Shards {
			pulse, err := s.Pulse(t.Context(), shard, 9)
			check(t, err)
			now = pulse.Now
		}
	}
	return now
}

func TestConformance(t *testing.T) {
	storetest.Run(t, storetest.Subject{Fresh: func(t *testing.T) storetest.Opener {
		dir := t.TempDir()
		return func(opts store.Options) (store.Store, error) { return Open(dir, opts) }
	}})
}

func TestFixtures(t *testing.T) {
	if *writeFixture != "" {
		s := open(t, t.TempDir())
		storetest.WriteLaterSample(t, s)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		check(t, s.Backup(w))
		check(t, w.Close())
		check(t, os.WriteFile(*writeFixture, packed.Bytes(), 0o644))
	}
	released := openFixture(t, "testdata/format1.db.gz")
	storetest.CheckSample(t, released)
	storetest.WriteLaterSample(t, released)
	storetest.CheckLaterSample(t, released)
	storetest.CheckLaterSample(t, openFixture(t, "testdata/format1-outbox.db.gz"))
}

func openFixture(t *testing.T, path string) *Store {
	packed, err := os.ReadFile(path)
	check(t, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	file, err := io.ReadAll(r)
	check(t, err)
	return openCopy(t, file)
}

func openCopy(t *testing.T, file []byte) *Store {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), file, 0o600))
	return open(t, dir)
}

func TestABackupOfAnOpenStoreHasEverything(t *testing.T) {
	s := open(t, t.TempDir())
	storetest.WriteSample(t, s)
	var file bytes.Buffer
	check(t, s.Backup(&file))
	storetest.CheckSample(t, openCopy(t, file.Bytes()))
}

func TestTheFileGrowsWhileABackupIsStuck(t *testing.T) {
	s := open(t, t.TempDir())
	copied, w := io.Pipe()
	go func() { w.CloseWithError(s.Backup(w)) }()
	defer copied.Close()
	_, err := copied.Read(make([]byte, 1))
	check(t, err)
	check(t, s.PutBlob(t.Context(), "A", store.Blob{Name: "large", Data: make([]byte, 2*growBy), Keep: time.Hour}))
	_, err = io.Copy(io.Discard, copied)
	check(t, err)
}

func TestOpenNamesCauseAndRemedy(t *testing.T) {
	edit := func(dir string, change func(*bolt.Tx) error) {
		db, err := bolt.Open(filepath.Join(dir, fileName), 0o600, nil)
		check(t, err)
		check(t, db.Update(change))
		check(t, db.Close())
	}
	for want, spoil := range map[string]func(dir string){
		"another server is using":            func(dir string) { open(t, dir) },
		"choose a folder that you can write": func(dir string) { check(t, os.WriteFile(dir, nil, 0o600)) },
		"restore it from a backup": func(dir string) {
			check(t, os.Mkdir(dir, 0o700))
			check(t, os.WriteFile(filepath.Join(dir, fileName), bytes.Repeat([]byte("text"), 9000), 0o600))
		},
		"another program made it": func(dir string) {
			check(t, os.Mkdir(dir, 0o700))
			edit(dir, func(btx *bolt.Tx) error { _, err := btx.CreateBucket([]byte("other")); return err })
		},
		`is in format 2, and this server reads format 1: upgrade`: func(dir string) {
			check(t, open(t, dir).Close())
			edit(dir, func(btx *bolt.Tx) error { return btx.Bucket([]byte(metaBucket)).Put([]byte("format"), []byte("2")) })
		},
	} {
		dir := filepath.Join(t.TempDir(), "data")
		spoil(dir)
		if _, err := Open(dir, store.Options{Node: "n"}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
	}
}

func TestABadCopyIsRefusedAndLeftAlone(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.update(t.Context(), func(t *tx) error {
		for i := range 500 {
			t.putValue(fmt.Sprintf("key%03d", i), []byte("data"), time.Hour)
		}
		return nil
	}))
	var good bytes.Buffer
	check(t, s.Backup(&good))
	half := good.Len() / 2
	var root uint64
	check(t, s.db.View(func(btx *bolt.Tx) error { root = uint64(btx.Bucket([]byte(valuesBucket)).Root()); return nil }))
	// inBranch returns the file with a change to the second element of a branch page.
	inBranch := func(change func(element []byte)) []byte {
		file := bytes.Clone(good.Bytes())
		page := file[int(root)*s.db.Info().PageSize:]
		if native.Uint16(page[8:]) != branchPage {
			t.Fatal("the values fit in one page")
		}
		change(page[headerSize+elementSize:])
		return file
	}

	for name, bad := range map[string][]byte{
		"cut short":    good.Bytes()[:half],
		"half blank":   slices.Concat(good.Bytes()[:half], make([]byte, good.Len()-half)),
		"out of order": bytes.ReplaceAll(good.Bytes(), []byte("key250"), []byte("key999")),

		"a branch's key":           inBranch(func(e []byte) { e[native.Uint32(e)] = 'z' }),
		"a branch's offset":        inBranch(func(e []byte) { native.PutUint32(e, 1<<30) }),
		"a branch to itself":       inBranch(func(e []byte) { native.PutUint64(e[8:], root) }),
		"a branch out of the file": inBranch(func(e []byte) { native.PutUint64(e[8:], 1<<40) }),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), fileName)
			check(t, os.WriteFile(path, bad, 0o600))
			if _, err := Open(filepath.Dir(path), store.Options{Node: "n"}); !strings.Contains(fmt.Sprint(err), "restore it from a backup") {
				t.Errorf("got %v, want the remedy", err)
			}
			if after, err := os.ReadFile(path); err != nil || !bytes.Equal(after, bad) {
				t.Errorf("the file changed (%v)", err)
			}
		})
	}
}

// A node asks for the marks of all its rooms every few seconds, and moves must not wait for that.
func TestMarksStayOutOfTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, a := open(t, t.TempDir()), &store.Append{Room: "A", ID: 1, Keep: time.Hour}
		check(t, s.Append(t.Context(), a))
		release := make(chan struct{})
		defer close(release)
		s.queue.Add(func(*tx) { <-release })

		marks, err := s.Marks(t.Context(), append(make([]string, 1000), a.Room))
		check(t, err)
		if want := append(make([]store.Mark, 1000), store.Mark{Head: a.Head()}); !slices.Equal(marks, want) {
			t.Errorf("got %v, want only the last to be %v", marks, a.Head())
		}
	})
}

func TestPulsesWriteOnlyWhileARoomWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		a := &store.Append{Room: "A", ID: 1, Keep: time.Hour}
		check(t, s.Append(t.Context(), a))
		before := commits(t, s)
		now := pulseFor(t, s, 10)
		_, err := s.ClaimResults(t.Context(), 0, 9, time.Second)
		check(t, err)
		if n := commits(t, s) - before; n != 0 {
			t.Fatalf("%d commits while idle", n)
		}

		check(t, s.Reschedule(t.Context(), "A", a.Head(), now+60_000))
		before = commits(t, s)
		pulseFor(t, s, 10)
		if n := commits(t, s) - before; n != 10 {
			t.Fatalf("%d commits in 10 s, want one a second", n)
		}
	})
}

func TestAfterACrashTheClockResumesFromTheLastCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, copied := open(t, t.TempDir()), t.TempDir()
		committed := pulseFor(t, s, 30) + 700
		time.Sleep(700 * time.Millisecond)
		check(t, s.Append(t.Context(), &store.Append{Room: "A", ID: 1, Keep: 100 * time.Hour}))
		check(t, s.Announce(t.Context(), "A", nil, 1))
		check(t, s.db.View(func(btx *bolt.Tx) error { return btx.CopyFile(filepath.Join(copied, fileName), 0o600) }))

		time.Sleep(time.Hour)
		s = open(t, copied)
		if now := pulseFor(t, s, 1); now != committed+1000 {
			t.Fatalf("the clock moved %d ms from the commit, want only the second since the restart", now-committed)
		}
		presence := func() []store.Presence {
			view, err := s.Read(t.Context(), "A", store.Mark{})
			check(t, err)
			return view.Side.Presence
		}
		if p := presence(); len(p) != 1 || p[0].Died != committed {
			t.Fatalf("got %+v, want a node dead since %d", p, committed)
		}
		check(t, s.update(t.Context(), func(t *tx) error {
			t.clock.reading += store.NodeMemory.Milliseconds()
			return nil
		}))
		if p := presence(); len(p) != 0 {
			t.Fatalf("%+v is still remembered", p)
		}
	})
}

func TestExpiredDataLeavesTheFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		storetest.WriteSample(t, s)
		time.Sleep(101 * 365 * 24 * time.Hour)
		pulseFor(t, s, 1)
		check(t, s.db.View(func(btx *bolt.Tx) error {
			return btx.ForEach(func(name []byte, b *bolt.Bucket) error {
				if key, _ := b.Cursor().First(); key != nil && bucket(name) != metaBucket && bucket(name) != nodesBucket {
					t.Errorf("%s still holds %q", name, key)
				}
				return nil
			})
		}))
	})
}

// inOneBatch makes the calls while the queue is held up, each after the one before.
func inOneBatch(s *Store, calls ...func()) {
	release := make(chan struct{})
	s.queue.Add(func(*tx) { <-release })
	synctest.Wait()
	var running sync.WaitGroup
	for _, call := range calls {
		running.Go(call)
		synctest.Wait()
	}
	close(release)
	running.Wait()
}

func TestAListSkipsPagesThatItsOwnBatchEmptied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const rooms = 600
		s := open(t, t.TempDir())
		appending := func(a store.Append) func() {
			return func() {
				if err := s.Append(t.Context(), &a); err != nil {
					t.Error(err)
				}
			}
		}
		var listing, unlisting []func()
		for i := range rooms {
			a := store.Append{Room: fmt.Sprint(i), ID: 1, Keep: time.Hour, Listing: &store.Listing{Order: int64(i + 1), Summary: []byte("s")}}
			listing = append(listing, appending(a))
			unlisting = append(unlisting, appending(store.Append{Room: a.Room, Parent: a.Head(), ID: 2, Listing: &store.Listing{}}))
		}
		before := commits(t, s)
		inOneBatch(s, listing...)
		if n := commits(t, s) - before; n != 1 {
			t.Errorf("%d commits for one batch", n)
		}
		inOneBatch(s, append(unlisting[1:rooms-1], func() {
			if page, err := s.List(t.Context(), store.Cursor{}, 9); err != nil || len(page) != 2 {
				t.Errorf("listed %+v (%v), want the first and the last room", page, err)
			}
		})...)
	})
}
