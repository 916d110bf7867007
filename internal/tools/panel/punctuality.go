package main

import (
	"context"
	"fmt"
	"time"

	"github.com/doublecross/doublecross/game"
)

// punctuality counts the answers that took longer than their budget, by however little.
type punctuality struct {
	answers, late int
	worst         time.Duration // the most that one was late by
}

// watch returns a player who plays as p does, and whose answers are counted.
func (c *punctuality) watch(p player) player {
	return func(ctx context.Context, g *game.Game, budget time.Duration) (int, error) {
		start := time.Now()
		edge, err := p(ctx, g, budget)
		c.answers++
		if over := time.Since(start) - budget; over > 0 {
			c.late, c.worst = c.late+1, max(c.worst, over)
		}
		return edge, err
	}
}

func (c *punctuality) String() string {
	return fmt.Sprintf("%d of %d answers late, by %v at most", c.late, c.answers, c.worst.Round(100*time.Microsecond))
}
