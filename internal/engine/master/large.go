package master

import (
	"context"
	"math"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// fewSafeEdges is when the end of the safe edges comes into sight, and with it the fight for control.
const fewSafeEdges = 12

// lookAhead plays where the board is too large for the tree. While safe edges are plenty it draws
// any. After that it tries the cheapest moves in turn, and judges each by [coins.Board.Unwind].
func (t *turn) lookAhead(ctx context.Context) int {
	board := t.capture.Rest
	if t.capture.Forced() {
		return t.capture.Taking
	}
	if t.capture.Boxes > 0 {
		return t.takeOrDecline(exactly(board.Unwind()))
	}
	chains := board.Chains()
	t.rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	safe := slices.DeleteFunc(slices.Clone(chains), func(chain coins.Chain) bool { return chain.Boxes > 0 })
	if len(safe) > fewSafeEdges {
		return safe[0].Edge
	}
	slices.SortFunc(chains, coins.Cheaper)
	edge, best := chains[0].Edge, math.MinInt
	for _, chain := range chains {
		if solver.Expired(ctx) {
			break
		}
		after := board.Clone()
		after.Draw(chain.Edge)
		reply := after.Capture()
		if value := -reply.Value(reply.Rest.Unwind()); value > best {
			edge, best = chain.Edge, value
		}
	}
	return edge
}

// exactly treats a guess as if it were known.
func exactly(value int) solver.Bounds { return solver.Bounds{Low: value, High: value} }
