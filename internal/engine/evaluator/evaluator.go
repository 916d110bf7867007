// Package evaluator is the engine's intuition: a small graph neural network that guesses whether
// the mover can reach a margin, and by which move. It only guides searches; no proof depends on it.
//
// Each junction starts from the links that meet there, and trades messages with its neighbours for
// a few rounds. A head then sums up the junctions, and gives the odds and what to look for in a
// move. Nothing depends on the size of the board. The weights come from self-play: see ./train.
package evaluator

import (
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
)

// summaryWidth is the head's input, in vectors: the junctions' sum after each round, and the totals.
const summaryWidth = rounds + 1

// summaryScale keeps the sum of many junctions near the size of one.
const summaryScale = 0.25

// Evaluator runs the network. It is not safe for concurrent use, but many may share their weights.
type Evaluator struct {
	memo memo // first, to be aligned with cache lines

	// The activations for the last position.
	places        [rounds + 1]places
	summary       [summaryWidth]vector
	first, second [headWidth]vector
	wanted, move  vector

	features
	control nimstring.Control
	weights *Weights
}

// New returns an evaluator that uses the given weights.
func New(weights *Weights) *Evaluator { return &Evaluator{weights: weights} }

// Forget must be called once the weights have changed.
func (e *Evaluator) Forget() { e.memo.forget() }

// Odds returns the log-odds that g is worth at least target to its mover.
func (e *Evaluator) Odds(g *coins.Graph, target int) float32 {
	return e.OddsKnowing(g, target, nimstring.Unknown)
}

// OddsKnowing is [Evaluator.Odds] for a caller who may know who gets control.
func (e *Evaluator) OddsKnowing(g *coins.Graph, target int, control nimstring.Control) float32 {
	e.read(g, target)
	e.control = control
	e.memo.makeRoom()
	e.embed()
	for r := range rounds {
		e.exchange(r)
	}
	return e.conclude()
}

// Appeal returns how good link i looks as a move in the position last given to [Evaluator.Odds]:
// the logarithm of its probability of being best, up to a constant.
func (e *Evaluator) Appeal(i int) float32 {
	l := &e.links[i]
	return e.wanted.dotRectifiedSum(&e.weights.moves[l.kind()], &e.at(rounds, l.a).state, &e.at(rounds, l.b).state)
}

// OfferChance returns the chance that a player who is made an offer reaches target. Taking and
// declining want opposite things of the rest, so their chances add up.
func (e *Evaluator) OfferChance(rest *coins.Graph, offer coins.Offer, target int) float32 {
	chance := Chance(e.Odds(rest, offer.TakeTarget(target)))
	if offer.Handout > 0 {
		chance += Chance(-e.Odds(rest, offer.DeclineTarget(target)))
	}
	return min(chance, 1)
}

// Margin returns a guess at the value of g: the highest that its mover more likely reaches than not.
func (e *Evaluator) Margin(g *coins.Graph) int {
	low, high := -g.Boxes, g.Boxes
	for low < high {
		if middle := coins.Reachable((low+high)/2+1, g.Boxes); e.Odds(g, middle) > 0 {
			low = middle
		} else {
			high = middle - 2
		}
	}
	return low
}

// at returns a node as it is after so many rounds.
func (e *Evaluator) at(round int, n coins.Node) *junction {
	return &e.memo.junctions[e.places[round][n%coins.MaxNodes]%memoSize]
}

func (e *Evaluator) embed() {
	var around surroundings
	for _, l := range e.links {
		around[l.a%coins.MaxNodes] += scramble(uint64(l.fromA))
		around[l.b%coins.MaxNodes] += scramble(uint64(l.fromB))
	}
	fresh := e.memo.place(e.junctions, &around, &e.places[0])
	if fresh == 0 {
		return
	}
	for n := range fresh.All {
		e.at(0, n).state = vector{}
	}
	for _, l := range e.links {
		if fresh.Has(l.a) {
			e.at(0, l.a).state.add(&e.weights.ends[l.fromA])
		}
		if fresh.Has(l.b) {
			e.at(0, l.b).state.add(&e.weights.ends[l.fromB])
		}
	}
	e.finish(0, fresh)
}

func (e *Evaluator) exchange(r int) {
	w, fresh := &e.weights.rounds[r], e.recall(r)
	for n := range fresh.All {
		e.at(r+1, n).state.setSum(&w.bias[e.parity], &e.at(r, n).own)
	}
	for _, l := range e.inner {
		if fresh.Has(l.a) {
			e.at(r+1, l.a).state.addProduct(&e.at(r, l.b).sent, &w.gates[l.length])
		}
		if fresh.Has(l.b) {
			e.at(r+1, l.b).state.addProduct(&e.at(r, l.a).sent, &w.gates[l.length])
		}
	}
	e.finish(r+1, fresh)
	var sum vector
	sum.addStates(&e.memo.junctions, &e.places[r+1], e.junctions)
	e.summary[r] = vector{}
	e.summary[r].addScaled(&sum, summaryScale)
}

// recall looks up what round r makes of each junction, and returns those that have to be worked out.
func (e *Evaluator) recall(r int) (fresh coins.Nodes) {
	var around surroundings
	key := func(n coins.Node) uint64 { return e.memo.keys[e.places[r][n%coins.MaxNodes]%memoSize] }
	for n := range e.junctions.All {
		around[n%coins.MaxNodes] = key(n) + uint64(e.parity)
	}
	for _, l := range e.inner {
		around[l.a%coins.MaxNodes] += scramble(key(l.b) + uint64(l.length))
		around[l.b%coins.MaxNodes] += scramble(key(l.a) + uint64(l.length))
	}
	return e.memo.place(e.junctions, &around, &e.places[r+1])
}

// finish rectifies the states that so many rounds have made, and readies them for the next.
func (e *Evaluator) finish(round int, fresh coins.Nodes) {
	for n := range fresh.All {
		if j := e.at(round, n); round < rounds {
			j.prepare(&e.weights.rounds[round].own, &e.weights.rounds[round].sent)
		} else {
			j.state.rectify()
		}
	}
}

func (e *Evaluator) conclude() (odds float32) {
	w := &e.weights.heads[e.parity]
	e.summary[rounds] = e.totals
	e.first, e.second, e.wanted = w.targets[e.target], w.bias, vector{}
	for i := range headWidth {
		e.first[i].add(&e.weights.control[e.parity][e.control][i])
		layer(&e.first[i], e.summary[:], w.first[i][:])
	}
	for i := range headWidth {
		layer(&e.second[i], e.first[:], w.second[i][:])
		e.wanted.addTransformed(&e.second[i], &w.wanted[i])
		odds += e.second[i].dot(&w.value[i])
	}
	return odds
}

func layer(out *vector, in []vector, weights []matrix) {
	for i := range in {
		out.addTransformed(&in[i], &weights[i])
	}
	out.rectify()
}

// consider describes a link by its kind and the final state of its ends, as [Evaluator.Appeal] does in one step.
func (e *Evaluator) consider(l link) {
	move := &e.move
	move.set(&e.weights.moves[l.kind()])
	move.add(&e.at(rounds, l.a).state)
	move.add(&e.at(rounds, l.b).state)
	move.rectify()
}
