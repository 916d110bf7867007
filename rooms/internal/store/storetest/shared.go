package storetest

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

var sharedCases = map[string]func(*fixture){
	"one of many racing nodes wins":          func(f *fixture) { race(f, f.node, f.open(), f.open()) },
	"other nodes' writes are noticeed":       noticesOthers,
	"notices follow the subscriptions":       resubscribes,
	"nodes share a clock and its claims":     sharesClock,
	"spectators add up across the nodes":     addsSpectators,
	"a thousand subscriptions are confirmed": subscribesMany,
	"any name can be notified":               notifies,
	"one node holds a result":                sharesResults,
}

func (n *node) notice() store.Notice {
	n.t.Helper()
	select {
	case h := <-n.notices:
		return h
	case <-time.After(testkit.Patience):
		n.t.Fatal("no notice came")
		return store.Notice{}
	}
}

func (n *node) listen(code string) {
	n.t.Helper()
	n.Subscribe(code)
	n.same("the notice of a subscription", n.notice(), store.Notice{Room: code})
}

// appendNotice is the notice of the usual entry at a place in the usual room's log.
func (f *fixture) appendNotice(seq int64) store.Notice {
	notice := store.Notice{Room: room}
	if f.bareNotices {
		return notice
	}
	if notice.Entry = entry(seq); seq > 1 {
		notice.Parent = entry(seq - 1).Head
	}
	return notice
}

func noticesOthers(f *fixture) {
	other := f.open()
	f.listen(room)
	other.grow(room, 1) // by a node that has not subscribed
	f.same("the notice of a creation", f.notice(), f.appendNotice(1))

	other.listen(room)
	other.grow(room, 1)
	other.ok(other.Append(f.Context(), next(room, entry(1).Head))) // sent again
	other.add(room, store.Append{Due: 1})
	other.ok(other.Say(f.Context(), room, store.Line{ID: "a"}))
	other.ok(other.Announce(f.Context(), room, nil, 1))
	for _, want := range []store.Notice{f.appendNotice(2), f.appendNotice(3), {Room: room}, {Room: room}} {
		f.same("the next notice", f.notice(), want)
	}

	f.grow(room, 1)
	f.same("the first notice to the writer of the rest", other.notice(), f.appendNotice(4))
}

func resubscribes(f *fixture) {
	other, sibling := f.open(), neighbours(1)[0]
	f.listen(room)
	f.listen(sibling)
	f.Unsubscribe(room)
	other.grow(room, 1)
	other.grow(sibling, 1)
	f.same("the only room noticeed", f.notice().Room, sibling)

	f.listen(room)
	f.Unsubscribe(room)
	f.listen(room) // at once, so that the two changes may meet
	other.grow(room, 1)
	f.same("the notice", f.notice(), f.appendNotice(2))
}

func subscribesMany(f *fixture) {
	codes := neighbours(1000)
	for _, code := range codes {
		f.Subscribe(code)
	}
	noticeed := map[string]bool{}
	for len(noticeed) < len(codes) {
		noticeed[f.notice().Room] = true
	}
}

func sharesClock(f *fixture) {
	other := f.open()
	f.add(room, store.Append{Due: 1})
	first, second := f.pulse(9), other.pulse(9)
	f.same("the claims", [][]string{first.Due, second.Due}, [][]string{{room}, {}})
	f.same("the nodes", second.Nodes, slices.Sorted(slices.Values([]string{f.name, other.name})))

	time.Sleep(store.MaxGap + 100*time.Millisecond) // an outage
	after := f.pulse(0)
	f.same("the time that passed", after.Now-second.Now, span(store.MaxGap))
	f.same("the nodes after an outage", after.Nodes, second.Nodes)
}

func addsSpectators(f *fixture) {
	other := f.open()
	for _, code := range []string{"A", "B"} {
		f.add(code, store.Append{Listing: listing(1)})
	}
	f.ok(f.Announce(f.Context(), "A", nil, 2))
	f.ok(other.Announce(f.Context(), "A", nil, 2))
	f.ok(f.Announce(f.Context(), "B", nil, 3))
	f.same("watched", f.watched(9), []string{"A", "B"})
	f.ok(other.Announce(f.Context(), "A", nil, 0))
	f.same("the presence left", f.side("A").Presence, []store.Presence{{Node: f.name, Spectators: 2}})
}

func notifies(f *fixture) {
	const topic = "tournament:K7QM"
	other := f.open()
	f.listen(topic)
	other.ok(other.Notify(f.Context(), "nobody listens"))
	other.ok(other.Notify(f.Context(), topic))
	f.same("the notice", f.notice(), store.Notice{Room: topic})
}

func sharesResults(f *fixture) {
	other := f.open()
	f.add(room, store.Append{Result: new(result(1))})
	f.same("the claims", [][]store.Result{other.claim(9, long), f.claim(9, long)}, [][]store.Result{{result(1)}, {}})
}
