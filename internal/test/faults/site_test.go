//go:build unix

package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A site is a running service, the faults that it can have, and the games being played on it.
type site struct {
	t      *testing.T
	rng    *rand.Rand // draws the schedule, and nothing that depends on timing
	binary string
	nodes  []*testkit.Server
	flags  []string // those that name the stores, for one more node; none for the embedded store
	kinds  []kind   // of table
	faults []fault  // injected in a shuffled order
	outage *fault   // takes long, so it comes once a round

	// A site with a database sets these.
	beforeFault, afterRound func()
	checkStored             func(*table, []proto.Room) // gets a table's stored games at the end of a round

	tables   []*table
	lossy    []window  // the failovers in which moves may be lost
	wentDown time.Time // when the latest outage began
	figures  figures
}

type fault struct {
	name   string
	inject func()
}

// newSite returns a site that runs nothing yet. Sites with different numbers have different schedules.
func newSite(t *testing.T, number uint64) *site {
	return &site{
		t: t, binary: testkit.Binary(t, "server"), rng: rand.New(rand.NewPCG(*seed, number)),
		kinds: usualKinds, figures: figures{faults: map[string]int{}},
		beforeFault: func() {}, afterRound: func() {}, checkStored: func(*table, []proto.Room) {},
	}
}

func (s *site) startNode(storeFlags ...string) *testkit.Server {
	flags := []string{"--rate-limits=false", "--bot-delay", pace.String(), "--drain", "200ms"}
	return testkit.StartServerFrom(s.t, s.binary, slices.Concat(flags, storeFlags)...)
}

// startNodes runs three nodes with the same flags.
func (s *site) startNodes(flags ...string) {
	s.flags = flags
	for range 3 {
		s.nodes = append(s.nodes, s.startNode(flags...))
	}
}

// nodeFaults are the faults that nodes can have on any Redis.
func (s *site) nodeFaults() []fault {
	return []fault{{"kill -9", s.kill}, {"SIGSTOP", s.freeze}, {"rolling restart", s.roll}}
}

// awaitLog calls cause, and waits until a node has logged the text once more. Another may have met a
// timeout first, and then logs that.
func (s *site) awaitLog(text string, cause func()) {
	var before []int
	for _, node := range s.nodes {
		before = append(before, len(node.Output()))
	}
	cause()
	testkit.Eventually(s.t, fmt.Sprintf("a node to log %q", text), func() bool {
		for i, node := range s.nodes {
			if strings.Contains(node.Output()[before[i]:], text) {
				return true
			}
		}
		return false
	})
}

func (s *site) urls() (urls []string) {
	for _, node := range s.nodes {
		urls = append(urls, node.URL)
	}
	return urls
}

func pick[T any](s *site, from []T) T { return from[s.rng.IntN(len(from))] }

func (s *site) upTo(d time.Duration) time.Duration { return time.Duration(s.rng.Int64N(int64(d))) }

// embedded is one node on its own file. Its tables keep it committing, so a kill often cuts a write short.
func (s *site) embedded() {
	node := s.startNode()
	s.nodes = append(s.nodes, node)
	crash := fault{"kill -9 on the embedded store", func() {
		s.awaitPlay(now())
		s.figures.midWrite += killWhileSyncing(node)
		node.Restart()
	}}
	s.faults = []fault{crash, crash, crash, crash}
	s.outage = &fault{"all nodes down for long", s.killAll}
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
		s.stop(node)
		node.Restart()
	}
}

func (s *site) stop(node *testkit.Server) {
	node.Signal(syscall.SIGTERM)
	if status := node.Wait(); status != 0 {
		s.t.Errorf("a node left with status %d on SIGTERM", status)
	}
}

func (s *site) killAll() {
	s.holdTimedGames()
	for _, node := range s.nodes {
		node.Kill()
	}
	s.stayDown()
	for _, node := range s.nodes {
		node.Restart()
	}
}

// awaitAt waits for something at a table. If it gives up, it logs the room as each client and node has it.
func (s *site) awaitAt(tb *table, what string, happened func() bool) {
	s.t.Helper()
	done := false
	defer func() {
		if done {
			return
		}
		for _, conn := range tb.conns {
			room, _ := json.Marshal(conn.Room())
			s.t.Logf("a client (error %v) holds %s", conn.Err(), room)
		}
		ctx, cancel := context.WithTimeout(s.t.Context(), 10*time.Second)
		defer cancel()
		for _, url := range s.urls() {
			read, err := client.New(url, client.Options{}).Room(ctx, tb.code)
			room, _ := json.Marshal(read)
			s.t.Logf("%s (error %v) holds %s", url, err, room)
		}
	}()
	testkit.Eventually(s.t, fmt.Sprintf("%s in %s (%s)", what, tb.code, tb.name), happened)
	done = true
}

// awaitPlay waits until every table has gone on since an instant, and returns the longest pause.
func (s *site) awaitPlay(since time.Duration) (longest time.Duration) {
	for _, tb := range s.tables {
		s.awaitAt(tb, "play to go on", func() bool {
			pause, over := tb.pause(since)
			longest = max(longest, pause)
			return over
		})
	}
	return longest
}

// awaitNextGames waits until the people at each of the tables have ended a game and moved in the next.
func (s *site) awaitNextGames(tables []*table) {
	games := make([]int, len(tables))
	for i, tb := range tables {
		games[i] = tb.conns[0].Room().Game
	}
	for i, tb := range tables {
		s.awaitAt(tb, "the next game", func() bool {
			room := tb.conns[0].Room()
			return tb.devices == 0 || room.Game > games[i]+1 || room.Game > games[i] && len(room.Moves) > 0
		})
	}
}
