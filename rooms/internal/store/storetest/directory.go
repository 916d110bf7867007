package storetest

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

var directoryCases = map[string]func(*fixture){
	"pages of the list join up":        pages,
	"a listing changes and ends":       relists,
	"expired rooms leave a page full":  skipsExpired,
	"rooms rank by their spectators":   ranks,
	"a value is swapped only if known": swaps,
	"a blob expires by itself":         keepsBlobs,
	"a history holds the latest once":  remembers,
	"a history forgets one game":       forgets,
	"open rooms have their own list":   listsOpen,
}

func listing(order int64) *store.Listing {
	return &store.Listing{Order: order, Summary: fmt.Appendf(nil, "summary %d", order)}
}

func (n *node) codes(listed []store.Listed, err error) []string {
	n.t.Helper()
	n.ok(err)
	var codes []string
	for _, l := range listed {
		codes = append(codes, l.Room)
	}
	return codes
}

func (n *node) list(after store.Cursor, limit int) []string {
	n.t.Helper()
	return n.codes(n.List(n.t.Context(), after, limit))
}

func (n *node) watched(limit int) []string {
	n.t.Helper()
	return n.codes(n.MostWatched(n.t.Context(), limit))
}

func pages(f *fixture) {
	var want []store.Listed
	for i, code := range append([]string{"A", "B", "C", "D", "E", "F"}, neighbours(18)...) {
		l := listing(1<<53 - 4 + int64(i/8)) // ties, within and across shards, at the largest orders
		f.add(code, store.Append{Listing: l})
		want = append(want, store.Listed{Cursor: store.Cursor{Order: l.Order, Room: code}, Summary: l.Summary})
	}
	slices.Reverse(want)
	f.grow("PRIVATE", 1)
	for _, size := range []int{1, 5, 24, 100} {
		var got []store.Listed
		for after := (store.Cursor{}); len(got) <= len(want); after = got[len(got)-1].Cursor {
			page, err := f.List(f.Context(), after, size)
			f.ok(err)
			f.same("the page's length", len(page), min(size, len(want)-len(got)))
			if got = append(got, page...); len(page) < size {
				break
			}
		}
		f.same(fmt.Sprint("in pages of ", size), got, want)
	}
	f.same("a page of none", f.list(store.Cursor{}, 0), []string{})
}

func relists(f *fixture) {
	f.add("A", store.Append{Listing: listing(1)})
	f.add("B", store.Append{Listing: listing(2)})
	f.add("A", store.Append{Listing: listing(3)})
	f.add("A", store.Append{Keep: long})
	listed, err := f.List(f.Context(), store.Cursor{}, 9)
	f.same("the order", f.codes(listed, err), []string{"A", "B"})
	f.same("the summary", listed[0].Summary, listing(3).Summary)

	f.add("A", store.Append{Listing: &store.Listing{}})
	f.same("once unlisted", f.list(store.Cursor{}, 9), []string{"B"})
	f.same("after a room that has left", f.list(listed[0].Cursor, 9), []string{"B"})
}

func skipsExpired(f *fixture) {
	for i, code := range []string{"A", "B", "C", "D", "E", "F"} {
		f.add(code, store.Append{Listing: listing(int64(1 + i))})
		f.ok(f.Announce(f.Context(), code, nil, 1+i))
	}
	f.expire("F")
	f.same("watched", f.watched(2), []string{"E", "D"})
	f.expire("E")
	f.expire("C")
	f.same("listed", f.list(store.Cursor{}, 2), []string{"D", "B"})
}

func ranks(f *fixture) {
	for code, spectators := range map[string]int{"A": 9, "B": 10, "C": 0, "D": 2} {
		f.add(code, store.Append{Listing: listing(1)})
		f.ok(f.Announce(f.Context(), code, []byte("players"), spectators))
	}
	f.grow("LATE", 1)
	f.ok(f.Announce(f.Context(), "LATE", nil, 50))
	f.same("listed rooms only", f.watched(9), []string{"B", "A", "D"})

	f.add("LATE", store.Append{Listing: listing(7)})
	top, err := f.MostWatched(f.Context(), 1)
	f.ok(err)
	f.same("once it is listed", top, []store.Listed{{
		Cursor: store.Cursor{Order: 7, Room: "LATE"}, Summary: listing(7).Summary,
		Presence: []store.Presence{{Node: f.name, Spectators: 50}},
	}})

	f.add("LATE", store.Append{Listing: &store.Listing{}})
	f.ok(f.Announce(f.Context(), "B", nil, 0))
	f.ok(f.Announce(f.Context(), "A", nil, 1))
	f.same("after changes", f.watched(9), []string{"D", "A"})
}

