package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

var logCases = map[string]func(*fixture){
	"a reader gets what it misses":       readsTail,
	"only the head can be extended":      conflicts,
	"an append may be sent again":        appendsAgain,
	"a conflict changes nothing":         conflictChangesNothing,
	"one of many racing appends wins":    func(f *fixture) { race(f, f.node) },
	"trimming forgets early entries":     trims,
	"entries and blobs are opaque":       keepsBytes,
	"marks answer for many rooms":        marksMany,
	"a room expires with all it has":     expires,
	"all is there after a restart":       survivesRestart,
	"bad and late calls fail harmlessly": refusesBadCalls,
	"rooms with like codes stay apart":   keepsRoomsApart,
}

func readsTail(f *fixture) {
	_, err := f.Read(f.Context(), room, store.Mark{})
	f.fails("a missing room", err, store.ErrNotFound)
	f.grow(room, 4)
	for _, c := range []struct {
		known store.Head
		from  int64
		whole bool
	}{
		{store.Head{}, 1, true},
		{entry(1).Head, 2, false},
		{entry(3).Head, 4, false},
		{entry(4).Head, 5, false},
		{entry(9).Head, 1, true},             // the log has shrunk, as in a failover
		{store.Head{Seq: 4, ID: 7}, 1, true}, // and grown again
		{store.Head{Seq: 2, ID: 7}, 1, true},
	} {
		view, err := f.Read(f.Context(), room, store.Mark{Head: c.known})
		f.ok(err)
		want := store.View{Mark: store.Mark{Head: entry(4).Head}, Entries: entries(c.from, 4), Whole: c.whole}
		f.same(fmt.Sprint("after ", c.known), view, want)
	}
}

func conflicts(f *fixture) {
	f.fails("a missing room", f.Append(f.Context(), next(room, entry(1).Head)), store.ErrConflict)
	f.grow(room, 3)
	for _, parent := range []store.Head{{}, entry(2).Head, entry(4).Head, {Seq: 3, ID: 7}} {
		a := next(room, parent)
		a.ID = 99
		f.fails(fmt.Sprint("after ", parent), f.Append(f.Context(), a), store.ErrConflict)
	}
	f.same("the log", f.read(room, store.Head{}).Entries, entries(1, 3))
}

func appendsAgain(f *fixture) {
	f.grow(room, 3)
	for _, parent := range []store.Head{{}, entry(1).Head, entry(2).Head} {
		a := next(room, parent)
		a.Due = 1
		f.ok(f.Append(f.Context(), a))
		a.Keep = instant
		f.ok(f.Append(f.Context(), a))
	}
	f.same("due", f.pulse(9).Due, []string{})
	f.same("the log", f.read(room, store.Head{}).Entries, entries(1, 3))
}

func conflictChangesNothing(f *fixture) {
	f.grow(room, 3)
	a := &store.Append{Room: room, Parent: entry(2).Head, ID: 99, Due: 1}
	f.fails("with a due time", f.Append(f.Context(), a), store.ErrConflict)
	a.TrimBefore, a.Keep, a.Listing, a.Blob = 3, instant, listing(1), &store.Blob{Name: "1", Keep: long}
	f.fails("with everything", f.Append(f.Context(), a), store.ErrConflict)

	_, err := f.Blob(f.Context(), room, "1")
	f.fails("the blob", err, store.ErrNotFound)
	f.same("listed", f.list(store.Cursor{}, 9), []string{})
	f.same("due", f.pulse(9).Due, []string{})
	f.same("the log", f.read(room, store.Head{}).Entries, entries(1, 3))
}

func race(f *fixture, nodes ...*node) {
	var head store.Head
	for round := range 10 {
		appends, outcomes := make([]*store.Append, 16), make([]error, 16)
		var racing sync.WaitGroup
		for i := range appends {
			appends[i] = next(room, head)
			appends[i].ID = uint64(100*round + i + 1)
			racing.Go(func() { outcomes[i] = nodes[i%len(nodes)].Append(f.Context(), appends[i]) })
		}
		racing.Wait()
		var winners []store.Head
		for i, err := range outcomes {
			if !errors.Is(err, store.ErrConflict) {
				f.ok(err)
				winners = append(winners, appends[i].Head())
			}
		}
		head = f.mark(room).Head
		f.same("the winners", winners, []store.Head{head})
	}
}

