package review

import (
	"context"

	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// controlBefore finds who held control in the positions before the proofs, latest first, until one is out of reach.
func (r *reviewer) controlBefore(ctx context.Context, c *coach.Coach) {
	if r.from == 0 {
		return
	}
	// The first proved position tells what the move before it did.
	for ply := min(r.from, r.record.Game.Ply()); ply >= 0; ply-- {
		g := position.At(r.record.Game, ply)
		if _, known := r.report.Control[ply]; known || g.Over() {
			continue
		}
		seat, known := c.Control(ctx, g)
		if !known {
			return
		}
		if r.report.Control[ply] = seat; ply < r.from {
			r.emit(proto.ReviewLine{Control: &proto.Control{Ply: ply, Seat: seat}})
		}
	}
}

// controlLost returns the ply at which a seat's own move last gave control away, before the proofs
// begin, if the opponent then held it until they do.
func (s summarizer) controlLost(seat int) (ply int, found bool) {
	holds := func(ply, seat int) bool {
		holder, known := s.Control[ply]
		return known && holder == seat
	}
	last := min(s.from, len(s.moves))
	for ply = last; holds(ply, 1-seat); {
		ply--
	}
	return ply, ply < last && holds(ply, seat) && s.ownMove(seat, ply)
}
