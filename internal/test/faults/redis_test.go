//go:build unix

package faults

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"syscall"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
)

func (s *site) standalone() {
	server := redistest.Start(s.t, "--appendonly", "yes", "--appendfsync", "always")
	var links []*redistest.Proxy
	for i := range 3 {
		links = append(links, redistest.StartProxy(s.t, server))
		s.nodes = append(s.nodes, s.startNode("--redis", links[i].URL))
	}
	s.flags = []string{"--redis", server.URL}
	restartAfter := func(pause func()) {
		server.Kill()
		pause()
		server.Restart()
	}
	s.faults = append(s.nodeFaults(),
		fault{"lost replies", func() { pick(s, links).LoseReplies() }},
		fault{"delayed replies", func() { pick(s, links).DelayReplies(s.upTo(3 * time.Second)) }},
		fault{"cut subscription", func() { pick(s, links).CutSubscriptions() }},
		fault{"silent subscription", func() { pick(s, links).SilenceSubscriptions() }},
		fault{"SCRIPT FLUSH", func() { server.Do("SCRIPT", "FLUSH") }},
		fault{"Redis restart", func() { restartAfter(func() { time.Sleep(s.upTo(time.Second)) }) }},
		fault{"Redis full", func() { s.fill(server) }},
	)
	s.outage = &fault{"Redis down for long", func() {
		s.holdTimedGames()
		restartAfter(s.stayDown)
	}}
}

func (s *site) fill(server *redistest.Server) {
	s.awaitPlay(now())
	s.awaitLog("the store is full", func() { server.Do("CONFIG", "SET", "maxmemory", 1) })
	s.checkOnlyReadsWork()
	server.Do("CONFIG", "SET", "maxmemory", 0)
}

// checkOnlyReadsWork first waits until the last heartbeat that a full store took is old.
func (s *site) checkOnlyReadsWork() {
	time.Sleep(3 * time.Second)
	s.awaitStatus(http.StatusServiceUnavailable, http.MethodPost, "/api/rooms")
	s.awaitStatus(http.StatusOK, http.MethodGet, "/api/rooms/"+pick(s, s.tables).code)
}

// awaitStatus waits until a node answers a request with that status. A client would retry by itself.
func (s *site) awaitStatus(status int, method, path string) {
	node := pick(s, s.nodes)
	testkit.Eventually(s.t, fmt.Sprint(method, " ", path, " to get ", status), func() bool {
		request, err := http.NewRequestWithContext(s.t.Context(), method, node.URL+path, http.NoBody)
		check(s.t, err)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == status
	})
}

// failovers returns the two kinds of failover. The second is the worse for moves: until it rejoins, the
// old master may take writes that the new one never gets.
func (s *site) failovers(failover func(crash bool), rejoin func()) []fault {
	inject := func(crash bool) {
		s.awaitPlay(now())
		failover(crash)
		time.Sleep(s.upTo(time.Second))
		rejoin()
		s.figures.failovers++
	}
	return []fault{
		{"failover from a dead master", func() { inject(true) }},
		{"failover from a live master", func() { inject(false) }},
	}
}

// oneAddress is a master and its replica behind a name that someone else moves, as with a hosted Redis.
func (s *site) oneAddress() {
	master, replica := redistest.Start(s.t), redistest.Start(s.t)
	replica.Follow(master)
	address := redistest.StartProxy(s.t, master)
	s.startNodes("--redis", address.URL)
	s.faults = s.failovers(func(crash bool) {
		if crash {
			master.Kill()
		}
		replica.Do("REPLICAOF", "NO", "ONE")
		address.Redirect(replica)
		master, replica = replica, master
	}, func() { replica.Rejoin(master) })
}

func (s *site) sentinel() {
	sentinel := redistest.StartSentinel(s.t, "")
	s.startNodes("--redis", sentinel.URL)
	failovers := s.failovers(sentinel.Failover, sentinel.Rejoin)
	s.faults = slices.Concat(s.nodeFaults(), failovers, failovers, []fault{
		{"cut subscription", func() { sentinel.Master.Do("CLIENT", "KILL", "TYPE", "pubsub") }},
		{"SCRIPT FLUSH", func() { sentinel.Master.Do("SCRIPT", "FLUSH") }},
	})
	s.outage = &fault{"replica frozen for long", func() {
		s.awaitPlay(now())
		s.holdTimedGames()
		s.awaitLog("the store lacks replicas", func() { sentinel.Replica.Signal(syscall.SIGSTOP) })
		s.awaitStatus(http.StatusServiceUnavailable, http.MethodPost, "/api/rooms")
		s.awaitStatus(http.StatusServiceUnavailable, http.MethodGet, "/api/rooms/"+pick(s, s.tables).code)
		s.stayDown()
		sentinel.Replica.Signal(syscall.SIGCONT)
	}}
}

// lossySentinel has nodes that do not wait for the replica. They may lose moves in a failover, but must
// then bring every client back to the stored board.
func (s *site) lossySentinel() {
	sentinel := redistest.StartSentinel(s.t, "")
	s.startNodes("--redis", sentinel.URL, "--redis-replicas", "0")
	// A lost takeback would give two epochs one number, and a lost departure would keep the stand-in away.
	s.kinds = slices.DeleteFunc(slices.Clone(usualKinds), func(c kind) bool { return c.takebacks || c.deserted })
	var from time.Duration
	s.faults = s.failovers(func(crash bool) {
		from = now()
		sentinel.AwaitReplica()
		sentinel.Failover(crash)
	}, func() {
		sentinel.Rejoin()
		time.Sleep(time.Second) // for events that the old master confirmed to reach their clients
		s.lossy = append(s.lossy, window{from, now()})
	})
}

func (s *site) cluster() {
	cluster := redistest.StartCluster(s.t)
	cluster.AddReplicas()
	s.startNodes("--redis", cluster.URL, "--redis-replicas", "1")
	move := fault{"slot move", func() { cluster.MoveSlot(fmt.Sprintf("{%x}", s.rng.IntN(shards))) }}
	failovers := s.failovers(func(crash bool) { cluster.Failover(pick(s, cluster.Masters), crash) }, cluster.Rejoin)
	s.faults = slices.Concat(s.nodeFaults(), failovers, failovers, []fault{
		move, move,
		{"one master dead", func() { s.killMaster(cluster) }},
		{"cut subscription", func() { pick(s, cluster.Masters).Do("CLIENT", "KILL", "TYPE", "pubsub") }},
		{"SCRIPT FLUSH", func() { pick(s, cluster.Masters).Do("SCRIPT", "FLUSH") }},
	})
	s.outage = &fault{"all nodes down for long", s.killAll}
}

// shards is the number that docs/storage.md gives.
const shards = 16

// killMaster promotes the dead master's replica only once the other masters' rooms have begun new games.
func (s *site) killMaster(cluster *redistest.Cluster) {
	master := pick(s, cluster.Masters)
	unaffected := slices.DeleteFunc(slices.Clone(s.tables), func(tb *table) bool {
		return cluster.Owner(fmt.Sprintf("{%x}", crc32.ChecksumIEEE([]byte(tb.code))%shards)) == master
	})
	s.awaitPlay(now())
	master.Kill()
	s.awaitNextGames(unaffected)
	cluster.Failover(master, true)
	cluster.Rejoin()
	s.figures.failovers++
}
