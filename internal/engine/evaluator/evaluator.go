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

// states holds a vector for each junction. Those of the other nodes stay zero.
type states [coins.MaxNodes]vector

// Evaluator runs the network. It is not safe for concurrent use, but many may share their weights.
type Evaluator struct {
	// The activations for the last position. They come first, to be aligned with cache lines.
	states        [rounds + 1]states
	sent          [rounds]states
	summary       [summaryWidth]vector
	first, second [headWidth]vector
	wanted, move  vector

	features
	control nimstring.Control
	weights *Weights
}

// New returns an evaluator that uses the given weights.
func New(weights *Weights) *Evaluator { return &Evaluator{weights: weights} }

// Odds returns the log-odds that g is worth at least target to its mover.
func (e *Evaluator) Odds(g *coins.Graph, target int) float32 {
	return e.OddsKnowing(g, target, nimstring.Unknown)
}

// OddsKnowing is [Evaluator.Odds] for a caller who may know who gets control.
func (e *Evaluator) OddsKnowing(g *coins.Graph, target int, control nimstring.Control) float32 {
	e.read(g, target)
	e.control = control
	e.embed()
	for r := range rounds {
		e.exchange(r)
	}
	return e.conclude()
}

// Appeal returns how good link i looks as a move in the position last given to [Evaluator.Odds]:
// the logarithm of its probability of being best, up to a constant.
func (e *Evaluator) Appeal(i int) float32 {
	e.consider(e.links[i])
	return e.move.dot(&e.wanted)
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

func (e *Evaluator) embed() {
	state := &e.states[0]
	for n := range e.junctions.All {
		state[n].set(&zero)
	}
	for _, l := range e.links {
		if e.junctions.Has(l.a) {
			state[l.a].add(&e.weights.ends[l.fromA])
		}
		if e.junctions.Has(l.b) {
			state[l.b].add(&e.weights.ends[l.fromB])
		}
	}
	for n := range e.junctions.All {
		state[n].rectify()
	}
}

func (e *Evaluator) exchange(r int) {
	w, before, sent, after := &e.weights.rounds[r], &e.states[r], &e.sent[r], &e.states[r+1]
	for n := range e.junctions.All {
		sent[n].set(&zero)
		after[n].set(&w.bias[e.parity])
		sent[n].addTransformed(&before[n], &w.sent)
		after[n].addTransformed(&before[n], &w.own)
	}
	for _, l := range e.links {
		if l.joinsJunctions() {
			after[l.a].addProduct(&sent[l.b], &w.gates[l.length])
			after[l.b].addProduct(&sent[l.a], &w.gates[l.length])
		}
	}
	e.summary[r].set(&zero)
	for n := range e.junctions.All {
		after[n].rectify()
		e.summary[r].addScaled(&after[n], summaryScale)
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

// consider describes a link by its kind and the final state of its ends.
func (e *Evaluator) consider(l link) {
	move := &e.move
	move.set(&e.weights.moves[l.kind()])
	move.add(&e.states[rounds][l.a])
	move.add(&e.states[rounds][l.b])
	move.rectify()
}
