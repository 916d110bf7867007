package mcts

import (
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
)

const (
	// ControlBoxes is the size below which control says too little of the score to be worth its time.
	ControlBoxes = 26

	regionsPerNode  = 16  // how much Nimstring may search of a new position
	regionsPerMove  = 100 // or of one that follows from a position whose mover has control
	regionsPerVisit = 3   // and how much more, as visits add up

	// slip is what remains of the prior of a move that lets control go.
	slip = 0.03
)

func (t *Tree) control(g *coins.Graph, effort int) nimstring.Control {
	if t.nim == nil || g.Boxes < ControlBoxes {
		return nimstring.Unknown
	}
	return t.nim.ControlUntil(t.expired, g, effort)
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
	return evaluator.Chance(t.evaluator.OddsKnowing(g, target, control))
}

// discourage lowers the prior of an untried move if it lets control slip, and reports whether it did.
// The evaluator cannot see which moves do, and to try them all would drag down the chance of every
// position whose mover has control, until control looked worthless.
func (t *Tree) discourage(n *node, e *edge) bool {
	if n.control != nimstring.Mover || e.child != untried || e.vetted || t.expired() {
		return false
	}
	e.vetted = true
	g := t.graph(n)
	if offer := g.Cut(int(e.move), &t.rest); offer.Handout == 0 && t.control(&t.rest, regionsPerMove) != nimstring.Mover {
		return false
	}
	total := 1 - (1-slip)*e.prior
	e.prior *= slip
	edges := t.edgesOf(n)
	for i := range edges {
		edges[i].prior /= total
	}
	return true
}
