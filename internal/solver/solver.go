// Package solver finds the exact value of positions between two players.
//
// A value is a margin: the mover's boxes minus the opponent's, among the boxes still open, when both
// play their best. The cost of a proof follows the number of links (see package coins), not the size
// of the board.
package solver

import (
	"cmp"
	"context"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/coins"
)

const (
	defaultMemory = 64 << 20
	// pollEvery is how many positions are searched between looks at the clock.
	pollEvery = 64
)

// Solver proves values, and remembers them from one call to the next, whatever the game. It is not
// safe for concurrent use.
type Solver struct {
	memory  int
	table   table
	frames  [coins.MaxLinks + 1]frame
	history [2][64][64]int32

	expired  func() bool
	stopped  bool
	searched int
}

// New returns a solver that allocates about so many bytes on first use. 0 means 64 MiB.
func New(memory int) *Solver {
	return &Solver{memory: cmp.Or(memory, defaultMemory)}
}

// Value returns the value of g for the seat on turn: 0 if the game is over. It is not proved if ctx
// ends first, if g has more than two seats, or if g is too large for a [coins.Graph].
func (s *Solver) Value(ctx context.Context, g *game.Game) (value int, proved bool) {
	if g.Seats() != 2 {
		return 0, false
	}
	s.begin(ctx)
	return s.boardValue(coins.Read(g), 0)
}

// EdgeValue is what a position is worth to its mover after drawing Edge, the boxes that Edge
// completes included. The best edges have the position's own value.
type EdgeValue struct{ Edge, Value int }

// EdgeValues returns the value of every free edge, in ascending order of edges, or nothing if any
// is not proved. A second try goes on from about where the first one stopped.
func (s *Solver) EdgeValues(ctx context.Context, g *game.Game) (values []EdgeValue, proved bool) {
	best, proved := s.Value(ctx, g)
	if !proved {
		return nil, false
	}
	board := coins.Read(g)
	for _, edge := range g.Free() {
		after := board.Clone()
		completed, sign := after.Draw(edge), 1
		if completed == 0 {
			sign = -1
		}
		value, proved := s.boardValue(after, sign*(best-completed))
		if !proved || s.expired() {
			return nil, false
		}
		values = append(values, EdgeValue{edge, completed + sign*value})
	}
	return values, true
}

// boardValue closes in on the value of a board, starting from a guess.
func (s *Solver) boardValue(board *coins.Board, guess int) (value int, proved bool) {
	capture := board.Capture()
	rest, _, ok := capture.Rest.Graph()
	if !ok {
		return 0, false
	}
	rest.DropPairs()
	c := child{rest: *rest, key: rest.Key(), offer: capture.Offer}
	c.known = s.table.load(c.key, rest.Boxes)
	for !s.stopped {
		bounds := c.known.With(c.offer)
		if bounds.Exact() {
			return bounds.Low, true
		}
		s.settle(&c, min(max(guess, bounds.Low+1), bounds.High))
	}
	return 0, false
}

// begin readies the solver to search until ctx ends.
func (s *Solver) begin(ctx context.Context) {
	if s.table == nil {
		s.table = newTable(s.memory)
	}
	// On a busy processor a context hears of its own deadline late, so read the clock too.
	deadline, timed := ctx.Deadline()
	s.expired = func() bool { return ctx.Err() != nil || timed && time.Until(deadline) <= 0 }
	s.stopped = false
}

// tick counts a position, and reports whether the search must stop.
func (s *Solver) tick() bool {
	if s.searched++; s.searched%pollEvery == 0 && s.expired() {
		s.stopped = true
	}
	return s.stopped
}

// Searched returns how many positions the solver has searched in its life.
func (s *Solver) Searched() int { return s.searched }
