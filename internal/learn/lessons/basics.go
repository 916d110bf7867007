package lessons

import (
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

func takingBoxes() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonTakingBoxes,
		Title: coach.Say("lessons.takingTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.takingText1"), coach.Say("lessons.takingText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.takingOne"), coach.Say("lessons.takingOneDone", "own", 2, "other", 1), `
				+--+--+  +
				   |A |
				+--+--+--+`),
			exercise(coach.Say("lessons.takingRow"), coach.Say("lessons.takingRowDone", "own", 5, "other", 1), `
				+--+--+--+
				|        |
				+--+--+  +
				   |     |
				+  +  +--+`),
			exercise(coach.Say("lessons.takingTwo"), coach.Say("lessons.takingTwoDone", "own", 4, "other", 2), `
				+--+--+  +
				|     |
				+--+--+--+
				|A |B |
				+--+--+--+`),
		},
	}
}

func safeEdges() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonSafeEdges,
		Title: coach.Say("lessons.safeTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.safeText1"), coach.Say("lessons.safeText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.safeOnly"), coach.Say("lessons.safeOnlyDone", "own", 6, "other", 0), `
				+--+--+--+
				|
				+  +--+--+

				+--+--+--+`),
			exercise(coach.Say("lessons.safeCorner"), coach.Say("lessons.safeCornerDone", "own", 9, "other", 0), `
				+--+--+--+
				|     |
				+  +  +  +
				|  |     |
				+  +--+--+
				|
				+--+--+  +`),
			exercise(coach.Say("lessons.safeTakeFirst"), coach.Say("lessons.safeTakeFirstDone", "own", 9, "other", 0), `
				+--+--+--+
				      |
				+--+  +--+
				   |     |
				+  +--+  +
				|
				+--+--+--+`),
		},
	}
}

func giveLeast() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonGiveLeast,
		Title: coach.Say("lessons.leastTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.leastText1"), coach.Say("lessons.leastText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.leastSingle"), coach.Say("lessons.leastSingleDone", "own", 5, "other", 1), `
				+--+--+  +
				|     |
				+  +  +--+
				|  |
				+  +--+--+`),
			exercise(coach.Say("lessons.leastClose"), coach.Say("lessons.leastCloseDone", "own", 5, "other", 4), `
				+--+--+--+
				|A |A |
				+--+--+  +
				|B |A |
				+--+--+--+
				|B |B |
				+--+--+  +`),
			exercise(coach.Say("lessons.leastTurns"), coach.Say("lessons.leastTurnsDone", "own", 10, "other", 2), `
				+  +--+--+  +
				   |     |
				+--+  +  +--+
				|     |
				+  +--+--+--+
				|        |
				+--+--+  +  +`),
		},
	}
}

func doubleCross() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonDoubleCross,
		Title: coach.Say("lessons.crossTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.crossText1"), coach.Say("lessons.crossText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.crossNow"), coach.Say("lessons.crossNowDone", "own", 7, "other", 2), `
				+--+--+--+
				|A |
				+--+--+--+
				|
				+  +--+--+
				|
				+--+--+--+`),
			exercise(coach.Say("lessons.crossStop"), coach.Say("lessons.crossStopDone", "own", 10, "other", 2), `
				+--+--+--+--+
				|
				+--+--+--+--+
				            |
				+--+--+--+  +
				            |
				+--+--+--+--+`),
			exercise(coach.Say("lessons.crossBend"), coach.Say("lessons.crossBendDone", "own", 10, "other", 2), `
				+--+--+--+--+
				|           |
				+--+--+--+  +
				|        |
				+  +--+  +--+
				|     |     |
				+--+  +--+  +`),
		},
	}
}

func keepControl() proto.Lesson {
	return proto.Lesson{
		ID:    coach.LessonKeepControl,
		Title: coach.Say("lessons.controlTitle"),
		Text:  []proto.Sentence{coach.Say("lessons.controlText1"), coach.Say("lessons.controlText2")},
		Exercises: []proto.LessonExercise{
			exercise(coach.Say("lessons.controlThree"), coach.Say("lessons.controlThreeDone", "own", 8, "other", 4), `
				+--+--+--+--+
				|
				+--+--+--+--+

				+--+--+--+--+

				+--+--+--+--+`),
			exercise(coach.Say("lessons.controlBehind"), coach.Say("lessons.controlBehindDone", "own", 10, "other", 6), `
				+--+--+--+--+
				|B |B |     |
				+--+--+  +  +
				|        |
				+--+--+--+--+
				      |     |
				+--+  +  +  +
				      |  |  |
				+--+--+  +  +`),
			exercise(coach.Say("lessons.controlGet"), coach.Say("lessons.controlGetDone", "own", 11, "other", 5), `
				+  +--+--+--+
				   |
				+--+  +--+--+
				      |     |
				+--+--+  +  +
				         |
				+--+--+--+--+

				+--+--+--+--+`),
		},
	}
}
