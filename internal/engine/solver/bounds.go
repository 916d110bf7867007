package solver

import "github.com/doublecross/doublecross/internal/engine/coins"

// Bounds are the least and the most that a position can be worth to its mover.
type Bounds struct{ Low, High int }

// Exact reports whether the value is known.
func (b Bounds) Exact() bool { return b.Low == b.High }

// Decides reports whether it is known if the value reaches target.
func (b Bounds) Decides(target int) bool { return b.Low >= target || b.High < target }

// Negated returns the bounds as the other player sees them.
func (b Bounds) Negated() Bounds { return Bounds{-b.High, -b.Low} }

func (b Bounds) narrowed(other Bounds) Bounds {
	return Bounds{max(b.Low, other.Low), min(b.High, other.High)}
}

// With returns the bounds of being offered boxes, given those of the rest of the board.
func (b Bounds) With(offer coins.Offer) Bounds {
	if offer.Handout == 0 {
		return Bounds{offer.Take(b.Low), offer.Take(b.High)}
	}
	// Whatever the rest is worth, one of the two choices gets at least their average.
	return Bounds{
		Low:  max(offer.Take(b.Low), offer.Decline(b.High), offer.Boxes-offer.Handout),
		High: max(offer.Take(b.High), offer.Decline(b.Low)),
	}
}
