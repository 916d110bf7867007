package solver

import "github.com/doublecross/doublecross/internal/engine/coins"

// From these sizes the evaluator's advice saves more time than it takes.
const (
	guidedLinks  = 22 // on the position itself
	carefulLinks = 25 // on the position after each move
)

// ticket is a child's index, below its rank. The highest is tried first.
type ticket int

func (t ticket) ranked(rank float32) ticket {
	const steps = 1 << 10
	return ticket(rank*steps)*coins.MaxWalkLinks | t&(coins.MaxWalkLinks-1)
}

func (f *frame) child(t ticket) *child { return &f.children[t&(coins.MaxWalkLinks-1)] }

func bringBestFirst(open []ticket) {
	best := open[0]
	for i := 1; i < len(open); i++ {
		best, open[i] = max(best, open[i]), min(best, open[i])
	}
	open[0] = best
}

// habits holds, for the links between each two nodes, how often cutting one has lately ended a
// search. Making the same moves everywhere leads different lines to the same positions.
type habits [coins.MaxNodes][coins.MaxNodes]float32

func (h *habits) of(link coins.Link) *float32 {
	return &h[link.A%coins.MaxNodes][link.B%coins.MaxNodes]
}

// learn takes note that the last of the moves tried reached its target, and the others did not.
func (s *Solver) learn(f *frame, tried []ticket) {
	const rate = 0.02
	for i, t := range tried {
		habit := s.habits.of(s.walk.Link(f.child(t).link))
		*habit += rate * (0.01 - *habit) // not toward 0, where floats get slow
		if i == len(tried)-1 {
			*habit += rate
		}
	}
}

// rank scores the open moves by how quickly they are likely to end the search. A move that joins
// chains leaves fewer links, and so a shorter proof.
func (s *Solver) rank(f *frame, links, target int) {
	if links >= guidedLinks {
		s.rankGuided(f, target)
		return
	}
	for i, t := range f.open {
		c := f.child(t)
		link := s.walk.Link(c.link)
		f.open[i] = t.ranked(float32(c.Joins) - float32(c.Offer.Boxes)/2 + 4**s.habits.of(link) + float32(link.B)/coins.MaxNodes)
	}
}

// rankGuided is [Solver.rank] with the evaluator's advice.
func (s *Solver) rankGuided(f *frame, target int) {
	g := &s.graph
	s.walk.Graph(g)
	// The better the position looks, the more moves will do, and the more the shortest proof matters.
	const sure = 6 // log-odds
	haste := 0.5 + 0.3*min(max(s.evaluator.Odds(g, target), 0), sure)
	var ranks [coins.MaxWalkLinks]float32
	for i, t := range f.open {
		c := f.child(t)
		link := s.walk.Links().Below(c.link)
		ranks[i] = s.evaluator.Appeal(link) + haste*float32(c.Joins) + 6**s.habits.of(g.Links[link])
	}
	for i, t := range f.open {
		if c := f.child(t); len(g.Links) >= carefulLinks {
			odds := float32(-2 * sure) // opening a long chain is the last resort
			if c.Offer.Handout == 0 {
				g.Cut(s.walk.Links().Below(c.link), &s.rest)
				s.rest.DropPairs()
				odds = min(-s.evaluator.Odds(&s.rest, c.Offer.TakeTarget(1-target)), sure)
			}
			ranks[i] = ranks[i]/2 + 2*odds + float32(c.Joins)
		}
		f.open[i] = t.ranked(ranks[i])
	}
}
