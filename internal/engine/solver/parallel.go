package solver

import (
	"sync"
	"sync/atomic"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

// Several cores share a proof by all searching it, on one table. Each leaves for last the moves that
// another is inside, and drops a position that another has decided.

// sharedLinks is the size from which a position is worth telling the other cores about.
const sharedLinks = 13

// claims holds the keys of the positions that are being searched. Losing one only wastes time.
type claims [1 << 10]atomic.Uint64

func (c *claims) of(key uint64) *atomic.Uint64 { return &c[key%uint64(len(c))] }

// UseCores lets each proof run on so many goroutines, which end before the call that began them
// returns. It must come before the solver's first search.
func (s *Solver) UseCores(cores int) {
	s.helpers, s.claims = nil, nil
	for range cores - 1 {
		s.helpers, s.claims = append(s.helpers, s.Twin()), &claims{}
	}
}

func (s *Solver) shares(links int) bool { return s.claims != nil && links >= sharedLinks }

// together is [Solver.settleFrom] with the helpers.
func (s *Solver) together(c *child, rest *coins.Graph, target int) {
	if len(s.helpers) == 0 || rest.Tangled() <= sharedLinks {
		s.settleFrom(rest, c, target)
		return
	}
	var done atomic.Bool
	var helping sync.WaitGroup
	for _, h := range s.helpers {
		h.table, h.claims, h.expired, h.stopped = s.table, s.claims, done.Load, false
		own := *c
		helping.Go(func() { h.settleFrom(rest, &own, target) })
	}
	s.settleFrom(rest, c, target)
	done.Store(true)
	helping.Wait()
}

// bringUnclaimedFirst is [bringBestFirst] among the moves that no other core is inside, if there are any.
func (s *Solver) bringUnclaimedFirst(f *frame, open []ticket) {
	unclaimed := 0
	for i, t := range open {
		if key := f.child(t).Key; s.claims.of(key).Load() != key {
			open[unclaimed], open[i] = t, open[unclaimed]
			unclaimed++
		}
	}
	if unclaimed > 0 {
		open = open[:unclaimed]
	}
	bringBestFirst(open)
}

// overtaken looks for a position on the way here that another core has decided. If there is one, the
// search stops until it is back there.
func (s *Solver) overtaken() bool {
	for links := len(s.frames) - 1; links >= sharedLinks; links-- {
		if f := &s.frames[links]; f.asked.active && s.table.load(f.asked.key, f.asked.boxes).Decides(f.asked.target) {
			s.resumeAt = links
			return true
		}
	}
	return false
}

// question is what a frame is searching for.
type question struct {
	active        bool
	key           uint64
	boxes, target int
}

// searchShared is [Solver.search] for a position that other cores may be searching too.
func (s *Solver) searchShared(key uint64, known Bounds, target int) Bounds {
	links, boxes := s.walk.Links().Len(), s.walk.Boxes()
	f := &s.frames[links]
	f.asked = question{true, key, boxes, target}
	s.claims.of(key).Store(key)
	known = s.search(key, known, target)
	s.claims.of(key).CompareAndSwap(key, 0)
	f.asked.active = false
	if s.resumeAt == links {
		s.stopped, s.resumeAt = false, 0
	}
	return known.narrowed(s.table.load(key, boxes))
}
