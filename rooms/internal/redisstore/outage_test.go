package redisstore

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// pair is two nodes: one writes a room, and the other listens.
type pair struct {
	t                *testing.T
	writer, listener *Store
	notices          chan store.Notice
	head             store.Head
}

const room = "K7QM2X4P"

func newPair(t *testing.T, url string) *pair { return newReplicatedPair(t, url, store.AllReplicas) }

func newReplicatedPair(t *testing.T, url string, replicas int) *pair {
	p := &pair{t: t}
	p.writer, _ = openReplicated(t, url, replicas)
	p.listener, p.notices = openReplicated(t, url, replicas)
	p.listener.Subscribe(room)
	p.awaitBareNotice()
	p.play()
	return p
}

func (p *pair) awaitBareNotice() {
	p.t.Helper()
	testkit.Eventually(p.t, "a bare notice", func() bool { return len(p.notices) > 0 && (<-p.notices).Entry.Seq == 0 })
}

func (p *pair) next() *store.Append {
	return &store.Append{Room: room, Parent: p.head, ID: uint64(time.Now().UnixNano()), Keep: time.Hour}
}

// write sends one entry until it is stored.
func (p *pair) write() {
	p.t.Helper()
	a, began := p.next(), time.Now()
	testkit.Eventually(p.t, "an append to succeed", func() bool {
		err := p.writer.Append(p.t.Context(), a)
		if errors.Is(err, store.ErrConflict) {
			p.t.Fatal(err)
		}
		return err == nil
	})
	if took := time.Since(began); took > 100*time.Millisecond {
		p.t.Logf("an append took %v", took)
	}
	p.head = a.Head()
}

// play writes until the listener hears of an entry, and checks that each was stored once.
func (p *pair) play() {
	p.t.Helper()
	before := p.head.Seq
	for len(p.notices) > 0 {
		<-p.notices
	}
	testkit.Eventually(p.t, "an entry to be noticeed", func() bool {
		p.write()
		heard := false
		for len(p.notices) > 0 {
			heard = (<-p.notices).Entry.Seq > before || p.listener.shardOf(room).pipeline.replicas.awaited.Load() || heard
		}
		return heard
	})
	var view store.View
	testkit.Eventually(p.t, "a read to succeed", func() bool {
		var err error
		view, err = p.listener.Read(p.t.Context(), room, store.Mark{})
		return err == nil
	})
	if view.Head != p.head || int64(len(view.Entries)) != p.head.Seq {
		p.t.Fatalf("the log has %d entries up to %v, want %v", len(view.Entries), view.Head, p.head)
	}
}

// replicated waits until a replica has the whole log.
func (p *pair) replicated(replica *redistest.Server) {
	testkit.Eventually(p.t, "the replica to have the log", func() bool {
		conn := replica.Client.Conn()
		defer conn.Close()
		conn.ReadOnly(p.t.Context())
		return conn.LLen(p.t.Context(), p.writer.shardOf(room).log(room)).Val() == p.head.Seq
	})
}

func TestOutages(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"a harmed link":                 harmedLink,
		"a slow start":                  slowStart,
		"a restart":                     restart,
		"a full Redis":                  full,
		"a Sentinel failover":           sentinelFailover,
		"a Cluster in trouble":          clusterInTrouble,
		"a failover behind one address": failoverBehindOneAddress,
	})
}

func harmedLink(t *testing.T) {
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server)
	p := newPair(t, proxy.URL)
	for _, harm := range []func(){
		func() { server.Do("SCRIPT", "FLUSH") },
		proxy.LoseReplies,
		func() { proxy.DelayReplies(store.Timeout) },
		func() { proxy.CutSubscriptions(); p.awaitBareNotice() },
		func() { proxy.SilenceSubscriptions(); p.awaitBareNotice() },
	} {
		harm()
		p.play()
	}
}

func slowStart(t *testing.T) {
	server := redistest.Start(t)
	server.Do("CLIENT", "PAUSE", (4 * attemptTimeout).Milliseconds())
	newPair(t, server.URL)
}

func restart(t *testing.T) {
	server := redistest.Start(t, "--appendonly", "yes")
	p := newPair(t, server.URL)
	server.Kill()
	for range 50 { // enough failures for go-redis to stop dialling on demand
		if err := p.writer.Append(t.Context(), p.next()); err == nil || errors.Is(err, store.ErrConflict) {
			t.Fatalf("an append to a dead Redis: %v", err)
		}
	}
	server.Restart()
	p.play()
}

