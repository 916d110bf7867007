//go:build unix

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// killWhileSyncing kills a node as soon as one of its threads waits for the disk, which only a
// commit makes it do, and returns 1. If it sees none do so, as without Linux's /proc or on a disk
// in memory, it kills the node anyway and returns 0.
func killWhileSyncing(node *testkit.Server) int {
	defer node.Kill()
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", node.PID()))
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		for _, thread := range threads {
			if stat, _ := os.ReadFile(thread); strings.Contains(string(stat), ") D ") {
				return 1
			}
		}
	}
	return 0
}
