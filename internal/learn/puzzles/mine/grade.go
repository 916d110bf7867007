package main

import (
	"context"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/learn/coach"
)

const (
	tries         = 10 // by each level
	leastRating   = 600
	pointsPerEdge = 25 // for each free edge over leastFree, since people find larger positions harder
)

// levels are those that can fail, strongest first, each with the points that a failed try adds to
// a rating. The master level solves a position of a puzzle's size exactly.
var levels = []struct {
	level  bot.Level
	points int
}{{bot.Strong, 60}, {bot.Classic, 20}, {bot.Easy, 20}}

// grade returns the weakest level that wins a position more often than not, and the position's rating.
func grade(ctx context.Context, c *coach.Coach, g *game.Game) (difficulty string, rating int) {
	difficulty, rating = string(bot.Master), leastRating+pointsPerEdge*(g.Remaining()-leastFree)
	for _, l := range levels {
		failed := 0
		for try := range uint64(tries) {
			if !wins(ctx, c, g.Clone(), bot.New(l.level, bot.Options{Seed: try + 1})) {
				failed++
			}
		}
		if rating += l.points * failed; 2*failed < tries {
			difficulty = string(l.level)
		}
	}
	return difficulty, rating
}

// wins plays g out, and reports whether a bot that is on turn wins it against perfect defence.
func wins(ctx context.Context, c *coach.Coach, g *game.Game, player *bot.Bot) bool {
	for seat := g.Turn(); !g.Over(); {
		if g.Turn() != seat {
			edge, _ := c.BestEdge(ctx, g)
			_, _ = g.Play(edge) // it is free
			continue
		}
		_, _ = g.Play(player.Choose(ctx, g, 0).Edge) // a bot's moves are legal
		if margin, _ := c.Margin(ctx, g, seat); margin <= 0 {
			return false
		}
	}
	return true
}