func full(t *testing.T) {
	server, ctx := redistest.Start(t), t.Context()
	p := newPair(t, server.URL)
	s, shard, blob := p.writer, store.ShardOf(room), store.Blob{Name: "1", Keep: time.Hour}
	check(t, s.Announce(ctx, room, nil, 1))
	check(t, s.Remember(ctx, "susan", "a", time.Hour))
	before, err := s.Pulse(ctx, shard, 9)
	check(t, err)
	finished := &store.Append{Room: "OVER", ID: 1, Keep: time.Hour, Result: &store.Result{ID: "game"}}
	check(t, s.Append(ctx, finished))
	stored := dump(t, server)

	server.Do("CONFIG", "SET", "maxmemory", 1)
	_, pulseErr := s.Pulse(ctx, shard, 9)
	_, swapErr := s.Swap(ctx, "name", "", "value", time.Hour)
	for i, err := range []error{
		pulseErr, swapErr,
		s.Append(ctx, &store.Append{Room: room, Parent: p.head, ID: 1}),
		s.Append(ctx, &store.Append{Room: room, Parent: p.head, ID: 1, Due: store.Never}),
		s.Append(ctx, &store.Append{Room: room, Parent: p.head, ID: 1, TrimBefore: 99, Listing: &store.Listing{}, Blob: &blob}),
		s.Append(ctx, &store.Append{Room: "NEW", ID: 1, Keep: time.Hour}),
		s.Reschedule(ctx, room, p.head, 1),
		s.Say(ctx, room, store.Line{ID: "a"}),
		s.Announce(ctx, room, nil, 0),
		s.PutBlob(ctx, room, blob),
		s.Remember(ctx, "susan", "a", time.Hour),
	} {
		if !errors.Is(err, store.ErrFull) {
			t.Errorf("write %d: got %v, want Redis's refusal", i, err)
		}
	}
	if now := dump(t, server); now != stored {
		t.Errorf("the keys changed from\n%s\nto\n%s", stored, now)
	}
	late, _ := open(t, server.URL)
	_, err = late.Read(ctx, room, store.Mark{})
	check(t, err)

	results, err := late.ClaimResults(ctx, store.ShardOf(finished.Room), 9, time.Hour)
	if err != nil || len(results) != 1 {
		t.Errorf("claimed %v (%v), want the result", results, err)
	}
	check(t, late.RemoveResults(ctx, store.ShardOf(finished.Room), []string{"game"}))

	time.Sleep(store.MaxGap)
	stopped, err := s.Pulse(ctx, shard, 9)
	if !errors.Is(err, store.ErrFull) || stopped.Now != before.Now+store.MaxGap.Milliseconds() || !slices.Contains(stopped.Nodes, s.node) {
		t.Errorf("after %+v a pulse got %+v (%v), want the stopped clock and this node", before, stopped, err)
	}
	server.Do("CONFIG", "SET", "maxmemory", 0)
	if after, err := s.Pulse(ctx, shard, 9); err != nil || after.Now != before.Now+store.MaxGap.Milliseconds() {
		t.Errorf("the clock went from %d to %d (%v), want a step of MaxGap", before.Now, after.Now, err)
	}
	p.play()
}

func sentinelFailover(t *testing.T) {
	sentinel := redistest.StartSentinel(t, "secret")
	p := newPair(t, sentinel.URL)
	sentinel.AwaitReplica()
	sentinel.Failover(true)
	p.play()
}

func clusterInTrouble(t *testing.T) {
	cluster := redistest.StartCluster(t)
	p := newPair(t, cluster.URL)
	key := p.writer.shardOf(room).clock
	cluster.MoveSlot(key)
	p.play()

	master := cluster.Owner(key)
	cluster.AddReplicas()
	p.replicated(cluster.Replicas[slices.Index(cluster.Masters, master)])
	healthy := 0
	for cluster.Owner(p.writer.shards[healthy].clock) == master {
		healthy++
	}

	// While a call waits on a master that has gone quiet, another master's shard answers.
	master.Do("CLIENT", "PAUSE", testkit.Patience.Milliseconds())
	stuck := p.writer.shardOf(room).pipeline.start(recallScript, 1, key)
	_, err := p.writer.Pulse(t.Context(), healthy, 0)
	check(t, err)
	if _, err := stuck.wait(t.Context()); err == nil {
		t.Fatal("a paused master answered")
	}

	cluster.Failover(master, true)
	p.play()
}

// The writer subscribes too, so the new master sends notices only if it has the listener's subscription.
func failoverBehindOneAddress(t *testing.T) {
	master, replica := redistest.Start(t), redistest.Start(t)
	replica.Follow(master)
	proxy := redistest.StartProxy(t, master)
	p := newPair(t, proxy.URL)
	p.writer.Subscribe(room)
	p.replicated(replica)

	replica.Do("REPLICAOF", "NO", "ONE")
	proxy.Redirect(replica)
	master.Follow(replica)
	channel := p.writer.shardOf(room).log(room)
	testkit.Eventually(t, "both nodes to subscribe on the new master", func() bool {
		for _, s := range []*Store{p.writer, p.listener} {
			_, _ = s.Pulse(t.Context(), 0, 0) // as a node does, whatever the outcome
		}
		return replica.Client.PubSubNumSub(t.Context(), channel).Val()[channel] == 2
	})
	p.play()
}
