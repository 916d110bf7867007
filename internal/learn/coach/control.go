package coach

import (
	"context"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// controlEffort is the most regions that are searched for one position. Counted work allows fewer.
const controlEffort, stepsPerRegion = 20_000, 3

// Control returns the seat that holds control of an unfinished game. That is often within reach
// where the margin is not, since it needs only each region of the board in turn.
func (c *Coach) Control(ctx context.Context, g *game.Game) (seat int, known bool) {
	holder := nimstring.Unknown
	c.attempt(ctx, g.Size().Edges(), func(context.Context) bool {
		effort := controlEffort
		if c.clock.Counted {
			effort = min(effort, int(c.clock.Budget/step)/stepsPerRegion)
		}
		holder = c.kit.regions().OnTurn(coins.Read(g), effort)
		return true
	})
	if holder == nimstring.Opponent {
		return 1 - g.Turn(), true
	}
	return g.Turn(), holder == nimstring.Mover
}

// keepingControl returns the edges that are found, in time, to leave the mover with control.
func (c *Coach) keepingControl(ctx context.Context, g *game.Game) (edges []int) {
	for _, edge := range g.Free() {
		if next := position.After(g, edge); !next.Over() {
			if seat, known := c.Control(ctx, next); known && seat == g.Turn() {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}
