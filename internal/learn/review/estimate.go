package review

import (
	"context"
	"math"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

const (
	playouts      = 100 // for each estimate
	mostEstimates = 24  // a long game has them for evenly spaced positions
)

// estimateBefore estimates the positions before a ply, latest first, for as long as there is time.
func (r *reviewer) estimateBefore(ctx context.Context, proved int) {
	if r.earlier != nil {
		for ply := proved - 1; ply >= 0; ply-- {
			if margin, known := r.earlier.Estimates[ply]; known {
				r.emit(proto.ReviewLine{Estimate: &proto.Estimate{Ply: ply, Margin: margin}})
			}
		}
		return
	}
	step := (proved + mostEstimates - 1) / mostEstimates
	for ply := proved - 1; ply >= 0; ply -= step {
		margin, ok := r.estimate(ctx, position.At(r.record.Game, ply))
		if !ok {
			return
		}
		r.emit(proto.ReviewLine{Estimate: &proto.Estimate{Ply: ply, Margin: margin}})
	}
}

// estimate returns seat 0's mean margin when the strong bot plays on from g against itself.
func (r *reviewer) estimate(ctx context.Context, g *game.Game) (margin float64, ok bool) {
	player := bot.New(bot.Strong, bot.Options{Seed: 1})
	total := 0
	for range playouts {
		playout := g.Clone()
		finished := r.coach.Attempt(ctx, func(ctx context.Context) bool {
			for !playout.Over() && ctx.Err() == nil {
				_, _ = playout.Play(player.Choose(ctx, playout, time.Second).Edge) // a bot's moves are legal
			}
			return playout.Over()
		})
		if !finished {
			return 0, false
		}
		total += position.Lead(playout, 0)
	}
	return math.Round(10*float64(total)/playouts) / 10, true
}