func (n *node) swap(old, next string, keep time.Duration) string {
	n.t.Helper()
	value, err := n.Swap(n.t.Context(), "quick:5x5", old, next, keep)
	n.ok(err)
	return value
}

func swaps(f *fixture) {
	for _, c := range [][3]string{{"x", "a", ""}, {"", "a", "a"}, {"", "b", "a"}, {"a", "b", "b"}, {"a", "b", "b"}, {"b", "", ""}, {"", "c", "c"}} {
		f.same(fmt.Sprintf("swapping %q for %q", c[0], c[1]), f.swap(c[0], c[1], long), c[2])
	}
	f.swap("c", "d", instant)
	f.eventually("the value to expire", func() bool { return f.swap("", "e", long) == "e" })

	f.swap("e", "for ever", 0)
	time.Sleep(10 * instant)
	f.pulse(0)
	f.same("a value with no expiry", f.value(), "for ever")
	f.swap("for ever", "", 0)
	f.same("a value that is unset", f.value(), "")
}

func (n *node) value() string {
	n.t.Helper()
	value, err := n.Value(n.t.Context(), "quick:5x5")
	n.ok(err)
	return value
}

func keepsBlobs(f *fixture) {
	f.ok(f.PutBlob(f.Context(), room, store.Blob{Name: "1", Data: []byte("old"), Keep: instant}))
	f.ok(f.PutBlob(f.Context(), room, store.Blob{Name: "1", Data: []byte("new"), Keep: long}))
	f.ok(f.PutBlob(f.Context(), room, store.Blob{Name: "2", Data: []byte("brief"), Keep: instant}))
	f.eventually("a blob to expire", func() bool {
		_, err := f.Blob(f.Context(), room, "2")
		return errors.Is(err, store.ErrNotFound)
	})
	f.pulse(0)

	blob, err := f.Blob(f.Context(), room, "1")
	f.ok(err)
	if blob.Name != "1" || string(blob.Data) != "new" || blob.Keep > long || blob.Keep < long/2 {
		f.Fatalf("got %+v", blob)
	}
	_, err = f.Blob(f.Context(), "OTHER", "1")
	f.fails("another room's", err, store.ErrNotFound)
}

func (n *node) recall() []string {
	n.t.Helper()
	refs, err := n.Recall(n.t.Context(), player)
	n.ok(err)
	return refs
}

func remembers(f *fixture) {
	f.same("a stranger's", f.recall(), []string{})
	var want []string
	for i := range store.HistoryLength + 3 {
		want = slices.Insert(want, 0, fmt.Sprint(room, "/", i))
		f.ok(f.Remember(f.Context(), player, want[0], long))
	}
	f.ok(f.Remember(f.Context(), player, want[1], long))
	f.ok(f.Remember(f.Context(), player, want[1], long))
	want[0], want[1] = want[1], want[0]
	f.same("the history", f.recall(), want[:store.HistoryLength])

	f.ok(f.Remember(f.Context(), player, want[0], instant))
	f.eventually("the history to expire", func() bool { return len(f.recall()) == 0 })
}

func forgets(f *fixture) {
	f.ok(f.Forget(f.Context(), player, "a"))
	for _, ref := range []string{"a", "b", "c"} {
		f.ok(f.Remember(f.Context(), player, ref, long))
	}
	f.ok(f.Forget(f.Context(), player, "b"))
	f.ok(f.Forget(f.Context(), player, "b"))
	f.same("the history", f.recall(), []string{"c", "a"})
}

func (n *node) listOpen(after store.Cursor, limit int) []string {
	n.t.Helper()
	return n.codes(n.ListOpen(n.t.Context(), after, limit))
}

func openListing(order int64) *store.Listing {
	l := listing(order)
	l.Open = true
	return l
}

func listsOpen(f *fixture) {
	for i, code := range []string{"A", "B", "C", "D", "E"} {
		f.add(code, store.Append{Listing: openListing(int64(1 + i))})
	}
	f.add("F", store.Append{Listing: listing(6)})
	f.add("E", store.Append{Keep: long})
	f.same("all", f.list(store.Cursor{}, 9), []string{"F", "E", "D", "C", "B", "A"})
	f.same("the first page", f.listOpen(store.Cursor{}, 2), []string{"E", "D"})
	f.same("the next page", f.listOpen(store.Cursor{Order: 4, Room: "D"}, 2), []string{"C", "B"})

	f.add("E", store.Append{Listing: listing(5)})
	f.add("D", store.Append{Listing: &store.Listing{Open: true}})
	f.expire("C")
	f.add("F", store.Append{Listing: openListing(6)})
	f.same("after changes", f.listOpen(store.Cursor{}, 3), []string{"F", "B", "A"})
}
