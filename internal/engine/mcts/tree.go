// Package mcts looks for a move between two players where the solver cannot reach.
//
// It is a Monte Carlo tree search in which the evaluator stands in for playouts and suggests the
// moves, and the solver settles whatever is small enough. Every node asks one question: can the
// mover reach a target margin? Equal positions share a node, so the tree is really a
// graph, and it is kept from one turn to the next.
package mcts

import (
	"math"
	"unsafe"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// node is a position and a target. It holds indexes, not pointers, to spare the garbage collector.
type node struct {
	junctions, crossings coins.Nodes
	links, edges         span
	boxes, target        int16
	offer                struct{ boxes, handout int16 } // if there is a handout, the mover must take or decline

	guess   float32 // the evaluator's chance of reaching the target
	chance  float32 // the search's
	visits  int32
	trust   float32 // how many visits the guess counts as
	proved  bool    // chance is exactly 0 or 1
	control nimstring.Control
}

type span struct{ from, to int32 }

// edge is a move. Its visits are not its child's, which other edges may lead to as well.
type edge struct {
	child  int32 // 0 until it is first tried
	visits int32
	prior  float32
	move   uint8 // a link, or Take or Decline
	vetted bool  // it has been asked whether the move keeps control
}

// The moves of a position in which boxes can be declined.
const (
	Take = coins.MaxLinks + iota
	Decline
)

// The first nodes of every tree.
const (
	untried = iota
	failure
	success
	firstNode
)

// typicalLinks sizes the arenas of links and edges against that of nodes.
const typicalLinks = 28

// Tree is a search and its memory. It is not safe for concurrent use.
type Tree struct {
	solver    *solver.Solver
	evaluator *evaluator.Evaluator
	nim       *nimstring.Solver
	expired   func() bool // ends the work in hand

	nodes []node
	edges []edge
	links []coins.Link
	index map[uint64]int32
	root  int32

	rest   coins.Graph
	moves  []uint8
	priors []float32
}

// New returns a tree that never grows beyond about so many bytes. Without nim it only guesses who
// gets control.
func New(s *solver.Solver, e *evaluator.Evaluator, nim *nimstring.Solver, memory int) *Tree {
	const (
		indexEntry = 32
		perNode    = unsafe.Sizeof(node{}) + indexEntry + typicalLinks*(unsafe.Sizeof(edge{})+unsafe.Sizeof(coins.Link{}))
	)
	nodes := max(memory/int(perNode), 64)
	t := &Tree{
		solver: s, evaluator: e, nim: nim, expired: never,
		nodes: make([]node, firstNode, nodes),
		edges: make([]edge, 0, nodes*typicalLinks),
		links: make([]coins.Link, 0, nodes*typicalLinks),
		index: map[uint64]int32{},
	}
	t.nodes[failure], t.nodes[success] = node{proved: true}, node{proved: true, chance: 1}
	return t
}

func never() bool { return false }

// Plant makes a position the root. What the tree knows of the positions below it is kept, unless
// that leaves too little room to grow.
func (t *Tree) Plant(p solver.Position, target int) {
	if len(t.nodes) > cap(t.nodes)/2 || len(t.links) > cap(t.links)/2 {
		t.Clear()
	}
	// The root is always new, since an equal one may number its links differently.
	if p.Offer.Handout > 0 {
		t.root = t.addOffer(p.Rest, p.Offer, target)
	} else {
		t.root = t.addGraph(p.Rest, target-p.Offer.Boxes, nimstring.Unknown)
	}
}

// Clear forgets every position.
func (t *Tree) Clear() {
	t.nodes, t.edges, t.links = t.nodes[:firstNode], t.edges[:0], t.links[:0]
	clear(t.index)
}

// full reports whether one more visit, which adds at most one node, might not fit.
func (t *Tree) full() bool {
	return len(t.nodes) == cap(t.nodes) || max(len(t.links), len(t.edges))+coins.MaxLinks > cap(t.links)
}

func (t *Tree) graph(n *node) coins.Graph {
	return coins.Graph{Links: t.links[n.links.from:n.links.to], Junctions: n.junctions, Crossings: n.crossings, Boxes: int(n.boxes)}
}

func (t *Tree) edgesOf(n *node) []edge { return t.edges[n.edges.from:n.edges.to] }

// add stores a node with the moves and priors that have been prepared.
func (t *Tree) add(g *coins.Graph, n node) int32 {
	n.junctions, n.crossings, n.boxes = g.Junctions, g.Crossings, int16(g.Boxes)
	n.links = span{int32(len(t.links)), int32(len(t.links) + len(g.Links))}
	n.edges = span{int32(len(t.edges)), int32(len(t.edges) + len(t.moves))}
	n.chance, n.trust = n.guess, 1
	t.links = append(t.links, g.Links...)
	for i, move := range t.moves {
		t.edges = append(t.edges, edge{move: move, prior: t.priors[i]})
	}
	t.nodes = append(t.nodes, n)
	return int32(len(t.nodes) - 1)
}

// addGraph adds a position with nothing to capture, leaving out moves that give too much away.
func (t *Tree) addGraph(g *coins.Graph, target int, control nimstring.Control) int32 {
	if control == nimstring.Unknown {
		control = t.control(g, regionsPerNode)
	}
	guess := t.guess(g, target, control)
	all := g.Moves(t.moves[:0])
	t.moves, t.priors = all[:0], t.priors[:0]
	for _, move := range all {
		if g.Links[move].Ceiling() >= target {
			t.moves, t.priors = append(t.moves, move), append(t.priors, t.evaluator.Appeal(int(move)))
		}
	}
	evaluator.Softmax(t.priors)
	return t.add(g, node{target: int16(target), guess: guess, control: control})
}

// addOffer adds a position whose mover chooses between taking and declining.
func (t *Tree) addOffer(rest *coins.Graph, offer coins.Offer, target int) int32 {
	t.moves, t.priors = append(t.moves[:0], Take, Decline), append(t.priors[:0], 0.5, 0.5)
	n := node{target: int16(target), guess: t.evaluator.OfferChance(rest, offer, target)}
	n.offer.boxes, n.offer.handout = int16(offer.Boxes), int16(offer.Handout)
	return t.add(rest, n)
}

// follow finds or adds the node that a move leads to.
func (t *Tree) follow(n *node, move uint8) int32 {
	g, target := t.graph(n), int(n.target)
	offer := coins.Offer{Boxes: int(n.offer.boxes), Handout: int(n.offer.handout)}
	switch move {
	case Take:
		return t.find(&g, offer.TakeTarget(target), nimstring.Unknown)
	case Decline:
		return t.find(&g, offer.DeclineTarget(target), nimstring.Unknown)
	}
	offer = g.Cut(int(move), &t.rest)
	t.rest.DropPairs()
	switch reply := 1 - target; {
	case offer.Handout == 0:
		return t.find(&t.rest, offer.TakeTarget(reply), controlAfter(n))
	case offer.Boxes-offer.Handout >= reply:
		return success
	default:
		return t.addOffer(&t.rest, offer, reply)
	}
}

// find returns the node for a position with nothing to capture, adding it if it is new.
func (t *Tree) find(g *coins.Graph, target int, control nimstring.Control) int32 {
	target = coins.Reachable(target, g.Boxes)
	key := g.Key()
	known := t.solver.Recall(g, key)
	if !known.Decides(target) && len(g.Links) <= solvedLinks {
		known = t.solver.Attempt(solver.Position{Rest: g}, target, math.MaxInt)
	}
	switch {
	case known.Low >= target:
		return success
	case known.High < target:
		return failure
	}
	key += uint64(target)
	id, ok := t.index[key]
	if !ok {
		id = t.addGraph(g, target, control)
		t.index[key] = id
	}
	return id
}
