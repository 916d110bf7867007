//go:build unix

package faults

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
)

// This test shows that the fault test can fail: its tables and model must catch a broken server.
// One build has both defects, and each set-up brings out only one.
func TestABrokenServerIsCaught(t *testing.T) {
	t.Parallel()
	binary := buildWith(t,
		edit{"rooms/internal/redisstore/lua/push.lua", "if head == string.sub(notice, 9, 20) then",
			"if head == string.sub(notice, 9, 20) or string.find(log, '^unchecked:') then"},
		edit{"rooms/internal/redisstore/pipeline.go", "if p.replicas.due() {", "if false {"})

	t.Run("without the head check", func(t *testing.T) {
		s := newSite(t, 0)
		s.binary = binary
		s.startNodes("--redis", redistest.Start(t).URL, "--redis-prefix", "unchecked")
		s.seatRacers()
		testkit.Eventually(t, "two edges to be confirmed for one ply", s.confirmedTwoEdges)
	})
	t.Run("without the wait for replicas", func(t *testing.T) {
		s, sentinel := newSite(t, 0), redistest.StartSentinel(t, "")
		s.binary = binary
		s.startNodes("--redis", sentinel.URL)
		s.seatRacers()
		sentinel.AwaitReplica() // or whole rooms could be lost, and play would not go on
		fromLiveMaster := s.failovers(sentinel.Failover, sentinel.Rejoin)[1]
		testkit.Eventually(t, "a confirmed move to be lost, and its ply played again", func() bool {
			fromLiveMaster.inject()
			s.awaitPlay(now())
			return s.confirmedTwoEdges()
		})
	})
}

func (s *site) seatRacers() {
	for i := range uint64(6) {
		s.tables = append(s.tables, seat(s.t, racing, s.urls(), rand.New(rand.NewPCG(*seed, i))))
	}
}

func (s *site) confirmedTwoEdges() bool {
	return slices.ContainsFunc(s.tables, func(tb *table) bool {
		problems := unlinearizable(slices.DeleteFunc(tb.recorded(), func(o op) bool { return o.kind != confirmed }), nil)
		if len(problems) > 0 {
			s.t.Log(problems[0])
		}
		return len(problems) > 0
	})
}

type edit struct{ file, line, replacement string }

// buildWith builds the server with a line replaced in each of some files.
func buildWith(t *testing.T, edits ...edit) string {
	root, dir := testkit.Root(t), t.TempDir()
	mutants := map[string]string{}
	for _, e := range edits {
		original, mutant := filepath.Join(root, e.file), filepath.Join(dir, filepath.Base(e.file))
		source, err := os.ReadFile(original)
		check(t, err)
		if bytes.Count(source, []byte(e.line)) != 1 {
			t.Fatalf("%s no longer has the line %q", e.file, e.line)
		}
		check(t, os.WriteFile(mutant, bytes.Replace(source, []byte(e.line), []byte(e.replacement), 1), 0o600))
		mutants[original] = mutant
	}
	overlay, binary := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "server")
	replacements, err := json.Marshal(map[string]any{"Replace": mutants})
	check(t, err)
	check(t, os.WriteFile(overlay, replacements, 0o600))

	build := exec.CommandContext(t.Context(), "go", "build", "-overlay", overlay, "-o", binary, "./cmd/server")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}
