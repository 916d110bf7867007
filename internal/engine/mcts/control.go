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

	// Control is believed in for what is left of the stakes, once the opponent has taken erosion from
	// them, and each box of the target has taken targetWeight.
	erosion      = 10
	targetWeight = 1.5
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
		n.guess = t.guess(&g, int(n.target), n.control)
		n.trust = float32(2 * n.visits)
		t.update(n)
	}
}

// controlAfter returns what follows, for all the moves of n, from who has control there.
func controlAfter(n *node) nimstring.Control {
	if n.control == nimstring.Opponent {
		return nimstring.Mover
	}
	return nimstring.Unknown
}

// guess returns the chance that the mover of g reaches target, without a search.
func (t *Tree) guess(g *coins.Graph, target int, control nimstring.Control) float32 {
	odds := t.evaluator.OddsKnowing(g, target, control)
	if t.Faith > 0 && control != nimstring.Unknown {
		side := float32(1)
		if control == nimstring.Opponent {
			side = -1
		}
		odds += side * t.Faith * max(0, float32(g.Stakes())-erosion-targetWeight*side*float32(target))
	}
	return evaluator.Chance(odds)
}
