package solver

import "github.com/doublecross/doublecross/internal/engine/coins"

// child is a move, and what is known of the position that it leads to.
type child struct {
	coins.Outcome
	known Bounds // of the rest, once the offer is gone
	link  int32
	rank  float32 // the highest is tried first
}

// frame is the state of one level of the search. Every move removes a link, so the number of links
// tells the levels apart.
type frame struct {
	children []child
	open     []*child    // those that may yet reach the target
	rest     coins.Graph // of the child being searched

	asked question // only while cores share the search

	low  int // the most that a move is sure to be worth
	best int // that move's link
	high int // the most that any move can be worth, of those that fall short
}

// weigh takes note of what is known of a move, and reports whether that leaves it open.
func (f *frame) weigh(c *child, target int) (open bool) {
	worth := c.known.With(c.Offer).Negated()
	if worth.Low > f.low {
		f.low, f.best = worth.Low, int(c.link)
	}
	if worth.High < target {
		f.high = max(f.high, worth.High)
	}
	return !worth.Decides(target)
}

// search narrows the known bounds of g until they decide target, or until the search is stopped.
func (s *Solver) search(g *coins.Graph, key uint64, known Bounds, target int) Bounds {
	s.tick()
	f := &s.frames[len(g.Links)]
	f.low, f.high = known.Low, -g.Boxes
	s.lookUp(f, s.expand(f, g, target), g.Boxes, target)
	if f.low < target && len(f.open) > 1 {
		s.rank(g, f, target)
	}
	tried := 0
	for ; f.low < target && tried < len(f.open); tried++ {
		var c *child
		if tried > 0 && s.shares(g) {
			c = s.bringUnclaimedFirst(f.open[tried:])
		} else {
			c = bringBestFirst(f.open[tried:])
		}
		if tried > 0 { // the moves before it may have led to the same position
			if c.known = s.table.load(c.Key, g.Boxes-c.Offer.Boxes); !f.weigh(c, target) {
				continue
			}
		}
		g.Cut(int(c.link), &f.rest)
		f.rest.DropPairs()
		c.known = c.known.narrowed(Bounds{-f.rest.Boxes, f.rest.Boxes})
		if s.settle(c, &f.rest, 1-target); f.weigh(c, target) {
			return known // stopped
		}
	}
	if known.Low = f.low; f.low < target {
		known.High = min(known.High, -coins.Reachable(-f.high, g.Boxes))
	} else {
		s.habits.learn(g, f.open[:tried])
	}
	s.table.store(key, len(g.Links), known)
	return known
}

// expand lists the moves that could reach target.
func (s *Solver) expand(f *frame, g *coins.Graph, target int) []child {
	if f.children == nil {
		f.children = make([]child, len(g.Links))
	}
	s.preview.Of(g)
	count := 0
	for i, link := range g.Links {
		if ceiling := link.Ceiling(); ceiling < target {
			f.high = max(f.high, ceiling)
		} else if !link.Alone() || !g.Dominated(i) { // among attached links it is too rare to look for
			c := &f.children[count]
			c.Outcome, c.link = s.preview.Cut(i), int32(i)
			count++
		}
	}
	return f.children[:count]
}

// lookUp asks the table about every move before any is searched, since one may already be known to
// reach the target.
func (s *Solver) lookUp(f *frame, children []child, boxes, target int) {
	for i := range children { // in a loop of their own, the reads wait for memory side by side
		s.table.touch(children[i].Key)
	}
	f.open = f.open[:0]
	for i := 0; i < len(children) && f.low < target; i++ {
		c := &children[i]
		if c.known = s.table.load(c.Key, boxes-c.Offer.Boxes); f.weigh(c, target) {
			f.open = append(f.open, c)
		}
	}
}

// settle searches until it is decided whether the player who is made c's offer reaches target.
func (s *Solver) settle(c *child, rest *coins.Graph, target int) {
	s.stopped = s.stopped || len(rest.Links) > coins.MaxPreviewLinks
	for !s.stopped && !c.known.With(c.Offer).Decides(target) {
		need := c.Offer.TakeTarget(target)
		if declining := c.Offer.DeclineTarget(target); c.Offer.Handout > 0 && !c.known.Decides(declining) {
			need = declining
		}
		if s.shares(rest) {
			c.known = s.searchShared(rest, c.Key, c.known, need)
		} else {
			c.known = s.search(rest, c.Key, c.known, need)
		}
	}
}
