package solver

import (
	"math/bits"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

// child is a move, and what is known of the position that it leads to.
type child struct {
	coins.Outcome
	known Bounds // of the rest, once the offer is gone
	link  int
}

// frame is the state of one level of the search. Every move removes a link, so the number of links
// tells the levels apart.
type frame struct {
	children []child
	open     []ticket   // of those that may yet reach the target
	step     coins.Step // to the child being searched

	asked question // only while cores share the search

	low  int // the most that a move is sure to be worth
	high int // the most that any move can be worth, of those that fall short
	best int // the link that reaches the target, if one does
}

// weigh takes note of what is known of a move, and reports whether that leaves it open.
func (f *frame) weigh(c *child, target int) (open bool) {
	worth := c.known.With(c.Offer).Negated()
	f.low, f.best = max(f.low, worth.Low), c.link
	if worth.High < target {
		f.high = max(f.high, worth.High)
	}
	return !worth.Decides(target)
}

// search narrows the known bounds of the walk's position until they decide target, or until the
// search is stopped.
func (s *Solver) search(key uint64, known Bounds, target int) Bounds {
	s.tick()
	links, boxes := s.walk.Links().Len(), s.walk.Boxes()
	f := &s.frames[links]
	if f.children == nil {
		f.children, f.open = make([]child, links), make([]ticket, links)
	}
	f.low, f.high = known.Low, -boxes
	s.lookUp(f, s.expand(f, target), boxes, target)
	if f.low < target && len(f.open) > 1 {
		s.rank(f, links, target)
	}
	tried := 0
	for ; f.low < target && tried < len(f.open); tried++ {
		if tried > 0 && s.shares(links) {
			s.bringUnclaimedFirst(f, f.open[tried:])
		} else {
			bringBestFirst(f.open[tried:])
		}
		c := f.child(f.open[tried])
		if tried > 0 { // the moves before it may have led to the same position
			if c.known = s.table.load(c.Key, boxes-c.Offer.Boxes); !f.weigh(c, target) {
				continue
			}
		}
		s.walk.Cut(c.link, &f.step)
		c.known = c.known.narrowed(Bounds{-s.walk.Boxes(), s.walk.Boxes()})
		s.settle(c, 1-target)
		if s.walk.Back(&f.step); f.weigh(c, target) {
			return known // stopped
		}
	}
	if known.Low = f.low; f.low < target {
		known.High = min(known.High, -coins.Reachable(-f.high, boxes))
	} else {
		s.learn(f, f.open[:tried])
	}
	s.table.store(key, links, known)
	return known
}

// expand lists the moves that could reach target, and sends for what the table knows of them.
func (s *Solver) expand(f *frame, target int) []child {
	plain, others := s.walk.Survey()
	count := 0
	for ; plain != 0; count++ {
		c := &f.children[count]
		c.link, plain = plain.Pop()
		c.Key, c.Joins = s.walk.Foresee(c.link)
		c.Offer = coins.Offer{Boxes: int(s.walk.Link(c.link).Boxes)}
		prefetch(s.table.bucket(c.Key))
	}
	for i := range others.All {
		if ceiling := s.walk.Link(i).Ceiling(); ceiling < target {
			f.high = max(f.high, ceiling)
			continue
		}
		c := &f.children[count]
		c.Outcome, c.link = s.walk.Try(i), i
		prefetch(s.table.bucket(c.Key))
		count++
	}
	return f.children[:count]
}

// lookUp asks the table about every move before any is searched, since one may already be known to
// reach the target. It is [frame.weigh] for each, written out for speed.
func (s *Solver) lookUp(f *frame, children []child, boxes, target int) {
	open, count := f.open[:len(children)], 0
	low, high := f.low, f.high
	for i := range children {
		c := &children[i]
		c.known = s.table.load(c.Key, boxes-c.Offer.Boxes)
		worth := Bounds{-c.Offer.Take(c.known.High), -c.Offer.Take(c.known.Low)}
		if c.Offer.Handout > 0 {
			worth = c.known.With(c.Offer).Negated()
		}
		if low = max(low, worth.Low); low >= target {
			f.best = c.link
			break
		}
		// No processor could predict which moves fall short, so this takes no branch.
		short := (worth.High - target) >> (bits.UintSize - 1) // all ones or 0
		open[count] = ticket(i)
		high = max(high, worth.High&short|high&^short)
		count += 1 + short
	}
	f.open, f.low, f.high = open[:count], low, high
}

// settle searches the walk's position until it is decided whether the player who is made c's offer
// reaches target.
func (s *Solver) settle(c *child, target int) {
	for !s.stopped && !c.known.With(c.Offer).Decides(target) {
		need := c.Offer.TakeTarget(target)
		if declining := c.Offer.DeclineTarget(target); c.Offer.Handout > 0 && !c.known.Decides(declining) {
			need = declining
		}
		if s.shares(s.walk.Links().Len()) {
			c.known = s.searchShared(c.Key, c.known, need)
		} else {
			c.known = s.search(c.Key, c.known, need)
		}
	}
}

// settleFrom is [Solver.settle] for a position other than the walk's.
func (s *Solver) settleFrom(rest *coins.Graph, c *child, target int) {
	if s.stopped = s.stopped || len(rest.Links) > coins.MaxWalkLinks; !s.stopped {
		s.walk.Start(rest)
		s.settle(c, target)
	}
}
