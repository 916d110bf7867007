package storetest

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// century keeps a sample from expiring in a fixture.
const century = 100 * 365 * 24 * time.Hour

// WriteSample stores one of everything. The stores' fixtures were made with it, so it must not change.
func WriteSample(t *testing.T, s store.Store) {
	n, ctx := &node{Store: s, t: t}, t.Context()
	n.add(room, store.Append{Keep: century})
	n.grow(room, 2)
	n.add(room, store.Append{TrimBefore: 2, Due: 5, Listing: listing(7), Blob: &store.Blob{Name: "1", Data: []byte("game"), Keep: century}})
	n.ok(s.Say(ctx, room, store.Line{ID: "a", Data: []byte("good game")}))
	n.ok(s.Announce(ctx, room, []byte("here"), 3))
	n.swap("", room, century)
	n.ok(s.Remember(ctx, player, room+"/1", century))
	n.pulse(0)
}

// CheckSample checks that a store holds what WriteSample wrote, and that the room can go on.
func CheckSample(t *testing.T, s store.Store) {
	n := &node{Store: s, t: t}
	view := n.read(room, store.Head{})
	n.same("the log", view.Entries, entries(2, 4))
	n.same("the chat", view.Side.Chat, []store.Line{{ID: "a", Data: []byte("good game")}})
	if p := view.Side.Presence; len(p) != 1 || string(p[0].Data) != "here" || p[0].Spectators != 3 || view.Revision <= 0 {
		t.Fatalf("at revision %d the presence is %+v", view.Revision, p)
	}
	listed, err := s.List(t.Context(), store.Cursor{}, 9)
	n.same("listed", n.codes(listed, err), []string{room})
	n.same("the listing", &store.Listing{Order: listed[0].Order, Summary: listed[0].Summary}, listing(7))
	n.same("watched", n.watched(9), []string{room})
	n.same("due", n.pulse(9).Due, []string{room})

	blob, err := s.Blob(t.Context(), room, "1")
	n.ok(err)
	n.same("the blob", string(blob.Data), "game")
	n.same("the value", n.swap("", "other", long), room)
	n.same("the history", n.recall(), []string{room + "/1"})
	n.same("the next head", n.add(room, store.Append{}), entry(5).Head)
}

// laterRoom holds what the first release could not store.
const laterRoom = "K7QM2X4Q"

// WriteLaterSample stores one of everything that was added after the first release. Like
// WriteSample, it must not change.
func WriteLaterSample(t *testing.T, s store.Store) {
	n := &node{Store: s, t: t}
	n.add(laterRoom, store.Append{Keep: century, Listing: openListing(8), Result: new(result(1))})
	_, err := s.Swap(t.Context(), "service", "", "id", 0)
	n.ok(err)
	_, err = s.Pulse(t.Context(), store.ShardOf(laterRoom), 0)
	n.ok(err)
}

// CheckLaterSample checks that a store holds what WriteLaterSample wrote.
func CheckLaterSample(t *testing.T, s store.Store) {
	n := &node{Store: s, t: t}
	n.same("open", n.listOpen(store.Cursor{}, 9), []string{laterRoom})
	results, err := s.ClaimResults(t.Context(), store.ShardOf(laterRoom), 9, long)
	n.ok(err)
	n.same("the results", results, []store.Result{result(1)})
	value, err := s.Value(t.Context(), "service")
	n.ok(err)
	n.same("the value", value, "id")
}
