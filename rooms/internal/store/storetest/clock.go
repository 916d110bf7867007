package storetest

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

var clockCases = map[string]func(*fixture){
	"the clock runs with the wall clock":       clockRuns,
	"the clock stands still in an outage":      clockStops,
	"rooms are claimed when due, and again":    claims,
	"due times change only with the right log": reschedules,
	"a pulse claims no more than its limit":    claimsSome,
	"an expired room is not claimed":           dropsExpired,
}

func clockRuns(f *fixture) {
	began := time.Now()
	first := f.pulse(0)
	if at := first.Now; at < began.Add(-time.Second).UnixMilli() || at > time.Now().UnixMilli()+1 {
		f.Fatalf("a new clock read %d at %d", at, began.UnixMilli())
	}
	f.same("the nodes", first.Nodes, []string{f.name})

	// Many quick pulses show up any rounding. Each gap lies between two bounds known here.
	last, lastBegan, lastEnded := first.Now, began, time.Now()
	var least time.Duration
	for last < first.Now+500 {
		before := time.Now()
		now := f.pulse(0).Now
		if now < last {
			f.Fatalf("the clock went back from %d to %d", last, now)
		}
		if time.Since(lastBegan) < store.MaxGap {
			least += before.Sub(lastEnded)
		}
		last, lastBegan, lastEnded = now, before, time.Now()
		time.Sleep(1900 * time.Microsecond)
	}
	if ran := last - first.Now; ran < span(least)-2 || ran > span(time.Since(began))+2 {
		f.Fatalf("the clock ran %d ms, in between %v and %v", ran, least, time.Since(began))
	}
}

func clockStops(f *fixture) {
	before := f.pulse(0).Now
	f.add(room, store.Append{Due: before + span(store.MaxGap) + 200})
	time.Sleep(store.MaxGap + 500*time.Millisecond) // the outage
	after := f.pulse(9)
	f.same("the time that passed", after.Now-before, span(store.MaxGap))
	f.same("due", after.Due, []string{})

	f.restart()
	if now := f.pulse(0).Now; now < after.Now {
		f.Fatalf("a restart set the clock back from %d to %d", after.Now, now)
	}
}

func claims(f *fixture) {
	due := f.pulse(0).Now + 300
	f.add(room, store.Append{Due: due})
	f.grow(room, 1) // which leaves the due time alone
	for range 2 {
		f.eventually("the room to be claimed", func() bool {
			pulse := f.pulse(9)
			claimed := slices.Equal(pulse.Due, []string{room})
			if claimed != (pulse.Now >= due) {
				f.Fatalf("at %d, with the room due at %d, a pulse claimed %v", pulse.Now, due, pulse.Due)
			}
			if claimed {
				due = pulse.Now + span(store.ClaimFor)
			}
			return claimed
		})
	}
}

func reschedules(f *fixture) {
	isDue := func(what string, want bool) {
		f.Helper()
		f.same(what, len(f.pulse(9).Due) == 1, want)
	}
	f.ok(f.Reschedule(f.Context(), room, store.Head{}, 1))
	f.grow(room, 2)
	f.ok(f.Reschedule(f.Context(), room, entry(1).Head, 1))
	isDue("due by an old head", false)
	f.ok(f.Reschedule(f.Context(), room, entry(2).Head, 1))
	isDue("due by the head", true)

	head := f.add(room, store.Append{Due: 1})
	f.ok(f.Reschedule(f.Context(), room, head, store.Never))
	isDue("due once rescheduled for never", false)
	f.add(room, store.Append{Due: 1})
	f.add(room, store.Append{Due: store.Never})
	isDue("due once appended for never", false)
	f.add(room, store.Append{Due: 1, Keep: long})
	isDue("due together with other changes", true)
}

func claimsSome(f *fixture) {
	codes := neighbours(5)
	for i, code := range codes {
		f.add(code, store.Append{Due: store.Time(1 + i)})
	}
	elsewhere, err := f.Pulse(f.Context(), (store.ShardOf(room)+1)%store.Shards, 9)
	f.ok(err)
	f.same("in another shard", elsewhere.Due, []string{})
	f.same("with no allowance", f.pulse(0).Due, []string{})
	f.same("the most overdue", f.pulse(3).Due, codes[:3])
	f.same("the rest", f.pulse(2).Due, codes[3:])
}

func dropsExpired(f *fixture) {
	codes := neighbours(2)
	for _, code := range codes {
		f.add(code, store.Append{Due: 1})
	}
	f.expire(codes[0])
	f.same("due", f.pulse(9).Due, codes[1:])
}
