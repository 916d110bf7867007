package evaluator

import (
	"math"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
)

// Lesson is what the network should have said about a position.
type Lesson struct {
	Graph   coins.Graph
	Target  int
	Control nimstring.Control
	Chance  float32   // that the mover reaches Target
	Moves   []uint8   // the links worth considering
	Shares  []float32 // how much each of Moves is to be preferred; they add up to 1
}

// movesWeight is how much the choice of move counts, beside the odds.
const movesWeight = 0.5

// states holds a vector for each node.
type states [coins.MaxNodes]vector

// Learner improves weights in place, by gradient descent.
type Learner struct {
	Evaluator

	optimiser optimiser
	gradient  Weights
	backward  Weights            // its matrices are the transposes of the weights'
	blame     [rounds + 1]states // the gradient of each of the states
	blameSent states
	shares    []float32
}

// NewLearner returns a learner that changes the given weights.
func NewLearner(weights *Weights) *Learner { return &Learner{Evaluator: Evaluator{weights: weights}} }

// Learn takes one step towards a batch of lessons, and returns how far the odds were from them
// before it: the mean Kullback-Leibler divergence.
func (l *Learner) Learn(batch []*Lesson, rate float32) float64 {
	loss := l.differentiate(batch)
	l.optimiser.step(l.weights, &l.gradient, rate)
	l.Forget()
	return loss
}

// differentiate sets the gradient to that of the batch's total loss.
func (l *Learner) differentiate(batch []*Lesson) (loss float64) {
	l.gradient = Weights{}
	backward := l.backward.matrices()
	for i, m := range l.weights.matrices() {
		*backward[i] = m.transposed()
	}
	for _, lesson := range batch {
		chance := Chance(l.OddsKnowing(&lesson.Graph, lesson.Target, lesson.Control))
		loss += (divergence(lesson.Chance, chance) + divergence(1-lesson.Chance, 1-chance)) / float64(len(batch))
		for r := range l.blame {
			for n := range l.junctions.All {
				l.blame[r][n].set(&zero)
			}
		}
		blameWanted := l.blameMoves(lesson)
		blameSummary := l.blameHead(chance-lesson.Chance, &blameWanted)
		for r := rounds - 1; r >= 0; r-- {
			l.blameRound(r, &blameSummary[r])
		}
		l.blameEnds()
	}
	return loss
}

func divergence(want, got float32) float64 {
	return float64(want) * math.Log(float64((want+epsilon)/(got+epsilon)))
}

// Each of the functions below undoes one step of the forward pass: from the gradient of its output,
// it adds to those of its weights and of its input.

func (l *Learner) blameMoves(lesson *Lesson) (blameWanted vector) {
	l.shares = l.shares[:0]
	for _, i := range lesson.Moves {
		l.shares = append(l.shares, l.Appeal(int(i)))
	}
	Softmax(l.shares)
	for m, i := range lesson.Moves {
		link, excess := l.links[i], movesWeight*(l.shares[m]-lesson.Shares[m])
		var blame vector
		blame.set(&zero)
		l.consider(link)
		blameWanted.addScaled(&l.move, excess)
		blame.addScaled(&l.wanted, excess)
		blame.keepActive(&l.move)
		l.gradient.moves[link.kind()].add(&blame)
		l.blame[rounds][link.a].add(&blame)
		l.blame[rounds][link.b].add(&blame)
	}
	return blameWanted
}

func (l *Learner) blameHead(blameOdds float32, blameWanted *vector) (blameSummary [summaryWidth]vector) {
	gradient, backward := &l.gradient.heads[l.parity], &l.backward.heads[l.parity]
	var blameFirst [headWidth]vector
	for i := range headWidth {
		var blame vector
		blame.addScaled(&l.weights.heads[l.parity].value[i], blameOdds)
		gradient.value[i].addScaled(&l.second[i], blameOdds)
		blameTransform(blameWanted, &l.second[i], &blame, &gradient.wanted[i], &backward.wanted[i])
		blame.keepActive(&l.second[i])
		gradient.bias[i].add(&blame)
		for j := range headWidth {
			blameTransform(&blame, &l.first[j], &blameFirst[j], &gradient.second[i][j], &backward.second[i][j])
		}
	}
	for i := range headWidth {
		blame := &blameFirst[i]
		blame.keepActive(&l.first[i])
		gradient.targets[l.target][i].add(blame)
		l.gradient.control[l.parity][l.control][i].add(blame)
		for j := range summaryWidth {
			blameTransform(blame, &l.summary[j], &blameSummary[j], &gradient.first[i][j], &backward.first[i][j])
		}
	}
	return blameSummary
}

func (l *Learner) blameRound(r int, blameSummary *vector) {
	gradient, backward := &l.gradient.rounds[r], &l.backward.rounds[r]
	after := &l.blame[r+1]
	for n := range l.junctions.All {
		after[n].addScaled(blameSummary, summaryScale)
		after[n].keepActive(&l.at(r+1, n).state)
		gradient.bias[l.parity].add(&after[n])
		l.blameSent[n].set(&zero)
	}
	for _, link := range l.inner {
		gate := &l.weights.rounds[r].gates[link.length]
		l.blameSent[link.a].addProduct(&after[link.b], gate)
		l.blameSent[link.b].addProduct(&after[link.a], gate)
		gradient.gates[link.length].addProduct(&after[link.a], &l.at(r, link.b).sent)
		gradient.gates[link.length].addProduct(&after[link.b], &l.at(r, link.a).sent)
	}
	for n := range l.junctions.All {
		blameTransform(&after[n], &l.at(r, n).state, &l.blame[r][n], &gradient.own, &backward.own)
		blameTransform(&l.blameSent[n], &l.at(r, n).state, &l.blame[r][n], &gradient.sent, &backward.sent)
	}
}

func (l *Learner) blameEnds() {
	blame := &l.blame[0]
	for n := range l.junctions.All {
		blame[n].keepActive(&l.at(0, n).state)
	}
	for _, link := range l.links {
		if l.junctions.Has(link.a) {
			l.gradient.ends[link.fromA].add(&blame[link.a])
		}
		if l.junctions.Has(link.b) {
			l.gradient.ends[link.fromB].add(&blame[link.b])
		}
	}
}

func blameTransform(blameOut, in, blameIn *vector, gradient, transposed *matrix) {
	gradient.addOuter(in, blameOut)
	blameIn.addTransformed(blameOut, transposed)
}
