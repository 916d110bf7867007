package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// leastFall is how much chance a move must lose, against another, to be named.
const leastFall = 0.05

// weighBackward finds the chances before the proofs, latest first. Where time runs out, an earlier
// round's searches stand.
func (r *reviewer) weighBackward(ctx context.Context, c *coach.Coach, visits int) {
	for ply := r.from - 1; ply >= 0 && ctx.Err() == nil; ply-- {
		g := position.At(r.record.Game, ply)
		if !r.searched[ply].Proved {
			if v, known := c.Chance(ctx, g, 0, visits); known {
				r.searched[ply] = v
			}
		}
		v, known := r.searched[ply]
		if !known {
			return
		}
		// A position is worth at least what its mover went on to make of it.
		if next, played := r.report.Chances[ply+1]; played && !v.Proved && forSeat(g.Turn(), next) > forSeat(g.Turn(), v.Chance) {
			v.Chance = chance.Guess(next)
		}
		r.sendChance(ply, v.Chance)
	}
}

func (r *reviewer) sendChance(ply int, value float64) {
	if sent, known := r.report.Chances[ply]; !known || sent != value {
		r.emit(proto.ReviewLine{Chance: &proto.Chance{Ply: ply, Value: value}})
	}
}

// forSeat turns seat 0's chance into that of the given seat.
func forSeat(seat int, value float64) float64 {
	if seat == 1 {
		return chance.Verdict{Chance: value}.Opposite().Chance
	}
	return value
}

// findFall tries the loser's moves, those that lost the most chance first, until one has a better move.
func (s summarizer) findFall(ctx context.Context, c *coach.Coach, visits int) *proto.Fall {
	after := func(ply int) float64 { return forSeat(s.loser, s.Chances[ply+1]) }
	drop := func(ply int) float64 { return forSeat(s.loser, s.Chances[ply]) - after(ply) }
	var plies []int
	for ply := min(s.from, len(s.moves)) - 1; ply >= 0; ply-- {
		if _, known := s.Chances[ply]; known && s.ownMove(s.loser, ply) && drop(ply) >= leastFall {
			plies = append(plies, ply)
		}
	}
	slices.SortStableFunc(plies, func(a, b int) int { return cmp.Compare(drop(b), drop(a)) })
	for _, ply := range plies {
		g := position.At(s.Game, ply)
		if better, kept, found := c.Alternative(ctx, g, s.moves[ply], visits); found && kept-after(ply) >= leastFall {
			return &proto.Fall{Ply: ply, Mistake: *coach.Doubt(g, s.moves[ply], better)}
		}
	}
	return nil
}
