package lessons

import (
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

func loops() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonLoops,
		Title: coach.Say("lessons.loopsTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.loopsText1"), coach.Say("lessons.loopsText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.loopsFour"), coach.Say("lessons.loopsFourDone", "own", 8, "other", 4), `
				+--+--+--+--+
				|  |  |     |
				+  +  +  +  +
				|     |  |  |
				+--+--+  +  +
				         |  |
				+--+--+--+  +`),
			exercise(coach.Say("lessons.loopsSix"), coach.Say("lessons.loopsSixDone", "own", 8, "other", 4), `
				+--+--+--+--+
				|  |  |     |
				+  +  +  +  +
				|  |  |  |  |
				+  +  +  +  +
				|     |  |  |
				+--+--+  +  +`),
			exercise(coach.Say("lessons.loopsOpen"), coach.Say("lessons.loopsOpenDone", "own", 7, "other", 5), `
				+--+--+--+--+
				|     |A |A |
				+  +  +--+--+
				|     |A |
				+--+--+--+  +
				            |
				+--+--+--+--+`),
		},
	}
}

func hardHearted() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonHardHearted,
		Title: coach.Say("lessons.handoutTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.handoutText1"), coach.Say("lessons.handoutText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.handoutMiddle"), coach.Say("lessons.handoutMiddleDone", "own", 7, "other", 2), `
				+  +  +  +
				|     |  |
				+--+--+  +
				|        |
				+  +--+--+
				|
				+--+--+--+`),
			exercise(coach.Say("lessons.handoutThen"), coach.Say("lessons.handoutThenDone", "own", 8, "other", 4), `
				+--+--+--+--+
				            |
				+--+--+--+  +
				         |
				+--+--+  +--+
				      |
				+--+  +--+--+`),
			exercise(coach.Say("lessons.handoutBack"), coach.Say("lessons.handoutBackDone", "own", 8, "other", 4), `
				+--+  +--+--+
				|     |
				+--+--+  +--+
				         |
				+--+--+--+  +
				            |
				+--+--+--+--+`),
		},
	}
}

func longChainRule() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonLongChainRule,
		Title: coach.Say("lessons.ruleTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.ruleText1"), coach.Say("lessons.ruleText2"), coach.Say("lessons.ruleText3")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.ruleSplit"), coach.Say("lessons.ruleSplitDone", "own", 4, "other", 2), `
				+--+--+  +
				         |
				+  +--+--+
				|        |
				+  +--+  +`),
			exercise(coach.Say("lessons.ruleJoin"), coach.Say("lessons.ruleJoinDone", "own", 11, "other", 1), `
				+  +--+--+--+
				|        |
				+--+--+  +  +
				|     |
				+  +  +--+  +
				   |        |
				+--+--+  +--+`),
			exercise(coach.Say("lessons.ruleAlone"), coach.Say("lessons.ruleAloneDone", "own", 9, "other", 3), `
				+--+  +  +--+
				   |  |     |
				+  +  +--+  +
				|  |  |
				+  +  +  +  +
				   |     |
				+--+--+  +--+`),
		},
	}
}

func sacrifice() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonSacrifice,
		Title: coach.Say("lessons.giftTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.giftText1"), coach.Say("lessons.giftText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.giftCut"), coach.Say("lessons.giftCutDone", "own", 5, "other", 4), `
				+--+--+  +
				         |
				+--+--+--+
				      |
				+  +  +  +
				|  |  |
				+  +  +--+`),
			exercise(coach.Say("lessons.giftSplit"), coach.Say("lessons.giftSplitDone", "own", 6, "other", 3), `
				+  +--+--+
				|        |
				+--+  +  +
				      |
				+  +--+--+
				|
				+--+--+--+`),
			exercise(coach.Say("lessons.giftFind"), coach.Say("lessons.giftFindDone", "own", 10, "other", 2), `
				+  +--+--+--+

				+  +--+--+--+
				|           |
				+--+--+  +  +
				|        |
				+  +--+--+--+`),
		},
	}
}

func giveUpControl() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonGiveUpControl,
		Title: coach.Say("lessons.priceTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.priceText1"), coach.Say("lessons.priceText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.priceSmall"), coach.Say("lessons.priceSmallDone", "own", 5, "other", 4), `
				+--+--+--+
				|  |  |A |
				+  +  +--+
				|     |B |
				+--+--+--+

				+--+--+--+`),
			exercise(coach.Say("lessons.priceLoops"), coach.Say("lessons.priceLoopsDone", "own", 8, "other", 4), `
				+--+--+--+--+
				|
				+--+--+--+--+
				|     |     |
				+  +  +  +  +
				|     |     |
				+--+--+--+--+`),
			exercise(coach.Say("lessons.priceThrees"), coach.Say("lessons.priceThreesDone", "own", 7, "other", 5), `
				+--+--+--+
				|
				+--+--+--+

				+--+--+--+

				+--+--+--+

				+--+--+--+`),
		},
	}
}
