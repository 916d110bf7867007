package storetest

import (
	"fmt"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

var sidebandCases = map[string]func(*fixture){
	"chat keeps the latest lines, once each": chats,
	"lines are amended in their places":      amends,
	"each write adds one to the revision":    revises,
	"a node replaces its own presence":       announces,
	"a node that stopped is seen to be dead": seesDeath,
	"the sideband lasts as long as the room": sidebandFollowsKeep,
}

func chats(f *fixture) {
	f.fails("in a missing room", f.Say(f.Context(), room, store.Line{ID: "a"}), store.ErrNotFound)
	f.grow(room, 1)
	var lines []store.Line
	for i := store.ChatLines + 5; i > 0; i-- { // so that ids come after others that begin with them
		line := store.Line{ID: fmt.Sprint("a-", i), Data: fmt.Appendf(nil, " line\x00 %d", i)}
		lines = append(lines, line)
		f.ok(f.Say(f.Context(), room, line))
	}
	f.ok(f.Say(f.Context(), room, store.Line{ID: "a-9", Data: []byte("again")}))
	f.same("the chat", f.side(room).Chat, lines[5:])
	f.same("the head", f.mark(room).Head, entry(1).Head)
}

func amends(f *fixture) {
	f.fails("in a missing room", f.Amend(f.Context(), room, nil), store.ErrNotFound)
	f.grow(room, 1)
	line := func(id, data string) store.Line { return store.Line{ID: id, Data: []byte(data)} }
	for _, id := range []string{"a", "ab", "b", "c"} {
		f.ok(f.Say(f.Context(), room, line(id, "as said")))
	}
	for range 2 {
		f.ok(f.Amend(f.Context(), room, []store.Line{{ID: "a"}, line("b", "new words"), {ID: "c"}, line("gone", "never kept")}))
		f.same("the chat", f.side(room).Chat, []store.Line{line("ab", "as said"), line("b", "new words")})
	}
}

func revises(f *fixture) {
	f.add(room, store.Append{Listing: listing(1)})
	known := f.mark(room)
	f.same("the first revision", known.Revision, 0)
	for i, write := range []func() error{
		func() error { return f.Say(f.Context(), room, store.Line{ID: "a"}) },
		func() error { return f.Amend(f.Context(), room, []store.Line{{ID: "a"}}) },
		func() error { return f.Announce(f.Context(), room, nil, 1) },
		func() error { return f.Announce(f.Context(), room, nil, 0) },
	} {
		f.ok(write())
		view, err := f.Read(f.Context(), room, known)
		f.ok(err)
		if view.Revision != known.Revision+1 || view.Side == nil {
			f.Fatalf("after write %d at revision %d: %+v", i, known.Revision, view)
		}
		known = view.Mark
		view, err = f.Read(f.Context(), room, known)
		f.ok(err)
		f.same("when nothing is missing", view, store.View{Mark: known})
		f.same("the mark", f.mark(room), known)
	}
}

func announces(f *fixture) {
	f.fails("in a missing room", f.Announce(f.Context(), room, nil, 1), store.ErrNotFound)
	f.grow(room, 1)
	for _, p := range []store.Presence{{Data: []byte("7 a\x00"), Spectators: 12}, {Data: []byte("b")}, {Spectators: 1}} {
		p.Node = f.name
		f.ok(f.Announce(f.Context(), room, p.Data, p.Spectators))
		f.same("the presence", f.side(room).Presence, []store.Presence{p})
	}
	f.ok(f.Announce(f.Context(), room, nil, 0))
	f.same("the presence once removed", f.side(room).Presence, []store.Presence{})
}

func seesDeath(f *fixture) {
	f.add(room, store.Append{Listing: listing(1)})
	f.ok(f.Announce(f.Context(), room, []byte("here"), 2))
	first, last := f.name, f.pulse(0).Now
	f.restart()
	restarted := f.pulse(0).Now

	f.eventually("the first node to die", func() bool { return len(f.pulse(0).Nodes) == 1 })
	f.same("the living", f.pulse(0).Nodes, []string{f.name})
	presence := f.side(room).Presence
	if len(presence) != 1 || presence[0].Node != first || presence[0].Died < last || presence[0].Died > restarted {
		f.Fatalf("got %+v, want %s dead between %d and %d", presence, first, last, restarted)
	}
	listed, err := f.List(f.Context(), store.Cursor{}, 1)
	f.ok(err)
	f.same("the presence in the list", listed[0].Presence, presence)

	f.ok(f.Announce(f.Context(), room, []byte("too"), 0))
	f.same("the nodes present", len(f.side(room).Presence), 2)
	f.same("watched by the dead alone", f.watched(9), []string{})
}

func sidebandFollowsKeep(f *fixture) {
	const short = 4 * time.Second
	f.add(room, store.Append{Keep: short, Listing: listing(1)})
	f.ok(f.Say(f.Context(), room, store.Line{ID: "a"}))
	f.ok(f.Announce(f.Context(), room, []byte("here"), 0))
	f.add("WITNESS", store.Append{Keep: short})
	f.add(room, store.Append{Keep: long})

	f.eventually("the first expiry to pass", func() bool { return f.mark("WITNESS") == store.Mark{} })
	side := f.side(room)
	f.same("lines, nodes and listings", []int{len(side.Chat), len(side.Presence), len(f.list(store.Cursor{}, 9))}, []int{1, 1, 1})
}
