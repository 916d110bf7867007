//go:build unix

package faults

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
)

var (
	faultsWanted = flag.Int("faults", 0, "go on, at more tables, until this many faults are shared among the Redis sites; 0 is the short form")
	seed         = flag.Uint64("seed", 1, "the seed of the schedule of faults")
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	sites := []struct {
		name  string
		start func(*site)
		share float64 // of the faults wanted, so that all end at about the same time
	}{
		{"standalone", (*site).standalone, 0.36},
		{"Sentinel", (*site).sentinel, 0.28},
		{"Cluster", (*site).cluster, 0.36},
		{"embedded", (*site).embedded, 0.15},
	}
	tables, deals := 2*len(casts), 1
	if *faultsWanted > 0 {
		tables, deals = 4*len(casts), 5
	}
	binary := testkit.Binary(t, "server")
	var running sync.WaitGroup // the sites mostly wait, so they run at once whatever the number of cores
	for i, kind := range sites {
		running.Go(func() {
			t.Run(kind.name, func(t *testing.T) {
				s := &site{t: t, binary: binary, rng: rand.New(rand.NewPCG(*seed, uint64(i))), figures: figures{faults: map[string]int{}}}
				defer t.Log(&s.figures)
				kind.start(s)
				s.round(tables, deals)
				for !t.Failed() && float64(s.figures.total()) < kind.share*float64(*faultsWanted) {
					s.round(tables, deals)
				}
				if *faultsWanted > 0 && s.redis == "" && s.figures.midWrite == 0 {
					t.Error("no kill was seen to cut a write short: a long run needs Linux, and TMPDIR on a real disk")
				}
			})
		})
	}
	running.Wait()
}

// The same tables and model must catch a server whose Redis script appends without checking the head.
func TestAServerWithoutTheHeadCheckIsCaught(t *testing.T) {
	t.Parallel()
	s := &site{t: t, binary: buildWithoutHeadCheck(t)}
	server := redistest.Start(t)
	s.startNodes(func() string { return server.URL })
	for i := range uint64(6) {
		s.tables = append(s.tables, seat(t, racing, s.urls(), rand.New(rand.NewPCG(*seed, i))))
	}
	testkit.Eventually(t, "two edges to be confirmed for one ply", func() bool {
		return slices.ContainsFunc(s.tables, func(tb *table) bool {
			problems := unlinearizable(slices.DeleteFunc(tb.recorded(), func(o op) bool { return o.kind != confirmed }), nil)
			if len(problems) > 0 {
				t.Log(problems[0])
			}
			return len(problems) > 0
		})
	})
}

func buildWithoutHeadCheck(t *testing.T) string {
	const headCheck = "if head == string.sub(hint, 9, 20) then"
	root, dir := testkit.Root(t), t.TempDir()
	script := filepath.Join(root, "rooms/internal/redisstore/lua/push.lua")
	source, err := os.ReadFile(script)
	check(t, err)
	if bytes.Count(source, []byte(headCheck)) != 1 {
		t.Fatalf("%s no longer has the line %q", script, headCheck)
	}
	mutant, overlay, binary := filepath.Join(dir, "push.lua"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "server")
	check(t, os.WriteFile(mutant, bytes.Replace(source, []byte(headCheck), []byte("if true then"), 1), 0o600))
	replacements, err := json.Marshal(map[string]any{"Replace": map[string]string{script: mutant}})
	check(t, err)
	check(t, os.WriteFile(overlay, replacements, 0o600))

	build := exec.CommandContext(t.Context(), "go", "build", "-overlay", overlay, "-o", binary, "./cmd/server")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}
