package redistest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// MasterName is what a Sentinel calls its master.
const MasterName = "rooms"

// A Sentinel watches a master and its replica. It fails over only when told to, so that a loaded
// machine cannot set it off.
type Sentinel struct {
	URL                      string // with the password, if any
	Watcher, Master, Replica *Server
}

// StartSentinel runs the three processes. A password, unless empty, guards the master and the replica.
func StartSentinel(tb testing.TB, password string) *Sentinel {
	tb.Helper()
	var login []string
	if password != "" {
		login = []string{"--requirepass", password, "--masterauth", password}
	}
	s := &Sentinel{Master: Start(tb, login...), Replica: Start(tb, login...)}
	s.Replica.Follow(s.Master)

	config := fmt.Sprintf("sentinel monitor %s 127.0.0.1 %s 1\n", MasterName, s.Master.Port)
	config += fmt.Sprintf("sentinel down-after-milliseconds %[1]s 600000\nsentinel failover-timeout %[1]s 10000\n", MasterName)
	if password != "" {
		config += fmt.Sprintf("sentinel auth-pass %s %s\n", MasterName, password)
	}
	s.Watcher = start(tb, nil, func(port string) []string {
		path := filepath.Join(tb.TempDir(), "sentinel.conf")
		if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
			tb.Fatal(err)
		}
		return []string{path, "--sentinel", "--port", port, "--bind", "127.0.0.1"}
	})
	s.URL = "redis+sentinel://" + s.Watcher.Addr + "?master_name=" + MasterName
	if password != "" {
		s.URL += "&password=" + password
	}
	return s
}

// AwaitReplica returns once the replica has all that the master had been sent before the call.
func (s *Sentinel) AwaitReplica() {
	s.Master.tb.Helper()
	mark := s.Master.Do("INCR", "redistest:mark").(int64)
	testkit.Eventually(s.Master.tb, "the replica to catch up", func() bool {
		copied, _ := s.Replica.Client.Get(context.Background(), "redistest:mark").Int64()
		return copied == mark
	})
}

// Failover promotes the replica, and returns once the Sentinel names it. With crash, the master is
// killed first; without, it goes on taking writes, which are lost. Rejoin must follow before the next.
func (s *Sentinel) Failover(crash bool) {
	ctx, watcher := context.Background(), s.Watcher
	watcher.tb.Helper()
	if crash {
		s.Master.Kill()
	}
	// The Sentinel refuses until it has seen the replica in good health, and may give an attempt up.
	testkit.Eventually(watcher.tb, "the Sentinel to name the new master", func() bool {
		state := redis.NewMapStringStringCmd(ctx, "SENTINEL", "MASTER", MasterName)
		_ = watcher.Client.Process(ctx, state)
		port, flags := state.Val()["port"], state.Val()["flags"]
		if port == s.Master.Port && !strings.Contains(flags, "failover_in_progress") {
			watcher.Client.Do(ctx, "SENTINEL", "FAILOVER", MasterName)
		}
		return port == s.Replica.Port
	})
	s.Master, s.Replica = s.Replica, s.Master
}

// Rejoin makes the former master a replica, as the Sentinel would some seconds later.
func (s *Sentinel) Rejoin() {
	s.Replica.tb.Helper()
	s.Replica.Rejoin(s.Master)
	s.Replica.Do("CLIENT", "KILL", "TYPE", "pubsub")
}
