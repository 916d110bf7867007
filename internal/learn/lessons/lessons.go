// Package lessons holds the course. Its text is in the catalogue, and its tests prove what that text
// says about each position.
package lessons

import (
	"strings"
	"sync"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/proto"
)

// Course returns the lessons in order. The caller must not change them. People's progress names an
// exercise by its lesson's id and its index, so a new one goes at the end of its lesson.
func Course() proto.Course { return course() }

var course = sync.OnceValue(func() proto.Course {
	lessons := []proto.Lesson{
		takingBoxes(), safeEdges(), giveLeast(), doubleCross(), keepControl(),
		loops(), hardHearted(), longChainRule(), sacrifice(), giveUpControl(),
	}
	for i := range lessons {
		lessons[i].Puzzles = puzzles.Count(lessons[i].ID)
	}
	return proto.Course{Lessons: lessons}
})

// exercise returns a position to play to its end. In the diagram the learner is A, and is on turn.
func exercise(prompt, success proto.Sentence, diagram string) proto.LessonExercise {
	reading, err := record.Read(strings.NewReader(diagram+"\nturn: A"), record.Options{Format: record.FormatDiagram})
	if err != nil {
		panic(err) // the diagram is part of the program
	}
	return proto.LessonExercise{
		Exercise: proto.Exercise{Board: position.BoardOf(reading.Game), Goal: proto.GoalBest, PlayOut: true},
		Prompt:   prompt, Success: success,
	}
}
