package main

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// possibleThemes returns the themes that a position could have, without solving it.
func possibleThemes(g *game.Game) []string {
	switch capture := coins.Read(g).Capture(); {
	case capture.Forced():
		return nil
	case capture.Handout == coins.ChainHandout:
		return []string{coach.LessonDoubleCross, coach.LessonGiveUpControl}
	case capture.Handout == coins.LoopHandout:
		return []string{coach.LessonLoops, coach.LessonGiveUpControl}
	case slices.ContainsFunc(g.Free(), g.IsSafe):
		return []string{coach.LessonLongChainRule, coach.LessonSacrifice}
	case slices.ContainsFunc(position.Chains(g), func(chain *position.Chain) bool { return chain.Loop }):
		return []string{coach.LessonGiveLeast, coach.LessonHardHearted, coach.LessonLoops}
	}
	return []string{coach.LessonGiveLeast, coach.LessonHardHearted}
}

// themeOf returns the idea that all of a position's winning moves share, or "".
func themeOf(ctx context.Context, c *coach.Coach, g *game.Game, winning []int) string {
	shape, capture, obvious := position.ShapeOf(g), coins.Read(g).Capture(), coach.Obvious(g)
	every := func(is func(position.Effect) bool) bool {
		return !slices.ContainsFunc(winning, func(edge int) bool { return !is(shape.Effect(edge)) })
	}
	all := func(action position.Action) bool {
		return every(func(e position.Effect) bool { return e.Action == action })
	}
	switch {
	case all(position.Declines) && capture.Handout == coins.LoopHandout:
		return coach.LessonLoops
	case all(position.Declines):
		return coach.LessonDoubleCross
	case all(position.Takes) && givesUpControl(ctx, c, g):
		return coach.LessonGiveUpControl
	case all(position.Safe) && len(obvious) >= 2*len(winning) && countDecides(ctx, c, g, winning, obvious):
		return coach.LessonLongChainRule
	case !all(position.Opens):
		return ""
	case g.IsSafe(obvious[0]):
		return coach.LessonSacrifice
	case every(func(e position.Effect) bool { return e.Inner && len(e.Chain.Boxes) == 2 }):
		return coach.LessonHardHearted
	case every(func(e position.Effect) bool { return e.Chain.Loop }):
		return coach.LessonLoops
	case every(func(e position.Effect) bool { return slices.Contains(obvious, e.Edge) }):
		return coach.LessonGiveLeast
	}
	return ""
}

// courseAfter returns how the chains fall with best play after an edge.
func courseAfter(ctx context.Context, c *coach.Coach, g *game.Game, edge int) position.Course {
	line, _ := c.Line(ctx, position.After(g, edge), g.Remaining())
	return position.CourseOf(g, append([]int{edge}, line...))
}

// givesUpControl reports whether taking everything leaves the opponent the next long chain or loop.
func givesUpControl(ctx context.Context, c *coach.Coach, g *game.Game) bool {
	return courseAfter(ctx, c, g, coins.Read(g).Capture().Taking).Controller == 1-g.Turn()
}

// countDecides reports whether every winning move gets control with the number of long chains that
// the rule asks for, and some other safe move loses control with the wrong number.
func countDecides(ctx context.Context, c *coach.Coach, g *game.Game, winning, safe []int) bool {
	odd, contrast := position.WantsOdd(g, g.Turn()), false
	for _, edge := range safe {
		course := courseAfter(ctx, c, g, edge)
		if !slices.Contains(winning, edge) {
			contrast = contrast || course.Controller == 1-g.Turn() && course.Odd() != odd
		} else if course.Controller != g.Turn() || course.Odd() != odd {
			return false
		}
	}
	return contrast
}
