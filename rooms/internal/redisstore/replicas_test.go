//go:build unix

package redisstore

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

func TestReplicas(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"standalone": func(t *testing.T) {
			master, replica := redistest.Start(t), redistest.Start(t)
			replica.Follow(master)
			url := documentedUser(t, master)
			conform(t, url, 1, true)
			tellsNothingUnreplicated(t, url, master, replica)
		},
		"Sentinel": func(t *testing.T) {
			sentinel := redistest.StartSentinel(t, "")
			tellsNothingUnreplicated(t, sentinel.URL, sentinel.Master, sentinel.Replica)
		},
		"Cluster":                     replicatedCluster,
		"counted as they come and go": countsReplicas,
		"more than there are": func(t *testing.T) {
			_, err := Open(t.Context(), redistest.Start(t).URL, "", store.Options{Node: "n", Replicas: 1}, nil)
			if text := fmt.Sprint(err); !strings.Contains(text, "0 of 1") || !strings.Contains(text, "start its replicas") {
				t.Errorf("got %q, want the count and the remedy", text)
			}
		},
	})
}

func replicatedCluster(t *testing.T) {
	cluster := redistest.StartCluster(t)
	cluster.AddReplicas()
	key := newShard(DefaultPrefix, store.ShardOf(room)).clock
	i := slices.Index(cluster.Masters, cluster.Owner(key))
	p := tellsNothingUnreplicated(t, cluster.URL, cluster.Masters[i], cluster.Replicas[i])

	cluster.MoveSlot(key)
	p.play()
	for _, crash := range []bool{false, true} {
		cluster.Failover(cluster.Owner(key), crash)
		cluster.Rejoin()
		p.play()
	}
}

// tellsNothingUnreplicated freezes the replica of the usual room's master, and has a node that does
// not wait change the room. No call of a node that waits may then succeed, even if it writes nothing.
func tellsNothingUnreplicated(t *testing.T, url string, master, replica *redistest.Server) *pair {
	ctx, shard := t.Context(), store.ShardOf(room)
	p := newPair(t, url)
	a := p.next()
	calls := map[string]func(*Store) error{
		"a read":     func(s *Store) error { _, err := s.Read(ctx, room, store.Mark{}); return err },
		"marks":      func(s *Store) error { _, err := s.Marks(ctx, []string{room}); return err },
		"the list":   func(s *Store) error { _, err := s.List(ctx, store.Cursor{}, 9); return err },
		"results":    func(s *Store) error { _, err := s.ClaimResults(ctx, shard, 9, time.Second); return err },
		"a repeat":   func(s *Store) error { return s.Append(ctx, a) },
		"a conflict": func(s *Store) error { return s.Append(ctx, &store.Append{Room: room, Parent: a.Parent, ID: 1}) },
		"chat":       func(s *Store) error { return s.Say(ctx, room, store.Line{ID: "a"}) },
		"presence":   func(s *Store) error { return s.Announce(ctx, room, nil, 1) },
	}
	// Each call has a node of its own, whose earlier writes the replica has confirmed.
	nodes := map[string]*Store{}
	for name := range calls {
		nodes[name], _ = open(t, url)
		testkit.Eventually(t, "a first read", func() bool { return calls["a read"](nodes[name]) == nil })
	}
	hasty, _ := openReplicated(t, url, 0)

	replica.Signal(syscall.SIGSTOP)
	check(t, hasty.Append(ctx, a))
	p.head = a.Head()
	var calling sync.WaitGroup
	for name, call := range calls {
		calling.Go(func() {
			if err := call(nodes[name]); err == nil || errors.Is(err, store.ErrConflict) {
				t.Errorf("%s told of an entry that the replica lacks (%v)", name, err)
			}
		})
	}
	calling.Wait()
	for len(p.notices) > 0 {
		if notice := <-p.notices; notice.Entry.Seq != 0 {
			t.Errorf("got the notice %+v, want only bare ones", notice)
		}
	}

	// Only the first heartbeat that fails may reach the clock.
	pulseFails := func() bool { _, err := p.writer.Pulse(ctx, shard, 0); return errors.Is(err, store.ErrNoReplicas) }
	testkit.Eventually(t, "a heartbeat to name the cause", pulseFails)
	stopped := master.Do("GET", p.writer.shards[shard].clock)
	testkit.Eventually(t, "another heartbeat to fail", pulseFails)
	if clock := master.Do("GET", p.writer.shards[shard].clock); clock != stopped {
		t.Errorf("without the replica, the clock went from %v to %v", stopped, clock)
	}

	replica.Signal(syscall.SIGCONT)
	p.play()
	return p
}

func countsReplicas(t *testing.T) {
	master, first, second := redistest.Start(t), redistest.Start(t), redistest.Start(t)
	address := redistest.StartProxy(t, master)
	p := newPair(t, address.URL)
	key := p.writer.shards[0].replicas
	stored := func() []string { return strings.Fields(master.Client.Get(t.Context(), key).Val()) }
	awaitCount := func(want string) {
		t.Helper()
		testkit.Eventually(t, "a count of "+want, func() bool { p.write(); return len(stored()) > 0 && stored()[0] == want })
	}
	first.Follow(master)
	second.Follow(master)
	awaitCount("2")

	// A node that starts while a replica is gone waits for it as the others do.
	second.Kill()
	late := newStore(redis.NewClient(&redis.Options{Addr: master.Addr}), DefaultPrefix, store.Options{Replicas: store.AllReplicas}, slog.New(slog.DiscardHandler))
	defer late.Close()
	for _, s := range []*Store{p.writer, late} {
		testkit.Eventually(t, "a read to lack a replica", func() bool {
			_, err := s.Read(t.Context(), room, store.Mark{})
			if err == nil {
				t.Fatal("a read succeeded without one of the replicas")
			}
			return errors.Is(err, store.ErrNoReplicas)
		})
	}
	master.Do("SET", key, fmt.Sprint("2 ", stored()[1], " ", time.Now().Add(-replicaGrace-time.Second).UnixMilli()))
	awaitCount("1")

	// The replica that is promoted is not waited for.
	master.Kill()
	first.Do("REPLICAOF", "NO", "ONE")
	address.Redirect(first)
	master = first
	p.write()
	if got := stored(); got[0] != "0" || got[2] != "0" {
		t.Errorf("after a failover the count is %q, want 0 at once", got)
	}
}
