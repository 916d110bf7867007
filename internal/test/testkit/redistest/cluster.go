package redistest

import (
	"context"
	"regexp"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

const slots = 16384

// A Cluster has three masters, which go on serving their own slots when another is down.
type Cluster struct {
	URL     string
	Masters []*Server

	tb    testing.TB
	args  []string
	moved map[int]*Server
}

// StartCluster runs the masters, each with the given arguments.
func StartCluster(tb testing.TB, args ...string) *Cluster {
	tb.Helper()
	const masters = 3
	c := &Cluster{tb: tb, args: args, moved: map[int]*Server{}}
	for i := range masters {
		s := c.startNode(i + 1)
		s.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/masters, (i+1)*slots/masters-1)
		c.Masters = append(c.Masters, s)
	}
	for _, s := range c.Masters {
		testkit.Eventually(tb, "the Cluster to form", func() bool {
			return s.shows("cluster_slots_ok:16384", "CLUSTER", "INFO") && s.shows("cluster_state:ok", "CLUSTER", "INFO")
		})
	}
	c.URL = "redis+cluster://" + c.Masters[0].Addr + "?addr=" + c.Masters[1].Addr + "&addr=" + c.Masters[2].Addr
	return c
}

// startNode runs a node and introduces it to the masters.
func (c *Cluster) startNode(epoch int) *Server {
	c.tb.Helper()
	var bus string
	s := start(c.tb, nil, func(port string) []string {
		bus = freePort(c.tb)
		return slices.Concat(defaults(port), c.args,
			[]string{"--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-require-full-coverage", "no"})
	})
	s.Do("CLUSTER", "SET-CONFIG-EPOCH", epoch)
	for _, master := range c.Masters {
		master.Do("CLUSTER", "MEET", "127.0.0.1", s.Port, bus)
	}
	return s
}

// AddReplica runs a replica of a master, and returns once it is a copy that every master knows of.
func (c *Cluster) AddReplica(master *Server) *Server {
	c.tb.Helper()
	replica, id := c.startNode(0), master.Do("CLUSTER", "MYID").(string)
	testkit.Eventually(c.tb, "the replica to meet its master", func() bool {
		return replica.Client.ClusterReplicate(context.Background(), id).Err() == nil
	})
	replica.follow(master, "PING")
	for _, s := range c.Masters {
		testkit.Eventually(c.tb, "the masters to learn of the replica", func() bool { return s.shows("slave "+id, "CLUSTER", "NODES") })
	}
	return replica
}

// Owner returns the master that serves a key.
func (c *Cluster) Owner(key string) *Server {
	c.tb.Helper()
	slot := c.slot(key)
	if owner, ok := c.moved[slot]; ok {
		return owner
	}
	return c.Masters[((slot+1)*len(c.Masters)-1)/slots]
}

func (c *Cluster) slot(key string) int {
	return int(c.Masters[0].Do("CLUSTER", "KEYSLOT", key).(int64))
}

// MoveSlot hands a key's slot to the next master, a few keys at a time, as redis-cli does.
func (c *Cluster) MoveSlot(key string) {
	c.tb.Helper()
	slot, from := c.slot(key), c.Owner(key)
	i := slices.Index(c.Masters, from)
	to, other := c.Masters[(i+1)%len(c.Masters)], c.Masters[(i+2)%len(c.Masters)]
	toID := to.Do("CLUSTER", "MYID")

	to.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do("CLUSTER", "MYID"))
	from.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", toID)
	for {
		keys, _ := from.Do("CLUSTER", "GETKEYSINSLOT", slot, 10).([]any)
		if len(keys) == 0 {
			break
		}
		from.Do(append([]any{"MIGRATE", "127.0.0.1", to.Port, "", 0, testkit.Patience.Milliseconds(), "KEYS"}, keys...)...)
	}
	for _, s := range []*Server{to, from, other} {
		s.Do("CLUSTER", "SETSLOT", slot, "NODE", toID)
	}
	c.moved[slot] = to

	// A move begun before all agree on the epochs could be undone by gossip.
	testkit.Eventually(c.tb, "the masters to agree on the epoch", func() bool {
		return from.epoch() == to.epoch() && other.epoch() == to.epoch()
	})
}

var currentEpoch = regexp.MustCompile(`cluster_current_epoch:\d+`)

func (s *Server) epoch() string { return currentEpoch.FindString(s.Do("CLUSTER", "INFO").(string)) }
