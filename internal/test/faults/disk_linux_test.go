package faults

import (
	"testing"

	"golang.org/x/sys/unix"
)

// A limit on the size of its files refuses a server's writes as a full disk does.
func TestAFullDiskPausesPlayAndIsLogged(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0)
	s.nodes = append(s.nodes, s.startNode())
	limit := func(bytes uint64) {
		check(t, unix.Prlimit(s.nodes[0].PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	s.faults = []fault{{"disk full", func() {
		s.awaitLog("the store is full", func() { limit(0) })
		s.checkOnlyReadsWork()
		limit(unix.RLIM_INFINITY)
	}}}
	s.round(len(s.kinds), 1)
}
