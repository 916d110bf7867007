package master

import (
	"cmp"
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// An option's merit is in boxes of the stakes. These are the weights of what else counts.
const (
	care       = 0.7 // what the opponent's reply could take from the stakes
	wallWeight = 2   // the busiest edge, while a wall is wanted
	stalling   = 0.7 // against that edge, and against each chain that is joined, while it is not
	giftWeight = 2   // each box that is given away
	variety    = 0.1 // chance
	unseen     = 3   // against a move that there was no time to judge

	// hurryLinks is the size from which control must be found soon, or a search would see it first.
	hurryLinks = 66
)

// option is a move, and how good it looks whoever gets control.
type option struct {
	coins.Chain
	merit float64

	rest *nimstring.Position // what the opponent then has, once it has been read
	lost bool                // the opponent gets control
}

// options returns the moves that are worth considering, the best first.
func (t *turn) options(ctx context.Context) (options []option) {
	chains := t.capture.Rest.Chains()
	t.rng.Shuffle(len(chains), func(i, j int) { chains[i], chains[j] = chains[j], chains[i] })
	slices.SortStableFunc(chains, coins.Cheaper)
	judge := func(i int) float64 { return t.endgameMerit(chains[i]) }
	if chains[0].Boxes == 0 {
		chains = slices.DeleteFunc(chains, func(c coins.Chain) bool { return c.Boxes >= coins.Long })
		pace := t.pace(ctx, chains)
		judge = func(i int) float64 { return t.openingMerit(chains[i]) + pace[i] }
	}
	for i, chain := range chains {
		o := option{Chain: chain}
		if i > 0 && solver.Expired(ctx) {
			o.merit = options[0].merit - unseen - giftWeight*float64(chain.Boxes)
		} else {
			o.merit = judge(i)
		}
		options = append(options, o)
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.merit, a.merit) })
	return options
}

// pace returns what each chain is worth for when control becomes known. Walls bring that nearer. But
// whoever first sees it nearly always gets it, so the last steps are left to the opponent while there is time.
func (t *turn) pace(ctx context.Context, chains []coins.Chain) []float64 {
	if t.control != nimstring.Unknown {
		return make([]float64, len(chains))
	}
	pace, stall := traffic(ctx, chains), t.controlInReach(t.regions) && len(chains) > hurryLinks
	for i, chain := range chains {
		switch {
		case chain.Boxes > 0:
			pace[i] = 0
		case stall:
			pace[i] = -stalling * (pace[i] + float64(t.capture.Rest.Forks(chain.Edge)))
		default:
			pace[i] *= wallWeight
		}
	}
	return pace
}

// openingMerit judges a move while safe edges remain. It raises the stakes, unless the opponent has control.
func (t *turn) openingMerit(chain coins.Chain) float64 {
	if chain.Boxes > 0 {
		return min(t.after(chain).Stakes()-t.stakes, 0) - giftWeight*float64(chain.Boxes)
	}
	raise := t.capture.Rest.Raise(chain.Edge) - care*t.capture.Rest.Exposure(chain.Edge)
	if t.control == nimstring.Opponent {
		raise = -raise
	}
	return raise + variety*t.rng.Float64()
}

// endgameMerit judges a move by playing the chains out, supposing that it keeps control if any does.
func (t *turn) endgameMerit(chain coins.Chain) float64 {
	then := nimstring.Opponent
	if t.control == nimstring.Opponent {
		then = nimstring.Mover
	}
	// The boxes that it gives away are certain and the rest is not, so they count extra.
	return float64(-chain.Offer().Value(worth(t.after(chain).Unwind(), then)) - giftWeight*chain.Boxes)
}

// after returns the board once a chain has been opened and taken.
func (t *turn) after(chain coins.Chain) *coins.Board {
	board := t.capture.Rest.Clone()
	board.Draw(chain.Edge)
	return board.Capture().Rest
}
