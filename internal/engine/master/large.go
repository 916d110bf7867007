package master

import (
	"cmp"
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// playLarge plays where the board is too large for the tree. It divides the board until Nimstring
// can tell who gets control, and from then on plays to get it and to make it worth the most.
func (t *turn) playLarge(ctx context.Context) int {
	board := t.capture.Rest
	if t.capture.Forced() {
		return t.capture.Taking
	}
	whole := t.nim.Read(board)
	if t.capture.Boxes > 0 {
		return t.takeOrDecline(exactly(worth(board.Unwind(), t.findControl(ctx, whole))))
	}
	chains := board.Chains()
	t.rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	slices.SortStableFunc(chains, coins.Cheaper)
	if chains[0].Boxes == 0 && !t.controlInReach(whole) {
		return divide(ctx, chains)
	}
	options := t.options(ctx, chains)
	if chains[0].Boxes == 0 && slices.ContainsFunc(options, option.keepsControl) {
		// Until the safe edges are gone, a guess at the margin is too rough to give control up for.
		options = slices.DeleteFunc(options, func(o option) bool { return !o.keepsControl() })
	}
	return slices.MaxFunc(options, func(a, b option) int { return cmp.Compare(a.merit(), b.merit()) }).Edge
}

// after returns the board once a chain has been opened and taken.
func (t *turn) after(chain coins.Chain) *coins.Board {
	board := t.capture.Rest.Clone()
	board.Draw(chain.Edge)
	return board.Capture().Rest
}

// option is a move, and what is known of the board that the opponent then has.
type option struct {
	coins.Chain
	rest    nimstring.Position
	control nimstring.Control
	unwound int
}

// options looks at as many chains as there is time for, and at first only briefly at each.
func (t *turn) options(ctx context.Context, chains []coins.Chain) (options []option) {
	const glance = 32 // regions
	for i := 0; i < len(chains) && (i == 0 || !solver.Expired(ctx)); i++ {
		board := t.after(chains[i])
		rest := t.nim.Read(board)
		options = append(options, option{chains[i], rest, t.nim.Attempt(rest, glance), board.Unwind()})
	}
	for open := true; open; {
		open = false
		for i := range options {
			if o := &options[i]; o.control == nimstring.Unknown && t.controlInReach(o.rest) && !solver.Expired(ctx) {
				o.control, open = t.nim.Attempt(o.rest, regionsPerPoll), true
			}
		}
	}
	return options
}

func (o option) keepsControl() bool { return o.Boxes < coins.Long && o.control == nimstring.Opponent }

// merit is the margin that the option is guessed to be worth. The boxes that it gives away are
// certain and the rest is not, so they count three times.
func (o option) merit() int { return -o.Offer().Value(worth(o.unwound, o.control)) - 2*o.Boxes }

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
