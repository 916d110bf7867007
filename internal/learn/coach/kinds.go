package coach

import "github.com/doublecross/doublecross/proto"

// The kinds of mistake. docs/review.md says what each means.
const (
	TookAll           = "took-all"
	NeedlessGift      = "needless-gift"
	MissedBox         = "missed-box"
	MissedDoubleCross = "missed-double-cross"
	WrongOrder        = "wrong-order"
	NeedlessOffer     = "needless-offer"
	MissedSacrifice   = "missed-sacrifice"
	WrongChain        = "wrong-chain"
	SoftOffer         = "soft-offer"
	LostControl       = "lost-control"
	CostlyControl     = "costly-control"
	ShortChains       = "short-chains"
	LongChains        = "long-chains"
	Quiet             = "quiet"
	Other             = "other"
	ChanceFell        = "chance"
)

// The ids of the lessons, which are also the themes of puzzles.
const (
	LessonTakingBoxes   = "taking-boxes"
	LessonSafeEdges     = "safe-edges"
	LessonGiveLeast     = "give-least"
	LessonDoubleCross   = "double-cross"
	LessonKeepControl   = "keep-control"
	LessonLoops         = "loops"
	LessonHardHearted   = "hard-hearted-handout"
	LessonLongChainRule = "long-chain-rule"
	LessonSacrifice     = "sacrifice"
	LessonGiveUpControl = "give-up-control"
)

// Subtle reports whether a kind of mistake shows only in a long line of best play, and follows no rule
// that a person could have applied at the board.
func Subtle(kind string) bool {
	switch kind {
	case CostlyControl, ShortChains, LongChains, Quiet, Other, ChanceFell:
		return true
	}
	return false
}

// Title names a kind of mistake that is not [Subtle].
func Title(kind string) proto.Sentence {
	switch kind {
	case TookAll:
		return Say("review.kindTookAll")
	case NeedlessGift:
		return Say("review.kindNeedlessGift")
	case MissedBox:
		return Say("review.kindMissedBox")
	case MissedDoubleCross:
		return Say("review.kindMissedDoubleCross")
	case WrongOrder:
		return Say("review.kindWrongOrder")
	case NeedlessOffer:
		return Say("review.kindNeedlessOffer")
	case MissedSacrifice:
		return Say("review.kindMissedSacrifice")
	case WrongChain:
		return Say("review.kindWrongChain")
	case SoftOffer:
		return Say("review.kindSoftOffer")
	}
	return Say("review.kindLostControl")
}

// Theme returns the theme of the puzzles that practise a lesson. Three lessons have none of their own.
func Theme(lesson string) string {
	switch lesson {
	case LessonTakingBoxes, LessonSafeEdges:
		return LessonGiveLeast
	case LessonKeepControl:
		return LessonDoubleCross
	}
	return lesson
}
