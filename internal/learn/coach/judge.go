package coach

import (
	"context"
	"maps"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// mostTurns is after how many right turns an exercise has made its point, whatever is left to find.
const mostTurns = 5

// Judge answers the latest move of an attempt at an exercise, or gives a hint. Errors are refusals.
func (c *Coach) Judge(ctx context.Context, attempt proto.Attempt) (proto.Judgement, error) {
	g, err := position.Game(proto.Variation{Board: attempt.Board, Moves: attempt.Moves})
	if err != nil {
		return proto.Judgement{}, err
	}
	learner, moves := attempt.Board.Turn, attempt.Moves
	var judgement proto.Judgement
	var proved bool
	switch {
	case attempt.Goal == proto.GoalBetter:
		return c.judgeBetter(ctx, attempt)
	case attempt.Goal != proto.GoalWin && attempt.Goal != proto.GoalBest:
		return judgement, proto.Refuse(proto.BadRequest, "coach.badGoal")
	case attempt.Hint && g.Turn() != learner:
		return judgement, proto.Refuse(proto.BadRequest, "coach.hintOffTurn")
	case attempt.Hint:
		judgement, proved = c.hint(ctx, g, attempt.Goal)
	case len(moves) == 0 || g.DrawnBy(moves[len(moves)-1]) != learner:
		return judgement, proto.Refuse(proto.BadRequest, "coach.noMoveToJudge")
	default:
		judgement, proved = c.judgeMove(ctx, g, attempt)
	}
	if !proved {
		return proto.Judgement{}, errOutOfReach()
	}
	return judgement, nil
}

func errOutOfReach() error { return proto.Refuse(proto.OutOfReach, "coach.outOfReach") }

// needed returns the least margin that meets a goal. Where there is no win, only the best will do.
func needed(goal proto.Goal, best int) int {
	if goal == proto.GoalWin {
		return min(best, 1)
	}
	return best
}

func (c *Coach) hint(ctx context.Context, g *game.Game, goal proto.Goal) (judgement proto.Judgement, proved bool) {
	margins := c.Margins(ctx, g)
	if margins == nil {
		return judgement, false
	}
	least := needed(goal, slices.Max(slices.Collect(maps.Values(margins))))
	accepted := slices.DeleteFunc(g.Free(), func(edge int) bool { return margins[edge] < least })
	return proto.Judgement{Reply: []int{}, Best: position.ShapeOf(g).SimplestFirst(accepted)}, true
}

func (c *Coach) judgeMove(ctx context.Context, g *game.Game, attempt proto.Attempt) (judgement proto.Judgement, proved bool) {
	learner, ply := attempt.Board.Turn, g.Ply()-1
	did, proved := c.Margin(ctx, g, learner)
	could := did
	// A move that wins needs no comparing with the others, which would cost most of all.
	if proved && (attempt.Goal != proto.GoalWin || did < 1) {
		could, proved = c.Margin(ctx, position.At(g, ply), learner)
	}
	if !proved {
		return judgement, false
	}
	least := needed(attempt.Goal, could)
	if did < least {
		why := c.Explain(ctx, Slip{Game: g, Ply: ply, Could: could, Did: did})
		if why == nil || why.Lines == nil {
			return judgement, false
		}
		return proto.Judgement{Verdict: proto.VerdictWrong, Reply: why.Lines.Played[1:], Why: why}, true
	}
	defence, proved := c.playOn(ctx, g, func(g *game.Game, _ int) bool { return g.Turn() != learner })
	if !proved {
		return judgement, false
	}
	next := position.After(g, defence...)
	turnEnded := g.Turn() != learner
	if !next.Over() && (attempt.PlayOut || !turnEnded || turnsEnded(g, attempt) < mostTurns && !c.routine(ctx, next, least)) {
		return proto.Judgement{Verdict: proto.VerdictRight, Reply: defence}, true
	}
	ending, proved := c.Line(ctx, g, mostLineMoves)
	return proto.Judgement{Verdict: proto.VerdictSolved, Reply: ending}, proved
}

// turnsEnded counts the learner's turns in an attempt whose latest move ended one.
func turnsEnded(g *game.Game, attempt proto.Attempt) int {
	turns, learner := 1, attempt.Board.Turn
	for i := 1; i < len(attempt.Moves); i++ {
		if g.DrawnBy(attempt.Moves[i-1]) == learner && g.DrawnBy(attempt.Moves[i]) != learner {
			turns++
		}
	}
	return turns
}

// routine reports whether the seat on turn keeps a margin, against perfect defence, by obvious moves alone.
func (c *Coach) routine(ctx context.Context, g *game.Game, margin int) bool {
	seat := g.Turn()
	for !g.Over() {
		edges := Obvious(g)
		for _, edge := range edges {
			if keeps, proved := c.Secures(ctx, position.After(g, edge), seat, margin); !keeps || !proved {
				return false
			}
		}
		g = position.After(g, edges[0])
		defence, found := c.playOn(ctx, g, func(g *game.Game, _ int) bool { return g.Turn() != seat })
		if !found {
			return false
		}
		g = position.After(g, defence...)
	}
	return true
}

// Obvious returns the moves that come naturally in an unfinished game: taking a box, or else any safe
// edge, or else any edge of a shortest chain.
func Obvious(g *game.Game) []int {
	if capture := coins.Read(g).Capture(); capture.Boxes > 0 {
		return []int{capture.Taking}
	}
	shape := position.ShapeOf(g)
	length := func(edge int) int {
		if chain := shape.Effect(edge).Chain; chain != nil {
			return len(chain.Boxes)
		}
		return 0
	}
	edges := shape.SimplestFirst(g.Free())
	shortest := length(edges[0])
	return slices.DeleteFunc(edges, func(edge int) bool { return length(edge) > shortest })
}
