package coach

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// search runs a tree search to its end, unless the time was up before it began.
func (c *Coach) search(ctx context.Context, g *game.Game, work func(*chance.Searcher)) {
	c.attempt(ctx, g.Size().Edges(), func(context.Context) bool {
		s := c.kit.searcher()
		before := s.Visits()
		work(s)
		c.clock.steps += (s.Visits() - before) * stepsPerVisit
		return true
	})
}

// Chance returns a seat's chance after a search of so many visits. It is not known if the time is up,
// or the position too large.
func (c *Coach) Chance(ctx context.Context, g *game.Game, seat, visits int) (v chance.Verdict, known bool) {
	c.search(ctx, g, func(s *chance.Searcher) { v, known = s.Of(g, seat, visits) })
	return v, known
}

// Alternative returns the edge that looks best in an unfinished game, other than one that was played,
// and the mover's chance after it.
func (c *Coach) Alternative(ctx context.Context, g *game.Game, played, visits int) (edge int, after float64, found bool) {
	c.search(ctx, g, func(s *chance.Searcher) {
		others := slices.DeleteFunc(s.Favourites(g, visits), func(edge int) bool { return edge == played })
		if len(others) > 0 {
			// The best of many moves looks better than it is, so it gets a search of its own.
			v, known := s.Of(position.After(g, others[0]), g.Turn(), visits)
			edge, after, found = others[0], v.Chance, known
		}
	})
	return edge, after, found
}

// Doubt says what there is to say, without a proof, of a move that has a worse chance than another.
func Doubt(g *game.Game, played, better int) *proto.Mistake {
	shape := position.ShapeOf(g)
	d := diagnosis{ChanceFell, LessonLongChainRule, Say("review.madeItHarder"), betterMove}
	switch did, could := shape.Effect(played), shape.Effect(better); {
	case could.Action == position.Takes && did.Action != position.Takes && did.Action != position.Declines:
		d.lesson, d.fault, d.remedy = LessonTakingBoxes, Say("review.missedBox"), takeIt
	case could.Action == position.Safe && did.Action == position.Opens:
		d.lesson, d.fault, d.remedy = LessonSafeEdges, Say("review.needlessOffer", "count", gives(g, played)), safeMove
	}
	return d.mistake(better, 0, Say("review.betterChance"))
}
