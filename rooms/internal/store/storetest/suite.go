// Package storetest holds every store to the promises of package store.
package storetest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Opener opens one more handle on the same rooms.
type Opener func(store.Options) (store.Store, error)

// Subject is a kind of store.
type Subject struct {
	// Fresh returns the way to open storage that is empty, and the test's own.
	Fresh func(t *testing.T) Opener
	// Shared says that several handles may be open at once.
	Shared bool
	// BareNotices says that no notice has an entry.
	BareNotices bool
}

// Run runs the suite. Several cases run at once, since some spend seconds waiting on the clock. All at
// once, they would make a busy machine miss the store's timeout.
func Run(t *testing.T, subject Subject) {
	cases := map[string]func(*fixture){}
	for _, group := range []map[string]func(*fixture){logCases, clockCases, sidebandCases, directoryCases, outboxCases} {
		maps.Copy(cases, group)
	}
	if subject.Shared {
		maps.Copy(cases, sharedCases)
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, 6)
	for name, test := range cases {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(name, func(t *testing.T) {
				f := &fixture{T: t, opener: subject.Fresh(t), bareNotices: subject.BareNotices}
				f.node = f.open()
				test(f)
			})
		})
	}
	running.Wait()
}

// The cases' usual room, player and time to keep things. What should expire is kept for an instant.
const (
	player  = "susan"
	room    = "K7QM2X4P"
	long    = time.Hour
	instant = time.Millisecond
)

// fixture is a test and the node that it mainly uses.
type fixture struct {
	*testing.T
	*node
	opener      Opener
	bareNotices bool
}

// node is an open store, with helpers that fail the test on an error.
type node struct {
	store.Store
	t       *testing.T
	name    string
	notices chan store.Notice
}

func (f *fixture) open() *node {
	f.Helper()
	n := &node{t: f.T, name: rand.Text(), notices: make(chan store.Notice, 4096)}
	var err error
	n.Store, err = f.opener(store.Options{Node: n.name, Notice: func(h store.Notice) { n.notices <- h }})
	n.ok(err)
	f.Cleanup(func() { n.ok(n.Close()) })
	return n
}

// restart replaces the fixture's node with another.
func (f *fixture) restart() {
	f.Helper()
	f.ok(f.Close())
	f.node = f.open()
}

func (n *node) ok(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n *node) fails(what string, err, want error) {
	n.t.Helper()
	if !errors.Is(err, want) {
		n.t.Fatalf("%s: got the error %v, want %v", what, err, want)
	}
}

// same compares values as printed, so that nil and empty are alike.
func (n *node) same(what string, got, want any) {
	n.t.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		n.t.Fatalf("%s:\n got %.600s\nwant %.600s", what, g, w)
	}
}

// next returns an append of the usual entry after the parent.
func next(code string, parent store.Head) *store.Append {
	e := entry(parent.Seq + 1)
	a := &store.Append{Room: code, Parent: parent, ID: e.ID, Data: e.Data}
	if parent.Seq == 0 {
		a.Keep = long
	}
	return a
}

// entry returns the usual entry at a place in a log. Its id needs all 64 bits.
func entry(seq int64) store.Entry {
	return store.Entry{Head: store.Head{Seq: seq, ID: 1<<63 + uint64(seq)}, Data: fmt.Appendf(nil, "\x00entry %d\xff", seq)}
}

func entries(from, to int64) []store.Entry {
	var all []store.Entry
	for seq := from; seq <= to; seq++ {
		all = append(all, entry(seq))
	}
	return all
}

// add appends the usual entry to a room, which may be new, with the other changes given.
func (n *node) add(code string, with store.Append) store.Head {
	n.t.Helper()
	a := next(code, n.mark(code).Head)
	a.TrimBefore, a.Due, a.Listing, a.Blob, a.Result = with.TrimBefore, with.Due, with.Listing, with.Blob, with.Result
	if with.Keep != 0 {
		a.Keep = with.Keep
	}
	n.ok(n.Append(n.t.Context(), a))
	return a.Head()
}

func (n *node) grow(code string, count int) {
	n.t.Helper()
	for range count {
		n.add(code, store.Append{})
	}
}

func (n *node) mark(code string) store.Mark {
	n.t.Helper()
	marks, err := n.Marks(n.t.Context(), []string{code})
	n.ok(err)
	return marks[0]
}

func (n *node) read(code string, known store.Head) store.View {
	n.t.Helper()
	view, err := n.Read(n.t.Context(), code, store.Mark{Head: known, Revision: store.Unknown})
	n.ok(err)
	return view
}

func (n *node) side(code string) *store.Side {
	n.t.Helper()
	return n.read(code, store.Head{}).Side
}

// pulse pulses the usual room's shard.
func (n *node) pulse(limit int) store.Pulse {
	n.t.Helper()
	pulse, err := n.Pulse(n.t.Context(), store.ShardOf(room), limit)
	n.ok(err)
	return pulse
}

func (n *node) expire(code string) {
	n.t.Helper()
	n.add(code, store.Append{Keep: instant})
	n.eventually("the room to expire", func() bool { return n.mark(code) == store.Mark{} })
}

// neighbours returns codes in the usual room's shard.
func neighbours(count int) []string {
	var codes []string
	for i := 0; len(codes) < count; i++ {
		if code := fmt.Sprintf("N%07d", i); store.ShardOf(code) == store.ShardOf(room) {
			codes = append(codes, code)
		}
	}
	return codes
}

func (n *node) eventually(what string, happened func() bool) {
	n.t.Helper()
	testkit.Eventually(n.t, what, happened)
}

func span(d time.Duration) store.Time { return d.Milliseconds() }
