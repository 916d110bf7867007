package redisstore

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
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
	fromBus := func() (n int) {
		for _, master := range cluster.Masters {
			n += count(master, `cluster_stats_messages_publish(?:shard)?_received:`, "CLUSTER", "INFO")
		}
		return n
	}
	before := fromBus()
	for range 20 {
		p.play()
	}
	if n := fromBus() - before; n != 0 {
		t.Errorf("the masters got %d messages of rooms that are not theirs", n)
	}
}
