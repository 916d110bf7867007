package solver

import (
	"github.com/doublecross/doublecross/internal/coins"
)

// child is a move, and the position that it leads to.
type child struct {
	rest  coins.Graph
	key   uint64
	offer coins.Offer
	known Bounds // of rest
	link  int
	rank  float32 // the highest is tried first
}

// worth returns the bounds of the move for the player who makes it.
func (c *child) worth() Bounds { return c.known.With(c.offer).Negated() }

// frame is the memory for one level of the search.
type frame struct {
	moves    []uint8
	children []child
	open     []*child
	best     int // the link that the lower bound comes from
}

// frame returns the memory for searching a graph. Every move removes a link, so no two levels of a
// search have the same number.
func (s *Solver) frame(g *coins.Graph) *frame {
	f := &s.frames[len(g.Links)]
	if f.children == nil {
		f.children = make([]child, len(g.Links))
	}
	return f
}

// search narrows the known bounds of g until they decide target, or until the search is stopped.
func (s *Solver) search(g *coins.Graph, key uint64, known Bounds, target int) Bounds {
	s.tick()
	f := s.frame(g)
	f.moves, f.open = g.Moves(f.moves[:0]), f.open[:0]
	high := -g.Boxes // the most that the moves refuted so far are worth

	// Look every move up before searching any: one that is known to reach the target ends it.
	for m, i := range f.moves {
		if ceiling := g.Links[i].Ceiling(); ceiling < target {
			high = max(high, ceiling)
			continue
		}
		c := &f.children[m]
		c.link = int(i)
		c.offer = g.Cut(c.link, &c.rest)
		c.rest.DropPairs()
		c.key = c.rest.Key()
		f.open = append(f.open, c)
	}
	for _, c := range f.open {
		c.known = s.table.load(c.key, c.rest.Boxes)
	}
	open := f.open[:0]
	for _, c := range f.open {
		worth := c.worth()
		if worth.Low > known.Low {
			known.Low, f.best = worth.Low, c.link
		}
		if worth.High < target {
			high = max(high, worth.High)
		} else {
			open = append(open, c)
		}
	}
	if known.Low < target && len(open) > 1 {
		s.rank(g, open, target)
	}
	for known.Low < target && len(open) > 0 {
		if s.stopped {
			return known
		}
		var c *child
		c, open = takeBest(open)
		c.known = s.table.load(c.key, c.rest.Boxes)
		s.settle(c, 1-target)
		worth := c.worth()
		if high = max(high, worth.High); worth.Low > known.Low {
			known.Low, f.best = worth.Low, c.link
		}
	}
	if known.Low < target {
		known.High = min(known.High, -coins.Reachable(-high, g.Boxes))
	}
	s.table.store(key, known)
	return known
}

// settle searches until it is decided whether the player who is made c's offer reaches target.
func (s *Solver) settle(c *child, target int) {
	for !s.stopped && !c.known.With(c.offer).Decides(target) {
		need := c.offer.TakeTarget(target)
		if declining := c.offer.DeclineTarget(target); c.offer.Handout > 0 && !c.known.Decides(declining) {
			need = declining
		}
		c.known = s.search(&c.rest, c.key, c.known, need)
	}
}

func takeBest(open []*child) (best *child, others []*child) {
	for i, c := range open {
		if c.rank > open[0].rank {
			open[0], open[i] = c, open[0]
		}
	}
	return open[0], open[1:]
}

var P = [8]float32{10, 99, 0.3, 0.5, 1}

func (s *Solver) rank(g *coins.Graph, open []*child, target int) {
	if len(g.Links) < int(P[0]) {
		for _, c := range open {
			c.rank = -float32(len(c.rest.Links) + 2*c.offer.Boxes)
		}
		return
	}
	odds := s.evaluator.Odds(g, target)
	for _, c := range open {
		c.rank = s.evaluator.Appeal(c.link) - P[2]*float32(len(c.rest.Links))
	}
	if len(g.Links) >= int(P[1]) && odds > -3 {
		for _, c := range open {
			if c.offer.Handout == 0 {
				c.rank -= P[4] * s.evaluator.Odds(&c.rest, c.offer.TakeTarget(1-target))
			}
		}
	}
}
