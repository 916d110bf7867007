package practice

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

// Task is an exercise, with what is said around it.
type Task struct {
	proto.Exercise
	Title           string
	Text            []string // paragraphs to read first
	Prompt, Success string

	puzzle *proto.Puzzle // nil unless it counts towards the rating
	key    string        // of a lesson's exercise, in [profile.Learning]
}

// Tasks gives the next task for a player, and false once there is none.
type Tasks func(profile.Learning) (Task, bool)

func inOrder(tasks []Task) Tasks {
	return func(profile.Learning) (task Task, more bool) {
		if more = len(tasks) > 0; more {
			task, tasks = tasks[0], tasks[1:]
		}
		return task, more
	}
}

// Puzzles gives puzzles near the player's rating without end, after some chosen ones. The theme may be "".
func Puzzles(theme string, chosen ...proto.Puzzle) (Tasks, error) {
	if _, err := puzzles.Next(puzzles.FirstRating, theme, nil); err != nil {
		return nil, err
	}
	var given []string
	return func(l profile.Learning) (Task, bool) {
		p, _ := puzzles.Next(rating(l), theme, slices.Concat(l.Tried, given)) // the theme was checked above
		if len(given) < len(chosen) {
			p = chosen[len(given)]
		}
		given = append(given, p.ID)
		return Task{
			Exercise: p.Exercise, puzzle: &p, Title: fmt.Sprintf("Puzzle %s, rated %d", p.ID, p.Rating),
			Prompt: prompt(p.Goal), Success: "Solved. The theme: " + LessonTitle(p.Theme) + ".",
		}, true
	}, nil
}

func rating(l profile.Learning) int { return cmp.Or(l.Rating, puzzles.FirstRating) }

func prompt(goal proto.Goal) string {
	switch goal {
	case proto.GoalWin:
		return "Find the way to win."
	case proto.GoalBetter:
		return "Find a better move."
	default:
		return "Find the best move."
	}
}

// LessonTitle returns what a lesson is called.
func LessonTitle(id string) string {
	if lesson, err := FindLesson(id); err == nil {
		return lesson.Title.Text
	}
	return id
}

// FindLesson returns the lesson of an id, or of a number from 1.
func FindLesson(name string) (proto.Lesson, error) {
	course := lessons.Course().Lessons
	name = strings.Join(strings.Fields(strings.ToLower(name)), "-")
	for i, lesson := range course {
		if name == lesson.ID || name == strconv.Itoa(i+1) {
			return lesson, nil
		}
	}
	return proto.Lesson{}, fmt.Errorf("there is no lesson %q: give a number from 1 to %d, or a name from the list", name, len(course))
}

// Done counts the exercises of a lesson that the player has solved.
func Done(lesson proto.Lesson, l profile.Learning) (done int) {
	for i := range lesson.Exercises {
		if slices.Contains(l.Exercises, exerciseKey(lesson, i)) {
			done++
		}
	}
	return done
}

func exerciseKey(lesson proto.Lesson, index int) string { return fmt.Sprint(lesson.ID, "/", index) }

// Lesson gives a lesson's exercises in order.
func Lesson(lesson proto.Lesson) Tasks {
	var tasks []Task
	for i, e := range lesson.Exercises {
		tasks = append(tasks, Task{
			Exercise: e.Exercise, key: exerciseKey(lesson, i), Prompt: e.Prompt.Text, Success: e.Success.Text,
			Title: fmt.Sprintf("%s, %d of %d", lesson.Title.Text, i+1, len(lesson.Exercises)),
		})
	}
	for _, paragraph := range lesson.Text {
		tasks[0].Text = append(tasks[0].Text, paragraph.Text)
	}
	return inOrder(tasks)
}

// Mistakes gives the exercises that a review with a summary made of a seat's mistakes. It is nil if there are none.
func Mistakes(report *review.Report, seat int) Tasks {
	var tasks []Task
	for _, p := range report.Summary.Seats[seat].Practice {
		tasks = append(tasks, Task{
			Exercise: proto.Exercise{Board: position.BoardOf(position.At(report.Game, p.Ply)), Goal: p.Goal, Known: p.Known},
			Title:    fmt.Sprintf("Move %d again", p.Ply+1), Prompt: prompt(p.Goal), Success: "That is better than the game's move.",
		})
	}
	if len(tasks) == 0 {
		return nil
	}
	return inOrder(tasks)
}

// OwnMistakes gives the positions in which an account lately made a kind of mistake.
func OwnMistakes(kind proto.MistakeKind) Tasks {
	var tasks []Task
	for i, own := range kind.Positions {
		tasks = append(tasks, Task{
			Exercise: own.Exercise, Prompt: prompt(own.Goal), Success: "That is better than the game's move.",
			Title: fmt.Sprintf("%s, %d of %d", proto.CleanText(kind.Title.Text), i+1, len(kind.Positions)),
		})
	}
	return inOrder(tasks)
}
