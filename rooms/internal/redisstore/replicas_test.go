//go:build unix

package redisstore

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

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
			conform(t, url, 1)
			tellsNothingUnreplicated(t, url, master, replica)
		},
		"Sentinel": func(t *testing.T) {
			sentinel := redistest.StartSentinel(t, "")
			tellsNothingUnreplicated(t, sentinel.URL, sentinel.Master, sentinel.Replica)
		},
		"Cluster": replicatedCluster,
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
	p := newReplicatedPair(t, url, 1)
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
		nodes[name], _ = openReplicated(t, url, 1)
		testkit.Eventually(t, "a first read", func() bool { return calls["a read"](nodes[name]) == nil })
	}
	hasty, _ := open(t, url)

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

func TestOpenComparesTheReplicasWithTheFlag(t *testing.T) {
	t.Parallel()
	master := redistest.Start(t, "--appendonly", "yes")
	redistest.Start(t).Follow(master)
	for replicas, want := range map[int]string{
		-1: "give 0 or more", 0: "a failover can lose confirmed moves", 1: "", 2: "start its replicas, or lower --redis-replicas",
	} {
		var said bytes.Buffer
		s, err := Open(t.Context(), master.URL, "", store.Options{Node: "n", Replicas: replicas}, slog.New(slog.NewTextHandler(&said, nil)))
		if err == nil {
			check(t, s.Close())
		} else {
			said.WriteString(err.Error())
		}
		if got := said.String(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("with %d replicas: got %q, want %q", replicas, got, want)
		}
	}
}
