package master

import (
	"context"
	"math"
	"time"

	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// regionTime is about how long Nimstring takes over one region.
	regionTime     = 3 * time.Microsecond
	regionsPerPoll = 128
	// controlShare is how much of a turn may go on finding who gets control.
	controlShare = 0.55

	// From highStakes, with the lead counted in, control decides the game.
	highStakes = 14
	// The tree takes over at closeLinks if the stakes are low or the mover has control, and else at openLinks.
	closeLinks = 58
	openLinks  = 44
)

// controlInReach reports whether it is worth trying to find who gets control in this turn's time.
func (t *turn) controlInReach(p nimstring.Position) bool {
	return nimstring.Effort(p.Largest) <= float64(t.budget/regionTime)/4
}

// attempt searches about so many regions for who gets control, unless that is hopeless or ctx ends.
func (t *turn) attempt(ctx context.Context, p nimstring.Position, effort int) nimstring.Control {
	control := t.nim.Attempt(p, 0)
	for ; effort > 0 && control == nimstring.Unknown && t.controlInReach(p) && !solver.Expired(ctx); effort -= regionsPerPoll {
		control = t.nim.Attempt(p, min(effort, regionsPerPoll))
	}
	return control
}

// weighControl finds what control is worth, and spends a share of the time that is left on who gets
// it. Whatever it learns on the way, the tree finds in Nimstring's table.
func (t *turn) weighControl(ctx context.Context) {
	t.regions, t.stakes = t.nim.Read(t.capture.Rest), t.capture.Rest.Stakes()
	ctx, cancel := t.share(ctx, controlShare)
	defer cancel()
	t.control = t.attempt(ctx, t.regions, math.MaxInt)
}

// treeKnowsBetter reports whether the tree search is a better guide than control and the stakes.
func (t *turn) treeKnowsBetter() bool {
	switch {
	case t.Rest == nil || !chance.Familiar(t.Rest):
		return false
	case t.stakes+float64(t.lead) < highStakes:
		return len(t.Rest.Links) <= closeLinks
	case t.Offer.Boxes > 0 && t.control != nimstring.Unknown:
		return false
	case t.control == nimstring.Mover:
		return len(t.Rest.Links) <= closeLinks
	default:
		return len(t.Rest.Links) <= openLinks
	}
}
