package redistest

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

const slots = 16384

// A Cluster has three masters, which go on serving their own slots when another is down. It
// fails over only when told to, so that a loaded machine cannot set it off.
type Cluster struct {
	URL      string
	Masters  []*Server
	Replicas []*Server // one for each master, after AddReplicas

	tb    testing.TB
	args  []string
	moved map[int]int // the place in Masters of each slot that was moved
}

// StartCluster runs the masters, each with the given arguments.
func StartCluster(tb testing.TB, args ...string) *Cluster {
	tb.Helper()
	const masters = 3
	c := &Cluster{tb: tb, args: args, moved: map[int]int{}}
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

// startNode runs a node and introduces it to the others.
func (c *Cluster) startNode(epoch int) *Server {
	c.tb.Helper()
	var bus string
	s := start(c.tb, nil, func(port string) []string {
		bus = freePort(c.tb)
		return slices.Concat(defaults(port), c.args,
			[]string{"--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-require-full-coverage", "no",
				"--cluster-replica-no-failover", "yes", "--cluster-allow-replica-migration", "no"})
	})
	s.Do("CLUSTER", "SET-CONFIG-EPOCH", epoch)
	for _, known := range slices.Concat(c.Masters, c.Replicas) {
		known.Do("CLUSTER", "MEET", "127.0.0.1", s.Port, bus)
	}
	return s
}

// AddReplicas gives each master a replica, and returns once all are copies that every node knows of.
func (c *Cluster) AddReplicas() {
	c.tb.Helper()
	for range c.Masters {
		c.Replicas = append(c.Replicas, c.startNode(0))
	}
	for i, replica := range c.Replicas {
		id := c.Masters[i].Do("CLUSTER", "MYID").(string)
		testkit.Eventually(c.tb, "the replica to meet its master", func() bool {
			return replica.Client.ClusterReplicate(context.Background(), id).Err() == nil
		})
	}
	c.Rejoin()
}

// Failover promotes a master's replica. With crash, the master is killed first; without, it takes
// writes until it hears of its successor. Rejoin must follow before any other change.
func (c *Cluster) Failover(master *Server, crash bool) {
	c.tb.Helper()
	i := slices.Index(c.Masters, master)
	if crash {
		master.Kill()
	}
	c.Replicas[i].Do("CLUSTER", "FAILOVER", "TAKEOVER")
	c.Masters[i], c.Replicas[i] = c.Replicas[i], master
}

// Rejoin returns once each former master, started again if it was killed, is a copy of its successor.
func (c *Cluster) Rejoin() {
	c.tb.Helper()
	for i, replica := range c.Replicas {
		if replica.Exited() {
			replica.Restart()
		}
		replica.awaitCopyOf(c.Masters[i])
	}
	c.awaitAgreement()
}

// awaitAgreement waits until all nodes have the same view. Gossip could undo a change begun earlier.
func (c *Cluster) awaitAgreement() {
	c.tb.Helper()
	testkit.Eventually(c.tb, "the Cluster's nodes to agree", func() bool {
		view := c.Masters[0].view()
		return strings.Count(view, "slave") == len(c.Replicas) &&
			!slices.ContainsFunc(slices.Concat(c.Masters[1:], c.Replicas), func(s *Server) bool { return s.view() != view })
	})
}

var currentEpoch = regexp.MustCompile(`cluster_current_epoch:\d+`)

// view is a node's epoch, and the role, master and slots that it believes each node to have.
func (s *Server) view() string {
	lines := []string{currentEpoch.FindString(s.Do("CLUSTER", "INFO").(string))}
	for line := range strings.Lines(s.Do("CLUSTER", "NODES").(string)) {
		fields := strings.Fields(line)
		lines = append(lines, fmt.Sprint(fields[0], strings.TrimPrefix(fields[2], "myself,"), fields[3], fields[8:]))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// Owner returns the master that serves a key.
func (c *Cluster) Owner(key string) *Server {
	c.tb.Helper()
	slot := c.slot(key)
	if i, ok := c.moved[slot]; ok {
		return c.Masters[i]
	}
	return c.Masters[((slot+1)*len(c.Masters)-1)/slots]
}

func (c *Cluster) slot(key string) int {
	running := slices.IndexFunc(c.Masters, func(s *Server) bool { return !s.Exited() })
	return int(c.Masters[running].Do("CLUSTER", "KEYSLOT", key).(int64))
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
	c.moved[slot] = slices.Index(c.Masters, to)
	c.awaitAgreement()
}
