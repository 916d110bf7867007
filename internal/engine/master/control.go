package master

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// regionTime is about how long Nimstring takes over one region.
	regionTime     = 3 * time.Microsecond
	regionsPerPoll = 256
)

// controlInReach reports whether it is worth trying to find who gets control in this turn's time.
func (t *turn) controlInReach(p nimstring.Position) bool {
	return nimstring.Effort(p.Largest) <= float64(t.budget/regionTime)/4
}

// findControl searches for who gets control until ctx ends, unless that is hopeless.
func (t *turn) findControl(ctx context.Context, p nimstring.Position) nimstring.Control {
	control := t.nim.Attempt(p, 0)
	for control == nimstring.Unknown && t.controlInReach(p) && !solver.Expired(ctx) {
		control = t.nim.Attempt(p, regionsPerPoll)
	}
	return control
}

// moverGetsControl spends a share of the time that is left on the question. Whatever it learns on
// the way, the tree finds in Nimstring's table.
func (t *turn) moverGetsControl(ctx context.Context) bool {
	if t.Rest.Boxes < mcts.ControlBoxes {
		return false
	}
	spent := time.Since(t.start)
	ctx, cancel := t.until(ctx, spent+(t.budget-spent)*2/5)
	defer cancel()
	return t.findControl(ctx, t.nim.Read(t.capture.Rest)) == nimstring.Mover
}
