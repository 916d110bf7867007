package boltstore

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// fillDisk sends the store's writes to /dev/full, which has no space, until the returned function is
// called. Reads go on working, since bbolt makes them through a memory map.
func fillDisk(t *testing.T, s *Store) (free func()) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	check(t, err)
	defer full.Close()
	descriptors, err := filepath.Glob("/proc/self/fd/*")
	check(t, err)
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); target != s.path {
			continue
		}
		fd, err := strconv.Atoi(filepath.Base(descriptor))
		check(t, err)
		saved, err := unix.Dup(fd)
		check(t, err)
		check(t, unix.Dup3(int(full.Fd()), fd, unix.O_CLOEXEC))
		return func() { check(t, errors.Join(unix.Dup3(saved, fd, unix.O_CLOEXEC), unix.Close(saved))) }
	}
	t.Fatal("the store's file is not open")
	return nil
}

func TestAFullDiskStopsOnlyWritesAndTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		before := pulseFor(t, s, 1)
		first := &store.Append{Room: "A", ID: 1, Keep: time.Hour, Due: before + 60_000}
		check(t, s.Append(ctx, first))
		second := &store.Append{Room: "A", Parent: first.Head(), ID: 2}

		free := fillDisk(t, s)
		inOneBatch(s, func() {
			if err := s.Append(ctx, second); !errors.Is(err, store.ErrFull) {
				t.Errorf("an append got %v, want ErrFull", err)
			}
		}, func() {
			if view, err := s.Read(ctx, "A", store.Mark{}); err != nil || view.Head != first.Head() {
				t.Errorf("a read in the same batch got %+v (%v), want the first entry", view, err)
			}
		})
		for range 3 {
			time.Sleep(time.Minute)
			if pulse, err := s.Pulse(ctx, store.ShardOf("A"), 9); !errors.Is(err, store.ErrFull) || pulse.Now != before+store.MaxGap.Milliseconds() {
				t.Errorf("a pulse got %+v (%v), want the clock stopped after %d", pulse, err, before)
			}
		}
		free()
		time.Sleep(retryEvery)
		check(t, s.Append(ctx, second))
	})
}

// A nearly full disk takes a commit that fits in the file's free pages, and refuses one that needs more.
func TestTheClockStopsWhileOnlyLargeWritesFail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		first := &store.Append{Room: "A", ID: 1, Keep: time.Hour, Due: store.Never - 1}
		check(t, s.Append(ctx, first))
		before := pulseFor(t, s, 5)
		file, err := os.Stat(s.path)
		check(t, err)
		move := &store.Append{Room: "A", Parent: first.Head(), ID: 2, Data: make([]byte, file.Size())}

		s.db.MaxSize = int(file.Size())
		if err := s.Append(ctx, move); err == nil {
			t.Fatal("a move that does not fit was stored")
		}
		var pulse store.Pulse
		for range 30 {
			time.Sleep(store.PulseEvery)
			pulse, _ = s.Pulse(ctx, 0, 0)
		}
		if ran := pulse.Now - before; ran > store.MaxGap.Milliseconds() {
			t.Errorf("the clock ran for %d ms while the move was refused", ran)
		}
		s.db.MaxSize = 0
		time.Sleep(retryEvery)
		check(t, s.Append(ctx, move))
	})
}
