package solver

import "github.com/doublecross/doublecross/internal/coins"

// guidedLinks is the size from which the evaluator's advice saves more time than it takes.
const guidedLinks = 18

// rank scores the open moves by how quickly they are likely to end the search. A move that joins
// chains leaves fewer links, and so a shorter proof.
func (s *Solver) rank(g *coins.Graph, open []*child, target int) {
	if len(g.Links) < guidedLinks {
		for _, c := range open {
			// Breaking ties the same way everywhere leads different lines to the same positions.
			tieBreak := float32(g.Links[c.link].B) / coins.MaxNodes
			c.rank = float32(c.Joins) - float32(c.Offer.Boxes)/2 + tieBreak
		}
		return
	}
	// The better the position looks, the more moves will do, and the more the shortest proof matters.
	haste := 1 + 0.3*min(max(s.evaluator.Odds(g, target), 0), 6)
	for _, c := range open {
		c.rank = s.evaluator.Appeal(int(c.link)) + haste*float32(c.Joins)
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
