package main

import (
	"context"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

const (
	tries = 5 // by each level

	leastRating      = 200
	pointsPerFailure = 28
	pointsPerEdge    = 20 // for each free edge over leastFree, since people find larger positions harder
)

// grade returns the weakest level that wins a position more often than not, and the position's rating.
// It climbs the ladder until two levels in a row never fail. The top level is not tried: it reads a
// clock, and solves a position of a puzzle's size exactly.
func grade(ctx context.Context, c *coach.Coach, g *game.Game) (difficulty string, rating int) {
	ladder := proto.Ladder()
	top := len(ladder) - 1
	difficulty, rating = ladder[top].Level, leastRating+pointsPerEdge*(g.Remaining()-leastFree)
	for rung, flawless := 0, 0; rung < top && flawless < 2; rung++ {
		failed := 0
		for try := range uint64(tries) {
			if !wins(ctx, c, g.Clone(), bot.New(bot.Level(ladder[rung].Level), bot.Options{Seed: try + 1})) {
				failed++
			}
		}
		if 2*failed < tries && difficulty == ladder[top].Level {
			difficulty = ladder[rung].Level
		}
		if flawless++; failed > 0 {
			flawless = 0
		}
		rating += pointsPerFailure * failed
	}
	return difficulty, rating
}

// wins plays g out, and reports whether a bot that is on turn wins it against perfect defence.
func wins(ctx context.Context, c *coach.Coach, g *game.Game, player *bot.Bot) bool {
	for seat := g.Turn(); 2*g.Scores()[seat] <= g.Size().Boxes(); {
		if g.Turn() != seat {
			edge, _ := c.BestEdge(ctx, g)
			_, _ = g.Play(edge) // it is free
			continue
		}
		_, _ = g.Play(player.Choose(ctx, g, 0).Edge) // a bot's moves are legal
		if winning, _ := c.Secures(ctx, g, seat, 1); !winning {
			return false
		}
	}
	return true
}
