package redisstore

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
	"github.com/doublecross/doublecross/rooms/internal/store/storetest"
)

var writeFixture = flag.String("write-fixture", "", "write the latest sample to this new file")

// dump returns the commands that would make all of a server's keys, one a line, with quoted words.
func dump(t *testing.T, server *redistest.Server) string {
	ctx, client := t.Context(), server.Client
	var text strings.Builder
	for _, key := range slices.Sorted(slices.Values(client.Keys(ctx, "*").Val())) {
		var words []string
		switch kind := client.Type(ctx, key).Val(); kind {
		case "string":
			words = []string{"SET", key, client.Get(ctx, key).Val()}
		case "list":
			words = append([]string{"RPUSH", key}, client.LRange(ctx, key, 0, -1).Val()...)
		case "hash":
			words = []string{"HSET", key}
			fields := client.HGetAll(ctx, key).Val()
			for _, name := range slices.Sorted(maps.Keys(fields)) {
				words = append(words, name, fields[name])
			}
		case "zset":
			words = []string{"ZADD", key}
			for _, z := range client.ZRangeWithScores(ctx, key, 0, -1).Val() {
				words = append(words, strconv.FormatFloat(z.Score, 'f', -1, 64), z.Member.(string))
			}
		default:
			t.Fatalf("%s is a %s", key, kind)
		}
		for i, word := range words {
			words[i] = strconv.QuoteToASCII(word)
		}
		text.WriteString(strings.Join(words, "\t") + "\n")
	}
	return text.String()
}

func TestFixtures(t *testing.T) {
	t.Parallel()
	if *writeFixture != "" {
		server := redistest.Start(t)
		s, _ := open(t, server.URL)
		storetest.WriteLaterSample(t, s)
		check(t, os.WriteFile(*writeFixture, []byte(dump(t, server)), 0o644))
	}
	released := openFixture(t, "testdata/format1.txt")
	storetest.CheckSample(t, released)
	storetest.WriteLaterSample(t, released)
	storetest.CheckLaterSample(t, released)
	storetest.CheckLaterSample(t, openFixture(t, "testdata/format1-outbox.txt"))
}

func openFixture(t *testing.T, path string) *Store {
	server := redistest.Start(t)
	fixture, err := os.ReadFile(path)
	check(t, err)
	for line := range strings.Lines(string(fixture)) {
		var command []any
		for quoted := range strings.SplitSeq(strings.TrimSpace(line), "\t") {
			word, err := strconv.Unquote(quoted)
			check(t, err)
			command = append(command, word)
		}
		server.Do(command...)
		server.Do("EXPIRE", command[1], 3600)
	}
	s, _ := open(t, server.URL)
	return s
}

func TestKeysArePrefixedAndExpire(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	storetest.WriteSample(t, s)
	storetest.WriteLaterSample(t, s)
	manual, err := os.ReadFile("../../../docs/storage.md")
	check(t, err)
	var lasting []string
	for _, key := range server.Client.Keys(t.Context(), "*").Val() {
		parts := strings.SplitN(key, ":", 4)
		if parts[0] != DefaultPrefix || !strings.Contains(string(manual), "| `"+parts[2]) {
			t.Errorf("docs/storage.md does not describe %s", key)
		}
		if ttl := server.Do("PTTL", key).(int64); ttl == -1 {
			lasting = append(lasting, strings.Join(parts[2:], ":"))
		} else if ttl < (59 * 24 * time.Hour).Milliseconds() {
			t.Errorf("%s expires in %d ms", key, ttl)
		}
	}
	if slices.Sort(lasting); !slices.Equal(lasting, []string{"outbox", "results", "value:service"}) {
		t.Errorf("%q never expire", lasting)
	}
}

func TestAPulseTidiesItsShard(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	h, listing := s.shardOf("A"), &store.Listing{Order: 1, Summary: []byte("s")}
	check(t, s.Append(t.Context(), &store.Append{Room: "A", ID: 1, Keep: time.Millisecond, Listing: listing}))
	testkit.Eventually(t, "the room to expire", func() bool { return server.Do("EXISTS", h.log("A")) == int64(0) })
	server.Do("ZADD", h.nodes, time.Now().Add(-store.NodeMemory-time.Hour).UnixMilli(), "ancient")
	server.Do("PEXPIRE", h.nodes, time.Hour.Milliseconds())

	_, err := s.Pulse(t.Context(), store.ShardOf("A"), 9)
	check(t, err)
	if got := fmt.Sprint(server.Do("ZRANGE", h.nodes, 0, -1), server.Do("ZCARD", h.listed)); got != "["+s.node+"] 0" {
		t.Errorf("the nodes and the number of listings are %s", got)
	}
	if ttl := server.Client.PTTL(t.Context(), h.nodes).Val(); ttl < shardKeep/2 {
		t.Errorf("the index expires in %v", ttl)
	}
}

func TestTheFormatMarkLastsAsLongAsItsServers(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	const mark = "doublecross:{0}:format"
	renewed := func() bool { return server.Client.PTTL(t.Context(), mark).Val() > shardKeep/2 }
	tidy := func() {
		server.Do("DEL", s.shards[0].clock)
		_, err := s.Pulse(t.Context(), 0, 0)
		check(t, err)
	}

	server.Do("EXPIRE", mark, 3600)
	if tidy(); !renewed() {
		t.Error("a running server lets the mark expire")
	}
	server.Do("DEL", mark)
	if tidy(); !renewed() {
		t.Error("a running server does not replace a lost mark")
	}
	server.Do("SET", mark, format-1)
	if open(t, server.URL); server.Do("GET", mark) != strconv.Itoa(format) {
		t.Error("a server that starts does not raise an earlier format")
	}

	server.Do("SET", mark, format+1, "EX", 3600)
	if _, err := Open(t.Context(), server.URL, "", store.Options{Node: "n"}, nil); err == nil {
		t.Fatal("another format was opened")
	}
	if tidy(); renewed() || server.Do("GET", mark) != strconv.Itoa(format+1) {
		t.Error("another format's mark was changed")
	}
}

func TestTheClockHoldsWhenTheWallClockGoesBack(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	server.Do("SET", s.shards[0].clock, fmt.Sprint(5000, time.Now().Add(time.Hour).UnixMilli(), 0))
	if pulse, err := s.Pulse(t.Context(), 0, 0); err != nil || pulse.Now != 5000 {
		t.Fatalf("got %+v, %v", pulse, err)
	}
}
