package coach

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// mostLineMoves bounds a line of best play. Only on boards above 6x6 can that cut one short.
const mostLineMoves = 100

// Slip is a move that is proved to have thrown margin away.
type Slip struct {
	Game       *game.Game // which has the move, and perhaps what followed
	Ply        int
	Could, Did int   // the mover's final margin after a best move, and after this one
	Best       []int // some of the best edges, or none if none is known
}

// diagnosis is a kind of mistake, the lesson for it, and what to say of the two moves.
type diagnosis struct {
	kind, lesson string
	fault        proto.Sentence
	remedy       remedy
}

// option is a move, with what it leads to.
type option struct {
	position.Effect
	gives  int             // the boxes that the opponent can take straight after it, found by taking them
	line   []int           // it, and best play after it; nil if that is out of reach
	course position.Course // of the line
}

// comparison is a mistake beside a best move.
type comparison struct {
	Slip
	before         *game.Game
	shape          *position.Shape
	played, better option
}

// Explain says what was wrong with a move. It returns nil if time runs out before a better one is known.
func (c *Coach) Explain(ctx context.Context, slip Slip) *proto.Mistake {
	g := position.At(slip.Game, slip.Ply)
	if len(slip.Best) == 0 {
		edge, found := c.BestEdge(ctx, g)
		if !found {
			return nil
		}
		slip.Best = []int{edge}
	}
	shape := position.ShapeOf(g)
	played, better := shape.Effect(slip.Game.Moves()[slip.Ply]), shape.Effect(shape.SimplestFirst(slip.Best)[0])
	// If the right chain was offered in the wrong way, that is the lesson.
	sameChain := func(edge int) bool { return shape.Effect(edge).Chain == played.Chain }
	if i := slices.IndexFunc(slip.Best, sameChain); i >= 0 && played.Action == position.Opens {
		better = shape.Effect(slip.Best[i])
	}
	k := comparison{slip, g, shape, c.follow(ctx, g, played), c.follow(ctx, g, better)}

	mistake := k.diagnose().mistake(better.Edge, k.better.gives, outcomeOf(slip.Could, slip.Did))
	if k.played.line != nil && k.better.line != nil {
		mistake.Lines = &proto.Lines{Played: k.played.line, Better: k.better.line}
	}
	return mistake
}

func (c *Coach) follow(ctx context.Context, g *game.Game, effect position.Effect) option {
	o := option{Effect: effect}
	if effect.Action != position.Takes {
		o.gives = gives(g, effect.Edge)
	}
	if rest, found := c.Line(ctx, position.After(g, effect.Edge), mostLineMoves-1); found {
		o.line = append([]int{effect.Edge}, rest...)
	}
	o.course = position.CourseOf(g, o.line)
	return o
}

// gives returns how many boxes the opponent can take after an edge that takes none.
func gives(g *game.Game, edge int) int { return coins.Read(position.After(g, edge)).Capture().Boxes }

func unexplained() diagnosis {
	return diagnosis{Other, LessonKeepControl, Say("review.other"), betterMove}
}

func (k comparison) diagnose() diagnosis {
	switch {
	case k.shape.Opened > 0:
		return k.withBoxesToTake()
	case k.played.Action == position.Safe && k.better.Action == position.Safe:
		return k.betweenSafeMoves()
	case k.played.Action == position.Safe:
		fault, counted := k.lostCount()
		if !counted {
			fault = Say("review.playedSafe")
		}
		return diagnosis{MissedSacrifice, LessonSacrifice, fault, sacrifice}
	case k.better.Action == position.Safe:
		return diagnosis{NeedlessOffer, LessonSafeEdges, Say("review.needlessOffer", "count", k.played.gives), safeMove}
	}
	return k.betweenOffers()
}

func (k comparison) withBoxesToTake() diagnosis {
	played, better := k.played, k.better
	switch {
	case played.Action == position.Takes && better.Action == position.Declines:
		return k.tookAll()
	case played.Action == position.Takes && better.Action == position.Takes:
		return diagnosis{WrongOrder, LessonDoubleCross, Say("review.wrongOrder"), betterMove}
	case played.Action == position.Declines && better.Action == position.Takes && k.shape.Opened == 1:
		if played.gives == coins.LoopHandout {
			return diagnosis{NeedlessGift, LessonGiveUpControl, Say("review.leftFour"), takeThem}
		}
		return diagnosis{NeedlessGift, LessonGiveUpControl, Say("review.leftTwo"), takeThem}
	case better.Action == position.Takes:
		return diagnosis{MissedBox, LessonTakingBoxes, Say("review.missedBox"), takeIt}
	case better.Action == position.Declines && played.gives > better.gives:
		return diagnosis{MissedDoubleCross, LessonDoubleCross, Say("review.leftTooMany"), doubleCross}
	case better.Action == position.Declines && played.Action == position.Safe:
		return diagnosis{MissedDoubleCross, LessonDoubleCross, Say("review.leftTheChoice"), doubleCross}
	}
	return unexplained()
}

