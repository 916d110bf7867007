package master

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// dearest is the share of the stakes that may be paid for control.
	dearest = 0.7
	// While control is out of reach, so many of the best moves are checked for handing it to the opponent.
	checkedOptions = 8
)

// playLarge plays for control, and to make it worth much.
func (t *turn) playLarge(ctx context.Context) int {
	if t.capture.Boxes > 0 {
		return t.takeOrDecline(exactly(worth(t.capture.Rest.Unwind(), t.control)))
	}
	forOptions, cancel := t.share(ctx, 0.5)
	defer cancel()
	options := t.options(forOptions)
	if t.control == nimstring.Opponent {
		return options[0].Edge
	}
	if !t.controlInReach(t.regions) {
		options = options[:min(len(options), checkedOptions)]
	}
	least := options[0].merit - dearest*max(t.stakes, 0)
	return t.keepControl(ctx, slices.DeleteFunc(options, func(o option) bool { return o.merit < least })).Edge
}

// keepControl returns the first option that is found to keep control, or else the first that costs no
// more and is not found to lose it. It looks at each briefly, and then ever longer at those that would
// be better still.
func (t *turn) keepControl(ctx context.Context, options []option) option {
	best := len(options)
	for effort, open := 0, true; open; effort = 4*effort + 16 {
		open = false
		for i := 0; i < best && !solver.Expired(ctx); i++ {
			o := &options[i]
			if o.lost || o.Boxes >= coins.Long {
				continue
			}
			if o.rest == nil {
				o.rest = new(t.nim.Read(t.after(o.Chain)))
			}
			switch t.attempt(ctx, *o.rest, effort) {
			case nimstring.Opponent:
				best = i
			case nimstring.Mover:
				o.lost = true
			case nimstring.Unknown:
				open = open || t.controlInReach(*o.rest)
			}
		}
	}
	if best == len(options) {
		best = max(0, slices.IndexFunc(options, func(o option) bool { return !o.lost && o.Boxes <= options[0].Boxes }))
	}
	return options[best]
}

// worth returns the mover's margin, given that of playing the chains out cheapest first. That line
// tells what control is worth, but not who gets it.
func worth(unwound int, control nimstring.Control) int {
	switch size := max(unwound, -unwound); control {
	case nimstring.Mover:
		return size
	case nimstring.Opponent:
		return -size
	default:
		return size / 2 // the mover has the next try at it
	}
}

// exactly treats a guess as if it were known.
func exactly(value int) solver.Bounds { return solver.Bounds{Low: value, High: value} }
