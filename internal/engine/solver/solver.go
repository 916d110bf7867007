// Package solver finds the exact value of positions between two players.
//
// A value is a margin: the mover's boxes minus the opponent's, among the boxes still open, when both
// play their best. The cost of a proof follows the number of links (see package coins), not the size
// of the board.
package solver

import (
	"cmp"
	"context"
	"math"
	"sync"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
)

const (
	defaultMemory = 32 << 20
	// pollEvery is how many positions are searched between looks at the clock.
	pollEvery = 128
)

// Solver proves values, and remembers them from one call to the next, whatever the game. It is not
// safe for concurrent use.
type Solver struct {
	newTable  func() table // is called on first use
	table     table
	evaluator *evaluator.Evaluator
	habits    habits
	walk      coins.Walk
	frames    [coins.MaxWalkLinks + 1]frame

	graph, rest coins.Graph // what the evaluator is shown

	helpers  []*Solver
	claims   *claims // nil on one core
	resumeAt int     // the links of the position that a stopped search goes on from, or 0

	expired  func() bool
	stopped  bool
	searched int
	limit    int // the count of searched positions at which to stop, or 0
}

// New returns a solver that allocates about so many bytes on first use. 0 means 32 MiB.
func New(memory int) *Solver {
	return NewGuided(memory, evaluator.New(evaluator.Trained()))
}

// NewGuided is like [New], but orders moves by an evaluator that the caller may use too. It affects
// only the speed.
func NewGuided(memory int, guide *evaluator.Evaluator) *Solver {
	return &Solver{newTable: sync.OnceValue(func() table { return newTable(cmp.Or(memory, defaultMemory)) }), evaluator: guide}
}

// Twin returns a solver that shares this one's table, and may search at the same time.
func (s *Solver) Twin() *Solver {
	return &Solver{newTable: s.newTable, evaluator: evaluator.New(evaluator.Trained())}
}

// Allow stops the searches that take a context once they have searched about so many positions more,
// all together. 0 lifts the limit.
func (s *Solver) Allow(positions int) {
	if s.limit = 0; positions > 0 {
		s.limit = s.searched + positions
	}
}

// Value returns the value of g for the seat on turn: 0 if the game is over. It is not proved if ctx
// ends first, if g has more than two seats, or if g is too large for a [coins.Graph].
func (s *Solver) Value(ctx context.Context, g *game.Game) (value int, proved bool) {
	if g.Seats() != 2 {
		return 0, false
	}
	capture := coins.Read(g).Capture()
	rest, _, ok := capture.Rest.Graph()
	if !ok {
		return 0, false
	}
	rest.DropPairs()
	if known := s.Solve(ctx, Position{capture.Offer, rest}).With(capture.Offer); known.Exact() {
		return known.Low, true
	}
	return 0, false
}

// tick counts a position, and stops the search if it is time to.
func (s *Solver) tick() {
	if s.searched++; s.searched%pollEvery == 0 {
		s.stopped = s.expired() || s.claims != nil && s.overtaken()
	}
}

// Searched returns how many positions the solver has searched in its life.
func (s *Solver) Searched() int {
	searched := s.searched
	for _, h := range s.helpers {
		searched += h.searched
	}
	return searched
}

// Effort guesses how many positions it takes to decide one target for g. It is often wrong by a
// factor of ten.
func Effort(g *coins.Graph) float64 {
	const free, growth = 5, 1.65
	return math.Pow(growth, float64(g.Tangled()-free))
}
