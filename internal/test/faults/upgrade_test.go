//go:build unix

package faults

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
)

// upgrade is a Cluster whose nodes run an earlier release, and are replaced one by one.
func (s *site) upgrade() {
	current := s.binary
	s.binary = *earlierServer
	s.startNodes("--redis", redistest.StartCluster(s.t).URL)
	s.binary = current
	// The first release has no takebacks, and keeps the seat of someone who is away.
	s.kinds = slices.DeleteFunc(slices.Clone(usualKinds), func(c kind) bool { return c.takebacks || c.deserted })
	s.outage = &fault{"rolling upgrade", func() {
		for _, node := range s.nodes {
			s.stop(node)
			node.Binary = current
			node.Restart()
			s.checkPrompt()
		}
	}}
}

// checkPrompt plays a game in new rooms, whose clients are on all the nodes. A node that missed the
// notices would show their moves only at its next comparison with Redis, seconds later.
func (s *site) checkPrompt() {
	var tables []*table
	for range 6 {
		tables = append(tables, seat(s.t, people, s.urls(), s.rng))
	}
	s.awaitNextGames(tables)
	var lags []time.Duration
	for _, tb := range tables {
		tb.leave()
		heard := map[ply][]time.Duration{}
		for _, o := range tb.recorded() {
			if o.kind == seen && o.drew() {
				heard[o.ply] = append(heard[o.ply], o.to)
			}
		}
		for _, times := range heard {
			lags = append(lags, slices.Max(times)-slices.Min(times))
		}
	}
	s.t.Logf("of %d moves, the median reached its last client %v after its first, and the slowest %v", len(lags), median(lags), slices.Max(lags))
	if median(lags) > time.Second {
		s.t.Error("moves are slow to pass between the releases")
	}
}
