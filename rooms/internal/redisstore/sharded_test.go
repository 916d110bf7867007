package redisstore

import (
	"fmt"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// count returns the number after a label in a reply, which leaves out what is zero.
func count(server *redistest.Server, label string, command ...any) (n int) {
	if found := regexp.MustCompile(label + `(\d+)`).FindStringSubmatch(server.Do(command...).(string)); found != nil {
		n, _ = strconv.Atoi(found[1])
	}
	return n
}

func TestAClusterShardsItsNotices(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	p := newPair(t, cluster.URL)
	h := p.writer.shardOf(room)
	owner, channel := cluster.Owner(h.clock), h.log(room)
	pulse := func() {
		_, err := p.writer.Pulse(t.Context(), store.ShardOf(room), 0)
		check(t, err)
	}
	fromBus := func() (n int) {
		for _, master := range cluster.Masters {
			n += count(master, `cluster_stats_messages_publish(?:shard)?_received:`, "CLUSTER", "INFO")
		}
		return n
	}
	playWithoutTheBus := func() {
		t.Helper()
		before := fromBus()
		for range 20 {
			p.play()
		}
		if n := fromBus() - before; n != 0 {
			t.Errorf("the masters got %d messages of rooms that are not theirs", n)
		}
	}
	pulse()
	playWithoutTheBus()

	// A server of the first release listens on any master by SUBSCRIBE, and writes a clock of three numbers.
	other := cluster.Masters[0]
	if other == owner {
		other = cluster.Masters[1]
	}
	released := other.Client.Subscribe(t.Context(), channel)
	defer released.Close()
	_, err := released.Receive(t.Context())
	check(t, err)
	now := time.Now().UnixMilli()
	owner.Do("SET", h.clock, fmt.Sprint(now, now, now))
	for range 2 { // before a pulse of this release, and after
		p.write()
		message, err := released.ReceiveTimeout(t.Context(), testkit.Patience)
		check(t, err)
		if got := parseNotice(room, message.(*redis.Message).Payload).Entry.Head; got != p.head {
			t.Fatalf("the released server heard of %v, want %v", got, p.head)
		}
		testkit.Eventually(t, "this release to hear PUBLISH too", func() bool { return len(p.notices) > 0 && (<-p.notices).Entry.Head == p.head })
		pulse()
	}
	testkit.Eventually(t, "both notices to reach both other masters", func() bool { return fromBus() == 4 })

	owner.Do("SET", h.clock, fmt.Sprint(now+oldNodeMemory.Milliseconds(), now, now, now))
	pulse()
	playWithoutTheBus()
}
