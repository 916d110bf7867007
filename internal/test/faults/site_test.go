//go:build unix

package faults

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
)

// A site is a running service, the faults that can befall it, and the games being played on it.
type site struct {
	t      *testing.T
	rng    *rand.Rand // draws the schedule, and nothing that depends on timing
	binary string
	nodes  []*testkit.Server
	redis  string  // the URL, if there is a Redis
	deck   []fault // drawn in a shuffled order
	outage *fault  // stops all play for longer than a clock has; once a round

	tables    []*table
	failovers []window
	figures   figures
}

type fault struct {
	name   string
	inject func()
}

func (s *site) startNode(storeFlags ...string) *testkit.Server {
	flags := []string{"--rate-limits=false", "--bot-delay", pace.String(), "--drain", "200ms"}
	return testkit.StartServerFrom(s.t, s.binary, slices.Concat(flags, storeFlags)...)
}

// startNodes runs three nodes, and adds the faults that they can have on any Redis.
func (s *site) startNodes(url func() string) {
	for range 3 {
		s.nodes = append(s.nodes, s.startNode("--redis", url()))
	}
	s.deck = append(s.deck, fault{"kill -9", s.kill}, fault{"SIGSTOP", s.freeze}, fault{"rolling restart", s.roll})
}

func (s *site) urls() (urls []string) {
	for _, node := range s.nodes {
		urls = append(urls, node.URL)
	}
	return urls
}

func pick[T any](s *site, from []T) T { return from[s.rng.IntN(len(from))] }

func (s *site) upTo(d time.Duration) time.Duration { return time.Duration(s.rng.Int64N(int64(d))) }

func (s *site) standalone() {
	server := redistest.Start(s.t, "--appendonly", "yes", "--appendfsync", "always")
	var links []*redistest.Proxy
	s.redis = server.URL
	s.startNodes(func() string {
		links = append(links, redistest.StartProxy(s.t, server))
		return links[len(links)-1].URL
	})
	restartAfter := func(d time.Duration) {
		server.Kill()
		time.Sleep(d)
		server.Restart()
	}
	s.deck = append(s.deck,
		fault{"lost replies", func() { pick(s, links).LoseReplies() }},
		fault{"delayed replies", func() { pick(s, links).DelayReplies(s.upTo(3 * time.Second)) }},
		fault{"cut subscription", func() { pick(s, links).CutSubscriptions() }},
		fault{"silent subscription", func() { pick(s, links).SilenceSubscriptions() }},
		fault{"SCRIPT FLUSH", func() { server.Do("SCRIPT", "FLUSH") }},
		fault{"Redis restart", func() { restartAfter(s.upTo(time.Second)) }},
	)
	s.outage = &fault{"Redis down for long", func() { restartAfter(thinkingTime + time.Second) }}
}

func (s *site) sentinel() {
	sentinel := redistest.StartSentinel(s.t, "")
	s.redis = sentinel.URL
	s.startNodes(func() string { return sentinel.URL })
	failover := func(crash bool) {
		from := now()
		sentinel.AwaitReplica()
		sentinel.Failover(crash)
		sentinel.Rejoin()
		time.Sleep(time.Second) // for events that the old master confirmed to reach their clients
		s.failovers = append(s.failovers, window{from, now()})
	}
	s.deck = append(s.deck,
		fault{"failover from a dead master", func() { failover(true) }},
		fault{"failover from a live master", func() { failover(false) }},
		fault{"cut subscription", func() { sentinel.Master.Do("CLIENT", "KILL", "TYPE", "pubsub") }},
		fault{"SCRIPT FLUSH", func() { sentinel.Master.Do("SCRIPT", "FLUSH") }},
	)
}

func (s *site) cluster() {
	cluster := redistest.StartCluster(s.t)
	s.redis = cluster.URL
	s.startNodes(func() string { return cluster.URL })
	move := fault{"slot move", func() { cluster.MoveSlot(fmt.Sprintf("{%x}", s.rng.IntN(16))) }}
	s.deck = append(s.deck, move, move, move,
		fault{"cut subscription", func() { pick(s, cluster.Masters).Do("CLIENT", "KILL", "TYPE", "pubsub") }},
		fault{"SCRIPT FLUSH", func() { pick(s, cluster.Masters).Do("SCRIPT", "FLUSH") }},
	)
	s.outage = &fault{"all nodes down for long", s.blackOut}
}

// embedded is one node on its own file. Its tables keep it committing, so a kill often cuts a write short.
func (s *site) embedded() {
	node := s.startNode()
	s.nodes = append(s.nodes, node)
	crash := fault{"kill -9 on the embedded store", func() {
		s.awaitPlay(now())
		s.figures.midWrite += killWhileSyncing(node)
		node.Restart()
	}}
	s.deck = []fault{crash, crash, crash, crash}
	s.outage = &fault{"all nodes down for long", s.blackOut}
}

// kill leaves a node dead until every table has gone on without it.
func (s *site) kill() {
	node := pick(s, s.nodes)
	s.awaitPlay(now())
	killed := now()
	node.Kill()
	s.figures.recoveries = append(s.figures.recoveries, s.awaitPlay(killed))
	node.Restart()
}

func (s *site) freeze() {
	node := pick(s, s.nodes)
	node.Signal(syscall.SIGSTOP)
	time.Sleep(s.upTo(5 * time.Second)) // at times long enough for the others to count it dead
	node.Signal(syscall.SIGCONT)
}

func (s *site) roll() {
	for _, node := range s.nodes {
		node.Signal(syscall.SIGTERM)
		if status := node.Wait(); status != 0 {
			s.t.Errorf("a node left with status %d on SIGTERM", status)
		}
		node.Restart()
	}
}

func (s *site) blackOut() {
	for _, node := range s.nodes {
		node.Kill()
	}
	time.Sleep(thinkingTime + time.Second)
	for _, node := range s.nodes {
		node.Restart()
	}
}

// awaitPlay waits until every table has gone on since an instant, and returns the longest pause.
func (s *site) awaitPlay(since time.Duration) (longest time.Duration) {
	for _, tb := range s.tables {
		testkit.Eventually(s.t, fmt.Sprintf("play to go on in %s (%s)", tb.code, tb.name), func() bool {
			pause, over := tb.pause(since)
			longest = max(longest, pause)
			return over
		})
	}
	return longest
}

// awaitFullClocks lets any game end that is low on time. Reconnecting is rightly charged to a
// player, and the cost of many faults in one game would add up to a loss.
func (s *site) awaitFullClocks() {
	low := func(ms int) bool { return ms < int(thinkingTime.Milliseconds())*3/4 }
	for _, tb := range s.tables {
		testkit.Eventually(s.t, tb.code+" to end a game that is low on time", func() bool {
			room := tb.conns[0].Room()
			return room.Status != proto.Playing || !slices.ContainsFunc(room.Clocks, low)
		})
	}
}
