package coach

import (
	"cmp"
	"context"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// lastLevel is the strongest that is asked. Each move of the next would take a fifth of a first answer's time.
const lastLevel = ladder.Top - 1

// Level returns the weakest level that knows enough to avoid a mistake, or 0 if none is found to. It is
// never below [ladder.Classic], since the levels under that one overlook things at random.
func (c *Coach) Level(ctx context.Context, slip Slip) int {
	g := position.At(slip.Game, slip.Ply)
	turned := cmp.Compare(slip.Could, 0) != cmp.Compare(slip.Did, 0)
	level, refuted := ladder.Classic, []int(nil)
	if slices.Contains(ladder.Choices(ladder.Strong, g), slip.Game.Moves()[slip.Ply]) {
		level = ladder.Strong + 1 // the move follows every rule of thumb, so a weaker level could avoid it only by luck
	}
	for ; level <= lastLevel && ctx.Err() == nil; level++ {
		if ladder.Sees(level, g) {
			return level
		}
		if ladder.Visits(level) > 0 && !turned { // its search asks only who wins
			continue
		}
		choices := ladder.Choices(level, g)
		c.clock.steps += ladder.Visits(level)*stepsPerVisit + g.Size().Edges()/edgesPerStep
		if !slices.Equal(choices, refuted) && c.improves(ctx, g, slip, choices) {
			return level
		}
		refuted = choices
	}
	return 0
}

// improves reports whether every choice is better than the move that was played, and one is best. So a
// level gets no credit for luck.
func (c *Coach) improves(ctx context.Context, g *game.Game, slip Slip, choices []int) bool {
	secures := func(edge, margin int) bool {
		yes, proved := c.Secures(ctx, position.After(g, edge), g.Turn(), margin)
		return yes && proved
	}
	return !slices.Contains(choices, slip.Game.Moves()[slip.Ply]) &&
		!slices.ContainsFunc(choices, func(edge int) bool { return !secures(edge, slip.Did+1) }) &&
		slices.ContainsFunc(choices, func(edge int) bool { return secures(edge, slip.Could) })
}
