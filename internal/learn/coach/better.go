package coach

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

const (
	// A move that cannot be proved in proofShare of the budget is accepted if its chance, after
	// judgingVisits, is within nearEnough of the better move's.
	proofShare    = 0.5
	judgingVisits = 8000
	nearEnough    = 0.1
)

// judgeBetter answers an attempt with [proto.GoalBetter], which has one move.
func (c *Coach) judgeBetter(ctx context.Context, attempt proto.Attempt) (proto.Judgement, error) {
	g, _ := position.Game(proto.Variation{Board: attempt.Board}) // Judge has read it
	known, free := attempt.Known, g.Free()
	switch {
	case g.Over() || attempt.Hint != (len(attempt.Moves) == 0) || len(attempt.Moves) > 1:
		return proto.Judgement{}, proto.Refuse(proto.BadRequest, "coach.oneMove")
	case known == nil:
		edge, _, found := c.Alternative(ctx, g, game.None, judgingVisits)
		if !found {
			return proto.Judgement{}, errOutOfReach()
		}
		known = &proto.KnownMoves{Played: game.None, Better: edge}
	case !slices.Contains(free, known.Played) || !slices.Contains(free, known.Better):
		return proto.Judgement{}, proto.Refuse(proto.BadRequest, "coach.badKnown")
	}
	if attempt.Hint {
		return proto.Judgement{Reply: []int{}, Best: []int{known.Better}}, nil
	}
	edge := attempt.Moves[0]
	good, judged := edge == known.Better, edge == known.Better || edge == known.Played
	if !judged {
		good, judged = c.Until(proofShare).keepsResult(ctx, g, edge)
	}
	if !judged {
		own, knownOwn := c.Chance(ctx, position.After(g, edge), g.Turn(), judgingVisits)
		better, knownBetter := c.Chance(ctx, position.After(g, known.Better), g.Turn(), judgingVisits)
		good, judged = own.Chance >= better.Chance-nearEnough, knownOwn && knownBetter
	}
	switch {
	case !judged:
		return proto.Judgement{}, errOutOfReach()
	case good:
		return proto.Judgement{Verdict: proto.VerdictSolved, Reply: []int{}}, nil
	}
	return proto.Judgement{Verdict: proto.VerdictWrong, Reply: []int{}, Why: Doubt(g, edge, known.Better)}, nil
}

// keepsResult reports whether an edge wins, or where nothing does, whether it is best.
func (c *Coach) keepsResult(ctx context.Context, g *game.Game, edge int) (keeps, proved bool) {
	if !c.provable(g) {
		return false, false
	}
	next := position.After(g, edge)
	if wins, proved := c.Secures(ctx, next, g.Turn(), 1); wins || !proved {
		return wins, proved
	}
	if couldWin, proved := c.Secures(ctx, g, g.Turn(), 1); couldWin || !proved {
		return false, proved
	}
	best, proved := c.Margin(ctx, g, g.Turn())
	if !proved {
		return false, false
	}
	return c.Secures(ctx, next, g.Turn(), best)
}
