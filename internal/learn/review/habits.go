package review

import (
	"context"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// faultsBudget is the counted work on one game's faults. Few games of 5x5 need half of it.
const faultsBudget = 200 * time.Millisecond

// Fault is a mistake that broke a plain rule, and can be tried again as an exercise.
type Fault struct {
	Seat, Ply    int
	Kind, Lesson string
	Goal         proto.Goal
}

// Faults returns the faults of some seats in a game of two, latest first. It looks only where
// exercises can be played on, so that every game is held to the same standard, however deeply it has
// been reviewed. Inherited moves and a stand-in's count for nobody.
func Faults(ctx context.Context, kit *coach.Kit, rec record.Record, seats []int) (faults []Fault) {
	c, moves := kit.Coach(coach.Limits{Budget: faultsBudget, Counted: true}), rec.Game.Moves()
	for ply := len(moves) - 1; ply >= rec.Inherited && rec.Game.Remaining()+len(moves)-ply <= mostPlayedEdges; ply-- {
		seat := rec.Game.DrawnBy(moves[ply])
		if !slices.Contains(seats, seat) || slices.Contains(rec.StandIns, ply) {
			continue
		}
		g := position.At(rec.Game, ply)
		did, provedAfter := c.Margin(ctx, position.After(g, moves[ply]), seat)
		could, provedBefore := c.Margin(ctx, g, seat)
		if !provedAfter || !provedBefore {
			break
		}
		if could == did {
			continue
		}
		m := c.Explain(ctx, coach.Slip{Game: rec.Game, Ply: ply, Could: could, Did: did})
		if m == nil || m.Lines == nil {
			break
		}
		// Between safe moves and sacrifices, only what changed the result was there to be seen.
		planned := m.Kind == coach.LostControl || m.Kind == coach.MissedSacrifice
		if goal := goalOf(could, did); !coach.Subtle(m.Kind) && (!planned || goal == proto.GoalWin) {
			faults = append(faults, Fault{seat, ply, m.Kind, m.Lesson, goal})
		}
	}
	return faults
}
