package practice

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func result(level string, won bool, adjust ...func(*proto.Room)) *live.State {
	room := proto.Room{
		Options: proto.Options{Cols: 5, Rows: 5}, Seats: []proto.Seat{{Bot: level}, {Player: "me"}},
		Status: proto.Finished, Scores: []int{0, 0}, Winners: []int{map[bool]int{true: 1}[won]},
	}
	for _, change := range adjust {
		change(&room)
	}
	return &live.State{Room: room, Mine: []int{1}}
}

func TestAWinMovesAPlayerUpAndTwoLossesDown(t *testing.T) {
	ladder, levels := newLadder(t), setting.Levels()
	start := slices.Index(levels, ladder.Level())
	if levels[start] != proto.Classic {
		t.Fatalf("a newcomer gets %s", levels[start])
	}
	for i, c := range []struct {
		against int // levels above the start
		won     bool
		then    int
	}{
		{0, false, 0}, {0, true, 1}, {1, false, 1},
		{0, true, 1}, {4, false, 1}, // these say nothing new
		{1, false, 0}, {3, true, 4},
	} {
		before := ladder.Level()
		said := ladder.Note(result(levels[start+c.against], c.won))
		if want := levels[start+c.then]; ladder.Level() != want || said != map[bool]string{true: want}[want != before] {
			t.Fatalf("after game %d the level is %s and %q was suggested, want %s", i+1, ladder.Level(), said, want)
		}
	}
}

func TestOnlyAnUnaidedGameAgainstABotCounts(t *testing.T) {
	for name, spoil := range map[string]func(*proto.Room){
		"a hint":       func(r *proto.Room) { r.Helped = true },
		"a takeback":   func(r *proto.Room) { r.Epoch = 1 },
		"a position":   func(r *proto.Room) { r.Inherited = 9 },
		"a stand-in":   func(r *proto.Room) { r.Seats[1].StandInMoves = 1 },
		"a tiny board": func(r *proto.Room) { r.Cols, r.Rows = 1, 1 },
		"a person":     func(r *proto.Room) { r.Seats[0] = proto.Seat{Player: "owen"} },
	} {
		if level := newLadder(t).Note(result(proto.Master, true, spoil)); level != "" {
			t.Errorf("a win with %s led to %s", name, level)
		}
	}
}

func sessionOf(tasks Tasks, learning *profile.Learning) *Session {
	return &Session{Tasks: tasks, Keep: func(_ context.Context, change func(*profile.Learning)) (profile.Learning, error) {
		if change != nil {
			change(learning)
		}
		return *learning, nil
	}}
}

func must(t *testing.T) func(Step, error) Step {
	t.Helper()
	return func(step Step, err error) Step {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return step
	}
}

// solveByHints follows the hints to the end of the present task.
func solveByHints(t *testing.T, s *Session) {
	t.Helper()
	for step := (Step{}); step.Verdict != proto.VerdictSolved; {
		hint := must(t)(s.Hint(t.Context())).Hint
		if step = must(t)(s.Try(t.Context(), hint)); step.Verdict == proto.VerdictWrong {
			t.Fatalf("the hint %d was wrong", hint)
		}
	}
}

func smallestPuzzle() proto.Puzzle {
	return slices.MaxFunc(puzzles.All(), func(a, b proto.Puzzle) int { return len(puzzles.Game(b).Free()) - len(puzzles.Game(a).Free()) })
}

func TestAWrongMoveIsRefutedAndCountsOnce(t *testing.T) {
	var learning profile.Learning
	p := smallestPuzzle()
	tasks, _ := Puzzles("", p)
	s := sessionOf(tasks, &learning)
	start := must(t)(s.Next(t.Context())).Game
	wrong := slices.DeleteFunc(start.Free(), func(edge int) bool { return slices.Contains(p.Winning, edge) })[0]

	step := must(t)(s.Try(t.Context(), wrong))
	end := step.From.Clone()
	for _, edge := range step.Reply {
		_, _ = end.Play(edge)
	}
	if step.Verdict != proto.VerdictWrong || step.Game.Ply() != start.Ply() || !end.Over() || slices.Equal(end.Winners(), []int{start.Turn()}) {
		t.Errorf("a wrong move led to %+v, which ends %v", step, end.Scores())
	}
	solveByHints(t, s)
	if want := puzzles.Rate(puzzles.FirstRating, p, false); learning.Rating != want || learning.Rated != 1 || !slices.Equal(learning.Solved, []string{p.ID}) {
		t.Errorf("the progress is %+v, want the rating %d", learning, want)
	}
	if next := must(t)(s.Next(t.Context())); strings.Contains(next.Task.Title, p.ID) {
		t.Errorf("%s came again", p.ID)
	}
}

func TestAHintThatCostsRatingIsWarnedOfInEachPuzzle(t *testing.T) {
	var learning profile.Learning
	tasks, _ := Puzzles("", smallestPuzzle())
	s := sessionOf(tasks, &learning)
	must(t)(s.Next(t.Context()))
	if step := must(t)(s.WarnOrHint(t.Context())); !step.Warns || step.Hint >= 0 || learning.Rated != 0 {
		t.Fatalf("asking once led to %+v, with the progress %+v", step, learning)
	}
	if step := must(t)(s.WarnOrHint(t.Context())); step.Hint < 0 || learning.Rated != 1 {
		t.Fatalf("asking again led to %+v, with the progress %+v", step, learning)
	}
	must(t)(s.Next(t.Context()))
	if step := must(t)(s.WarnOrHint(t.Context())); !step.Warns {
		t.Errorf("the next puzzle gave a hint at once: %+v", step)
	}
}

func TestALessonIsKeptAndEnds(t *testing.T) {
	var learning profile.Learning
	lesson, err := FindLesson(" Double Cross")
	if err != nil {
		t.Fatal(err)
	}
	s := sessionOf(Lesson(lesson), &learning)
	for must(t)(s.Next(t.Context())).Game != nil {
		solveByHints(t, s)
	}
	if Done(lesson, learning) != len(lesson.Exercises) || learning.Rated != 0 {
		t.Errorf("the progress is %+v", learning)
	}
}

func TestPracticeGoesOnIfProgressCannotBeKept(t *testing.T) {
	tasks, _ := Puzzles("")
	s := &Session{Tasks: tasks, Keep: func(context.Context, func(*profile.Learning)) (profile.Learning, error) {
		return profile.Learning{}, errors.New("the disk is full")
	}}
	if step := must(t)(s.Next(t.Context())); step.Game == nil || !slices.Contains(step.Remarks, "Your progress is not being kept: the disk is full.") {
		t.Errorf("the step is %+v", step)
	}
}

func newLadder(t *testing.T) Ladder {
	t.Helper()
	dir := t.TempDir()
	return Ladder{func() (*profile.Profile, error) { return profile.Open(dir) }}
}
