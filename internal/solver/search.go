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
	link  coins.Link
	rank  int32 // the highest is tried first
}

// worth returns the bounds of the move for the player who makes it.
func (c *child) worth() Bounds { return c.known.With(c.offer).Negated() }

// frame is the memory for one level of the search.
type frame struct {
	moves    []uint8
	children []child
	open     []*child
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

var ETC = 1

// search narrows the known bounds of g until they decide target, or until the search is stopped.
func (s *Solver) search(g *coins.Graph, key uint64, known Bounds, target int) Bounds {
	if s.tick() {
		return known
	}
	f := s.frame(g)
	f.moves, f.open = g.Moves(f.moves[:0]), f.open[:0]
	high := -g.Boxes // the most that the moves refuted so far are worth

	// Look every move up before searching any: one that is known to reach the target ends it.
	for m, i := range f.moves {
		c := &f.children[m]
		c.link = g.Links[i]
		if offer := c.link.Offer(); offer.Handout > 0 && offer.Handout-offer.Boxes < target {
			high = max(high, offer.Handout-offer.Boxes)
			continue
		}
		c.offer = g.Cut(int(i), &c.rest)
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
		known.Low = max(known.Low, worth.Low)
		if worth.High < target {
			high = max(high, worth.High)
		} else {
			open = append(open, c)
		}
	}
	if known.Low < target {
		s.rank(g, open, target)
	}
	for known.Low < target && len(open) > 0 {
		var c *child
		c, open = takeBest(open)
		c.known = s.table.load(c.key, c.rest.Boxes)
		s.settle(c, 1-target)
		if s.stopped {
			return known
		}
		worth := c.worth()
		known.Low, high = max(known.Low, worth.Low), max(high, worth.High)
		s.learn(g, c, known.Low >= target)
	}
	if known.Low < target {
		known.High = min(known.High, high)
	}
	// A margin is odd if the number of boxes is.
	known.High -= (known.High ^ g.Boxes) & 1
	s.table.store(key, known)
	return known
}

// settle searches until it is decided whether the player who is made c's offer reaches target.
func (s *Solver) settle(c *child, target int) {
	for !s.stopped && !c.known.With(c.offer).Decides(target) {
		need := target - c.offer.Boxes
		if c.offer.Handout > 0 && c.offer.Decline(c.known.Low) >= target {
			// Declining works unless the rest is worth this much.
			if enough := c.offer.Decline(0) - target + 1; c.known.High >= enough {
				need = enough
			}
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

func (s *Solver) rank(g *coins.Graph, open []*child, target int) {
	for _, c := range open {
		w := c.worth()
		c.rank = -int32(len(c.rest.Links))*P[0] - int32(c.offer.Boxes)*P[1] + s.history[len(g.Links)&1*0][c.link.A][c.link.B]*P[2]/1024
		if c.offer.Handout > 0 {
			c.rank -= 1000
		}
		if w.Low > -g.Boxes+4 {
			c.rank += P[3]
		}
	}
}

var P = [8]int32{10, 20, 20, 0}

func (s *Solver) learn(g *coins.Graph, c *child, good bool) {
	h := &s.history[0][c.link.A][c.link.B]
	if good {
		*h += (1024 - *h) / 8
	} else {
		*h -= *h / 32
	}
}
