package storetest

import (
	"fmt"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

var outboxCases = map[string]func(*fixture){
	"a result is stored only with its entry":   addsResults,
	"a result is claimed until it is removed":  claimsResults,
	"a result outlasts its room and a restart": keepsResults,
	"a retained result can be claimed again":   retainsResults,
}

func result(n int) store.Result {
	return store.Result{ID: fmt.Sprint("game", n), Data: fmt.Appendf(nil, "\x00result %d\xff", n)}
}

// claim claims results in the usual room's shard.
func (n *node) claim(limit int, hold time.Duration) []store.Result {
	n.t.Helper()
	results, err := n.ClaimResults(n.t.Context(), store.ShardOf(room), limit, hold)
	n.ok(err)
	return results
}

func (n *node) remove(ids ...string) {
	n.t.Helper()
	n.ok(n.RemoveResults(n.t.Context(), store.ShardOf(room), ids))
}

func addsResults(f *fixture) {
	f.grow(room, 1)
	a := next(room, entry(1).Head)
	a.Result = new(result(1))
	f.ok(f.Append(f.Context(), a))
	loser := &store.Append{Room: room, Parent: a.Parent, ID: 99, Result: new(result(2))}
	f.fails("a second result", f.Append(f.Context(), loser), store.ErrConflict)

	elsewhere, err := f.ClaimResults(f.Context(), (store.ShardOf(room)+1)%store.Shards, 9, long)
	f.ok(err)
	f.same("in another shard", elsewhere, []store.Result{})
	f.same("the results", f.claim(9, long), []store.Result{result(1)})

	f.remove(result(1).ID)
	f.ok(f.Append(f.Context(), a))
	f.same("after the append is sent again", f.claim(9, long), []store.Result{})
}

func claimsResults(f *fixture) {
	for n := range 4 {
		f.add(room, store.Append{Result: new(result(n))})
	}
	f.same("with no allowance", f.claim(0, long), []store.Result{})
	f.same("the oldest", f.claim(1, long), []store.Result{result(0)})
	f.same("the rest", f.claim(9, instant), []store.Result{result(1), result(2), result(3)})
	f.remove()
	f.remove(result(1).ID, "unknown", result(3).ID)
	var again []store.Result
	f.eventually("a claim to end", func() bool { again = f.claim(9, long); return len(again) > 0 })
	f.same("claimed again", again, []store.Result{result(2)})
	f.same("while all are held", f.claim(9, long), []store.Result{})
}

func keepsResults(f *fixture) {
	f.add(room, store.Append{Result: new(result(1))})
	f.claim(9, instant)
	f.expire(room)
	f.pulse(9)
	f.restart()
	var kept []store.Result
	f.eventually("the claim to end", func() bool { kept = f.claim(9, long); return len(kept) > 0 })
	f.same("the results", kept, []store.Result{result(1)})
}

func retainsResults(f *fixture) {
	ctx, shard := f.Context(), store.ShardOf(room)
	receipts := func(from time.Time, limit int) []store.Receipt {
		found, err := f.Receipts(ctx, shard, from, limit)
		f.ok(err)
		return found
	}
	for n := range 3 {
		f.add(room, store.Append{Result: new(result(n))})
	}
	f.ok(f.RetainResults(ctx, shard, []string{result(0).ID, "unknown", result(1).ID}))
	f.same("in the outbox", f.claim(9, long), []store.Result{result(2)})
	f.remove(result(2).ID)
	f.restart()

	all := receipts(time.Time{}, 9)
	f.same("how many are retained", len(all), 2)
	f.same("the oldest", receipts(all[0].At, 1), all[:1])
	f.same("later ones", receipts(all[1].At.Add(time.Millisecond), 9), []store.Receipt{})
	f.ok(f.ForgetResults(ctx, shard, all[:1]))
	f.ok(f.RequeueResults(ctx, shard, all))
	f.same("back in the outbox", f.claim(9, long), []store.Result{result(1)})
	f.same("still retained", receipts(time.Time{}, 9), []store.Receipt{})
}
