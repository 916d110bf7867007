package redisstore

import (
	"context"
	"crypto/rand"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
	"github.com/doublecross/doublecross/rooms/internal/store/storetest"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// open returns a node with the default prefix, and its notices.
func open(tb testing.TB, url string) (*Store, chan store.Notice) {
	tb.Helper()
	return openReplicated(tb, url, store.AllReplicas)
}

func openReplicated(tb testing.TB, url string, replicas int) (*Store, chan store.Notice) {
	tb.Helper()
	notices := make(chan store.Notice, 4096)
	s, err := Open(tb.Context(), url, "", store.Options{Node: rand.Text(), Replicas: replicas, Volatile: true, Notice: func(h store.Notice) { notices <- h }}, nil)
	check(tb, err)
	tb.Cleanup(func() { check(tb, s.Close()) })
	return s, notices
}

// documentedUser makes the user that docs/guarantees.md tells operators to make, and no other.
func documentedUser(t *testing.T, server *redistest.Server) string {
	manual, err := os.ReadFile("../../../docs/guarantees.md")
	check(t, err)
	var command []any
	for word := range strings.FieldsSeq(regexp.MustCompile("ACL SETUSER [^`]*").FindString(string(manual))) {
		command = append(command, word)
	}
	server.Do(command...)
	return "redis://doublecross:PASSWORD@" + server.Addr
}

func TestConformance(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) string{
		"standalone with a password": func(t *testing.T) string {
			return "redis://:p%40ss%2Fword@" + redistest.Start(t, "--requirepass", "p@ss/word").Addr + "/3"
		},
		"an ACL user": func(t *testing.T) string { return documentedUser(t, redistest.Start(t, "--requirepass", "admin")) },
		"TLS":         func(t *testing.T) string { return redistest.StartTLS(t).URL },
		"Sentinel":    func(t *testing.T) string { return redistest.StartSentinel(t, "secret").URL },
		"Cluster":     func(t *testing.T) string { return redistest.StartCluster(t).URL },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			conform(t, start(t), store.AllReplicas, name == "Sentinel")
		})
	}
}

func conform(t *testing.T, url string, replicas int, bareNotices bool) {
	// The cases use the same room codes at the same time, apart only by their prefixes.
	storetest.Run(t, storetest.Subject{Shared: true, BareNotices: bareNotices, Fresh: func(*testing.T) storetest.Opener {
		prefix := DefaultPrefix + ":" + rand.Text()
		return func(opts store.Options) (store.Store, error) {
			opts.Replicas = replicas
			return Open(context.Background(), url, prefix, opts, nil)
		}
	}})
}

// Redis shares channels among its databases, and a restored copy has the same codes and heads.
func TestNoticesStayInTheirDatabase(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	p := newPair(t, server.URL+"/1")
	stranger, _ := open(t, server.URL+"/2")
	const foreign = 7
	check(t, stranger.Append(t.Context(), &store.Append{Room: room, ID: foreign, Keep: time.Hour}))
	p.write()
	testkit.Eventually(t, "the later entry to be noticeed", func() bool {
		if len(p.notices) == 0 {
			return false
		}
		entry := (<-p.notices).Entry
		if entry.ID == foreign {
			t.Error("another database's entry was noticeed")
		}
		if entry.Seq == 0 {
			p.write() // the link was made afresh, and may have missed the last
		}
		return entry.Head == p.head
	})
}

// together runs subtests all at once, whatever the number of cores, since they mostly wait.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}