// tookAll says that control was given up only if the lines bear that out. A double-cross can also
// pay for other reasons, such as who gets the last short chain.
func (k comparison) tookAll() diagnosis {
	seat, boxes := k.before.Turn(), k.better.Chain.Boxes
	lesson, all := LessonDoubleCross, Say("review.tookBoth")
	if len(boxes) == coins.LoopHandout {
		lesson, all = LessonLoops, Say("review.tookFour")
	}
	turn := k.before.Clone()
	for _, edge := range k.Game.Moves()[k.Ply:] {
		if _, _ = turn.Play(edge); turn.Turn() != seat { // it was legal once
			break
		}
	}
	switch {
	case k.played.course.Controller != 1-seat || k.better.course.Controller != seat:
		return diagnosis{TookAll, lesson, Say("review.tookAndMoved"), doubleCross}
	case k.played.Chain != k.better.Chain || slices.ContainsFunc(boxes, func(box int) bool { return turn.Owner(box) != seat }):
		return diagnosis{TookAll, lesson, Say("review.tookOne"), doubleCross}
	}
	return diagnosis{TookAll, lesson, all, leaveThem}
}

// betweenOffers explains why one way of giving boxes away was worse than another.
func (k comparison) betweenOffers() diagnosis {
	played, better := k.played, k.better
	switch {
	case played.Chain == better.Chain && len(played.Chain.Boxes) == 2 && better.Inner && !played.Inner:
		return diagnosis{SoftOffer, LessonHardHearted, Say("review.softOffer"), lineBetween}
	case played.Chain == better.Chain:
		return unexplained()
	case better.Chain.Loop && !played.Chain.Loop && played.OpensLong():
		return diagnosis{WrongChain, LessonLoops, Say("review.chainBeforeLoop"), betterMove}
	case played.gives > better.gives:
		return diagnosis{WrongChain, LessonGiveLeast, Say("review.gaveMore", "count", played.gives), giveLess}
	}
	if fault, counted := k.lostCount(); counted {
		return diagnosis{WrongChain, LessonLongChainRule, fault, betterMove}
	}
	return diagnosis{WrongChain, LessonSacrifice, Say("review.wrongPlace", "count", played.gives), betterMove}
}

// betweenSafeMoves explains why one safe move was worse than another, from how the chains fall after each.
func (k comparison) betweenSafeMoves() diagnosis {
	seat, other := k.before.Turn(), 1-k.before.Turn()
	played, better := k.played.course, k.better.course
	if fault, counted := k.lostCount(); counted {
		return diagnosis{LostControl, LessonLongChainRule, fault, betterMove}
	}
	switch {
	case played.Controller == other && better.Controller == seat && played.LoopFirst:
		return diagnosis{LostControl, LessonLoops, Say("review.lostLoop"), betterMove}
	case played.Controller == other && better.Controller == seat:
		return diagnosis{LostControl, LessonKeepControl, Say("review.lostChain"), betterMove}
	case played.Controller == seat && better.Controller == other:
		return diagnosis{CostlyControl, LessonGiveUpControl, Say("review.costlyControl"), betterMove}
	case !played.Finished || !better.Finished:
		return diagnosis{Quiet, LessonLongChainRule, Say("review.quiet"), betterMove}
	}
	lostEarly := better.Early[seat] - better.Early[other] - (played.Early[seat] - played.Early[other])
	if 2*lostEarly >= k.Could-k.Did {
		return diagnosis{ShortChains, LessonGiveLeast, Say("review.shortChains"), betterMove}
	}
	lesson := LessonKeepControl
	if played.Loops != better.Loops {
		lesson = LessonLoops
	}
	return diagnosis{LongChains, lesson, Say("review.longChains"), betterMove}
}

// lostCount says that the move lost control by the long chain rule, if both lines bear that out.
func (k comparison) lostCount() (fault proto.Sentence, counted bool) {
	seat, played, better := k.before.Turn(), k.played.course, k.better.course
	odd := position.WantsOdd(k.before, seat)
	switch {
	case !played.Finished || !better.Finished, played.Controller != 1-seat || better.Controller != seat, played.Odd() == odd || better.Odd() != odd:
		return proto.Sentence{}, false
	case odd:
		return Say("review.neededOdd"), true
	}
	return Say("review.neededEven"), true
}