func trims(f *fixture) {
	f.grow(room, 4)
	f.add(room, store.Append{TrimBefore: 3})
	f.same("the log", f.read(room, store.Head{}).Entries, entries(3, 5))
	f.same("after a kept entry", f.read(room, entry(3).Head).Entries, entries(4, 5))
	f.same("whole after a trimmed one", f.read(room, entry(2).Head).Whole, true)

	f.add(room, store.Append{TrimBefore: 2})
	f.same("after trimming less", f.read(room, store.Head{}).Entries, entries(3, 6))
	f.add(room, store.Append{TrimBefore: 99})
	f.ok(f.Append(f.Context(), next(room, entry(6).Head))) // sent again, though its parent is gone
	f.grow(room, 1)
	f.same("the head always stays", f.read(room, store.Head{}).Entries, entries(7, 8))
}

func keepsBytes(f *fixture) {
	large := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	var head store.Head
	for _, data := range [][]byte{large, {}, []byte("[]"), []byte("12345678901234567890"), []byte("\r\n\x00")} {
		a := next(room, head)
		a.Data, a.Blob = data, &store.Blob{Name: "1", Data: data, Keep: long}
		f.ok(f.Append(f.Context(), a))
		blob, err := f.Blob(f.Context(), room, "1")
		f.ok(err)
		if got := f.read(room, head).Entries; len(got) != 1 || !bytes.Equal(got[0].Data, data) || !bytes.Equal(blob.Data, data) {
			f.Fatalf("%.20q came back changed", data)
		}
		head = a.Head()
	}
}

func marksMany(f *fixture) {
	codes := append(neighbours(600), "A", "B", "C", "A")
	for _, code := range []string{codes[0], codes[599], "A", "C", "C"} {
		f.grow(code, 1)
	}
	f.ok(f.Say(f.Context(), "C", store.Line{ID: "a"}))
	want := make([]store.Mark, len(codes))
	for _, i := range []int{0, 599, 600, 602, 603} {
		want[i] = f.read(codes[i], store.Head{}).Mark
	}
	marks, err := f.Marks(f.Context(), codes)
	f.ok(err)
	f.same("the marks", marks, want)

	marks, err = f.Marks(f.Context(), nil)
	f.ok(err)
	f.same("the marks of no rooms", len(marks), 0)
}

func expires(f *fixture) {
	f.add(room, store.Append{Due: 1, Listing: listing(1), Blob: &store.Blob{Name: "1", Keep: long}})
	f.ok(f.Say(f.Context(), room, store.Line{ID: "a"}))
	f.ok(f.Announce(f.Context(), room, []byte("here"), 3))
	f.expire(room)

	_, err := f.Read(f.Context(), room, store.Mark{})
	f.fails("reading", err, store.ErrNotFound)
	f.fails("appending", f.Append(f.Context(), next(room, entry(2).Head)), store.ErrConflict)
	_, err = f.Blob(f.Context(), room, "1")
	f.ok(err)

	f.grow(room, 1) // a new room with the same code inherits nothing
	view := f.read(room, store.Head{})
	f.same("its log", view.Entries, entries(1, 1))
	f.same("its sideband", []any{view.Revision, *view.Side}, []any{0, store.Side{}})
	f.same("due, listed and watched", [][]string{f.pulse(9).Due, f.list(store.Cursor{}, 9), f.watched(9)}, [3][]string{})
}

func survivesRestart(f *fixture) {
	WriteSample(f.T, f.Store)
	f.restart()
	CheckSample(f.T, f.Store)
}

func refusesBadCalls(f *fixture) {
	cancelled, cancel := context.WithCancel(f.Context())
	cancel()
	f.fails("a cancelled append", f.Append(cancelled, next(room, store.Head{})), context.Canceled)
	for _, a := range []*store.Append{{Room: room, ID: 1}, {Room: room, Keep: long}} {
		if err := f.Append(f.Context(), a); err == nil || errors.Is(err, store.ErrConflict) {
			f.Fatalf("appending %+v: %v", a, err)
		}
	}
	f.same("the room", f.mark(room), store.Mark{})

	f.ok(f.Close())
	f.Subscribe(room)
	if err := f.Append(f.Context(), next(room, store.Head{})); err == nil {
		f.Fatal("a closed store took an append")
	}
}

func keepsRoomsApart(f *fixture) {
	f.grow("AB", 2)
	f.grow("ABC", 3)
	f.grow("A", 1)
	f.add("AB", store.Append{TrimBefore: 3})
	f.same("the shorter code", f.read("A", store.Head{}).Entries, entries(1, 1))
	f.same("the longer code", f.read("ABC", store.Head{}).Entries, entries(1, 3))
}
