package mcts

import (
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
)

const (
	// ControlBoxes is the size below which control says too little of the score to be worth its time.
	ControlBoxes = 26

	regionsPerNode  = 16 // how much Nimstring may search of a new position
	regionsPerVisit = 3  // and how much more, as visits add up
)

func (t *Tree) control(g *coins.Graph, effort int) nimstring.Control {
	if t.nim == nil || g.Boxes < ControlBoxes {
		return nimstring.Unknown
	}
	return t.nim.Control(g, effort)
}

// tryControl gives Nimstring a share of the effort that has gone into n. If that is enough, the new
// guess outweighs the visits so far, which were made without knowing.
func (t *Tree) tryControl(n *node) {
	if n.control != nimstring.Unknown {
		return
	}
	g := t.graph(n)
	if n.control = t.control(&g, regionsPerNode+int(n.visits)*regionsPerVisit); n.control != nimstring.Unknown {
		n.guess = evaluator.Chance(t.evaluator.OddsKnowing(&g, int(n.target), n.control))
		n.trust = float32(2 * n.visits)
		t.update(n)
	}
}
