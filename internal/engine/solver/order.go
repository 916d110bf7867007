package solver

import "github.com/doublecross/doublecross/internal/engine/coins"

// From these sizes the evaluator's advice saves more time than it takes.
const (
	guidedLinks  = 22 // on the position itself
	carefulLinks = 25 // on the position after each move
)

// habits holds, for the links between each two nodes, how often cutting one has lately ended a
// search. Making the same moves everywhere leads different lines to the same positions.
type habits [coins.MaxNodes][coins.MaxNodes]float32

func (h *habits) of(link coins.Link) *float32 {
	return &h[link.A%coins.MaxNodes][link.B%coins.MaxNodes]
}

// learn takes note that the last of the moves tried reached its target, and the others did not.
func (h *habits) learn(g *coins.Graph, tried []*child) {
	const rate = 0.02
	for i, c := range tried {
		habit := h.of(g.Links[c.link])
		*habit += rate * (0.01 - *habit) // not toward 0, where floats get slow
		if i == len(tried)-1 {
			*habit += rate
		}
	}
}

// rank scores the open moves by how quickly they are likely to end the search. A move that joins
// chains leaves fewer links, and so a shorter proof.
func (s *Solver) rank(g *coins.Graph, f *frame, target int) {
	habit := func(c *child) float32 { return *s.habits.of(g.Links[c.link]) }
	if len(g.Links) < guidedLinks {
		for _, c := range f.open {
			c.rank = float32(c.Joins) - float32(c.Offer.Boxes)/2 + 4*habit(c) + float32(g.Links[c.link].B)/coins.MaxNodes
		}
		return
	}
	// The better the position looks, the more moves will do, and the more the shortest proof matters.
	const sure = 6 // log-odds
	haste := 0.5 + 0.3*min(max(s.evaluator.Odds(g, target), 0), sure)
	for _, c := range f.open {
		c.rank = s.evaluator.Appeal(int(c.link)) + haste*float32(c.Joins) + 6*habit(c)
	}
	if len(g.Links) < carefulLinks {
		return
	}
	for _, c := range f.open {
		odds := float32(-2 * sure) // opening a long chain is the last resort
		if c.Offer.Handout == 0 {
			g.Cut(int(c.link), &f.rest)
			f.rest.DropPairs()
			odds = min(-s.evaluator.Odds(&f.rest, c.Offer.TakeTarget(1-target)), sure)
		}
		c.rank = c.rank/2 + 2*odds + float32(c.Joins)
	}
}

func bringBestFirst(open []*child) *child {
	best := 0
	for i, c := range open {
		if c.rank > open[best].rank {
			best = i
		}
	}
	open[0], open[best] = open[best], open[0]
	return open[0]
}
