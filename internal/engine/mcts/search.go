package mcts

import (
	"math"

	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// exploration weighs a move's prior against its chance so far.
	exploration = 1.0
	// doubt is how much worse than its position an untried move is taken to be.
	doubt = 0.1
	// greed draws a node's chance from the mean of its moves towards that of its favourite.
	greed = 0.5

	// solvedLinks is the size up to which a proof takes no longer than a guess.
	solvedLinks = 11
	// positionsPerVisit is how much the solver may search of a larger position, as visits add up.
	positionsPerVisit = 4
	// visitsPerPoll is how many visits are made between looks at the clock.
	visitsPerPoll = 8
)

// Grow visits the tree so many times. It reports false once more visits would be of no use, because
// the root is proved or the memory is full.
func (t *Tree) Grow(visits int) bool {
	for range visits {
		if t.nodes[t.root].proved || t.full() {
			return false
		}
		t.visit(&t.nodes[t.root])
	}
	return true
}

// GrowUntil grows the tree until its time has expired, after a [Tree.Survey] if that is asked for. It
// visits it once at least. Even the proofs that a visit attempts end on time.
func (t *Tree) GrowUntil(expired func() bool, survey bool) {
	t.expired = expired
	defer func() { t.expired = never }()
	if survey {
		t.Survey()
	}
	for growing := true; growing; {
		growing = t.Grow(visitsPerPoll) && !expired()
	}
}

// Survey tries each of the root's moves once, however poor it looks.
func (t *Tree) Survey() {
	root := &t.nodes[t.root]
	for i := range t.edgesOf(root) {
		if e := &t.edgesOf(root)[i]; e.child == untried && !t.full() && !t.expired() {
			e.child, e.visits = t.follow(root, e.move), 1
			root.visits++
		}
	}
	t.update(root)
}

// visit descends from n along the most promising moves, and adds a node where they run out.
func (t *Tree) visit(n *node) {
	e := t.choose(n)
	for e != nil && t.discourage(n, e) {
		e = t.choose(n)
	}
	if e != nil {
		if e.child == untried {
			e.child = t.follow(n, e.move)
		} else if child := &t.nodes[e.child]; !child.proved && child.visits <= e.visits {
			// A child that was visited more, by other ways, has news enough as it is.
			t.visit(child)
		}
		e.visits++
	}
	n.visits++
	t.update(n)
	// The root has to be proved through its moves, or there would be none to play.
	if doubled := n.visits&(n.visits-1) == 0; doubled && !n.proved && n.offer.handout == 0 && n != &t.nodes[t.root] {
		t.tryControl(n)
		t.tryProof(n)
	}
}

// tryProof gives the solver a share of the effort that has gone into n, if that might be enough.
func (t *Tree) tryProof(n *node) {
	g, target := t.graph(n), int(n.target)
	effort := int(n.visits) * positionsPerVisit
	known := t.solver.Recall(&g, g.Key())
	if !known.Decides(target) && solver.Effort(&g) < float64(effort) {
		known = t.solver.AttemptUntil(t.expired, solver.Position{Rest: &g}, target, effort)
	}
	if known.Decides(target) {
		n.proved, n.chance = true, 0
		if known.Low >= target {
			n.chance = 1
		}
	}
}

// chance returns how likely a move that has been tried is to reach its mover's target.
func (t *Tree) chance(e *edge) (chance float32, proved bool) {
	child := &t.nodes[e.child]
	if e.move == Take {
		return child.chance, child.proved
	}
	return 1 - child.chance, child.proved
}

// choose weighs how good each move has been against how little it has been tried (PUCT).
// It returns nil if all of them are proved to fail.
func (t *Tree) choose(n *node) (best *edge) {
	curiosity := exploration * float32(math.Sqrt(float64(n.visits+1)))
	bestScore := float32(-1)
	edges := t.edgesOf(n)
	for i := range edges {
		e, chance := &edges[i], n.chance-doubt
		if e.child != untried {
			var proved bool
			if chance, proved = t.chance(e); proved && chance == 0 {
				continue
			}
		}
		if score := chance + curiosity*e.prior/float32(1+e.visits); score > bestScore {
			best, bestScore = e, score
		}
	}
	return best
}

// update sets the chance of n from those of its moves, each counted as often as it was chosen.
func (t *Tree) update(n *node) {
	sum, weight, hopeless := n.guess*n.trust, n.trust, true
	var top *edge
	var topChance float32
	edges := t.edgesOf(n)
	for i := range edges {
		e := &edges[i]
		if e.child == untried {
			hopeless = false
			continue
		}
		switch chance, proved := t.chance(e); {
		case !proved:
			sum, weight, hopeless = sum+chance*float32(e.visits), weight+float32(e.visits), false
			if top == nil || e.visits > top.visits {
				top, topChance = e, chance
			}
		case chance == 1:
			n.chance, n.proved = 1, true
			return
		default:
			weight++
		}
	}
	if n.chance = sum / weight; hopeless {
		n.chance, n.proved = 0, true
	} else if top != nil && topChance > n.chance {
		n.chance += greed * (topChance - n.chance) * (weight - n.trust - 1) / weight
	}
}

// Verdict is what the search makes of the root, or of one of its moves.
type Verdict struct {
	Move   int     // a link of the root's graph, or Take or Decline
	Chance float32 // that the root's mover reaches the target
	Visits int
	Proved bool
}

// Root returns the verdict on the position itself.
func (t *Tree) Root() Verdict {
	root := &t.nodes[t.root]
	return Verdict{Chance: root.chance, Visits: int(root.visits), Proved: root.proved}
}

// Moves returns the verdicts on the root's moves that have been tried.
func (t *Tree) Moves() (verdicts []Verdict) {
	for _, e := range t.edgesOf(&t.nodes[t.root]) {
		if e.child != untried {
			chance, proved := t.chance(&e)
			verdicts = append(verdicts, Verdict{int(e.move), chance, int(e.visits), proved})
		}
	}
	return verdicts
}

// Merit orders the moves of a root: by proof where there is one, and otherwise by their chance,
// less a margin for how little they were tried.
func (v Verdict) Merit() float64 {
	if v.Proved {
		return 4*float64(v.Chance) - 2
	}
	return float64(v.Chance) - 0.5/math.Sqrt(float64(v.Visits))
}
