package main

import (
	"reflect"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/proto"
)

func newCoach(memory int) *coach.Coach {
	return coach.New(solver.New(memory), coach.Limits{Budget: time.Hour})
}

func TestMiningIsRepeatable(t *testing.T) {
	search := func(memory int) []puzzles.Entry {
		return newMiner(newCoach(memory), 1).search(t.Context(), play(t.Context(), len(sizes))) // a game on 3x3
	}
	first, second := search(4<<20), search(8<<20)
	if len(first) == 0 || !reflect.DeepEqual(first, second) {
		t.Errorf("first %+v\nthen  %+v", first, second)
	}
}

func TestSmallPuzzlesHaveTheirIDsAndThemes(t *testing.T) {
	c := newCoach(4 << 20)
	for e := range puzzles.Entries() {
		if g := e.Game(); g.Remaining() <= 11 && (id(g) != e.ID || themeOf(t.Context(), c, g, e.Winning) != e.Theme) {
			t.Errorf("%+v", e)
		}
	}
}

func TestLevelsThatNeverDoubleCrossFailThatTheme(t *testing.T) {
	c, graded := newCoach(4<<20), 0
	for e := range puzzles.Entries() {
		if g := e.Game(); e.Theme == coach.LessonDoubleCross && g.Remaining() <= 10 && graded < 5 {
			graded++
			level, _ := grade(t.Context(), c, g)
			if rank := proto.Rank(level); rank <= proto.Rank(proto.Classic) || rank > proto.Rank(proto.Strong) {
				t.Errorf("%s is for level %s", e.ID, level)
			}
		}
	}
	if graded == 0 {
		t.Error("nothing was graded")
	}
}
