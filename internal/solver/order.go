package solver

import "github.com/doublecross/doublecross/internal/coins"

var P = [32]float32{0: 18, 1: 99, 2: 0.5, 3: 0.5, 4: 1, 6: 0.3, 11: 0.02}

// rank scores the open moves by how quickly they are likely to end the search.
func (s *Solver) rank(g *coins.Graph, open []*child, target int) {
	if len(g.Links) < int(P[0]) {
		for _, c := range open {
			c.rank = float32(c.Joins) - P[3]*float32(c.Offer.Boxes) + P[11]*float32(g.Links[c.link].B)
		}
		return
	}
	odds := s.evaluator.Odds(g, target)
	for _, c := range open {
		c.rank = s.evaluator.Appeal(int(c.link)) + (P[2]+P[6]*min(max(odds, 0), 6))*float32(c.Joins) + P[12]*float32(g.Links[c.link].B)
	}
	if len(g.Links) >= int(P[1]) && odds > -3 {
		f := &s.frames[len(g.Links)]
		for _, c := range open {
			if c.Offer.Handout == 0 {
				g.Cut(int(c.link), &f.rest)
				f.rest.DropPairs()
				c.rank -= P[4] * s.evaluator.Odds(&f.rest, c.Offer.TakeTarget(1-target))
			}
		}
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
