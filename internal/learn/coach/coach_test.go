package coach

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

func TestWorkPausesBetweenSlicesAndStillEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, c := time.Now(), New(nil, Limits{Budget: 4 * time.Second, Pause: func(context.Context) { time.Sleep(3 * slice) }})
		done := c.Until(0.5).attempt(t.Context(), 0, func(ctx context.Context) bool { <-ctx.Done(); return false })
		if took := time.Since(began); done || took != 8*time.Second {
			t.Errorf("took %v", took)
		}
	})
}

// counted returns a coach whose work is the same on any machine.
func counted(budget time.Duration) *Coach {
	return New(solver.New(1<<20), Limits{Budget: budget, Counted: true})
}

func analysisOf(t *testing.T, c *Coach, g *game.Game) (all proto.AnalysisLine) {
	t.Helper()
	all.Edges = map[int]int{}
	err := c.Analyse(t.Context(), g, func(line proto.AnalysisLine) {
		maps.Copy(all.Edges, line.Edges)
		if all.Done = line.Done; line.Margin != nil {
			all.Margin = line.Margin
		} else if line.Chances != nil {
			all.Chances = line.Chances
		} else if line.Even != nil {
			all.Even = line.Even
		}
	})
	if err != nil || !all.Done {
		t.Fatalf("error %v, done %v", err, all.Done)
	}
	return all
}

func TestAnAnalysisAgreesWithBruteForce(t *testing.T) {
	c, rng := unhurried(), rand.New(rand.NewPCG(17, 17))
	for range 40 {
		g := coinstest.Random(t, rng, 12)
		value, want := coinstest.BruteForce(g)
		lead := position.Lead(g, g.Turn())
		chances := map[int]float64{}
		for edge := range want {
			want[edge] += lead
			chances[edge] = float64(1+cmp.Compare(want[edge], 0)) / 2
		}
		if got := analysisOf(t, c, g); *got.Margin != lead+value || !maps.Equal(got.Edges, want) || !maps.Equal(got.Chances, chances) {
			t.Fatalf("%+v, %v: got %+v, want %v", g.Setup(), g.Moves(), got, want)
		}
	}
}

func TestWhatCannotBeProvedHasChances(t *testing.T) {
	got := analysisOf(t, counted(200*time.Millisecond), newGame(t, 5, 5))
	if got.Margin != nil || len(got.Edges) > 0 || len(got.Chances) != 60 || got.Chances[0] != got.Chances[59] || got.Even == nil || !*got.Even {
		t.Errorf("an empty 5x5: %+v", got)
	}
	// The top left box is there to take.
	got = analysisOf(t, counted(200*time.Millisecond), newGame(t, 5, 5, 0, 30, 31))
	if got.Chances[5] < got.Chances[29]+aboutEqual || got.Even != nil && *got.Even {
		t.Errorf("with a box to take: %+v", got)
	}
	if got := analysisOf(t, counted(time.Second), newGame(t, game.MaxSide, game.MaxSide)); got.Margin != nil || len(got.Edges)+len(got.Chances) > 0 {
		t.Errorf("the largest board: %+v", got)
	}
}

func TestTheBookProvesTheEmptyFourByFourAtOnce(t *testing.T) {
	if got := analysisOf(t, counted(time.Millisecond), newGame(t, 4, 4)); *got.Margin != 0 || len(got.Edges) != 40 {
		t.Errorf("got %+v", got)
	}
}

func TestABetterMoveIsAnyThatWinsOrElseIsBest(t *testing.T) {
	c, rng := unhurried(), rand.New(rand.NewPCG(23, 23))
	for range 40 {
		g := coinstest.Random(t, rng, 12)
		value, byEdge := coinstest.BruteForce(g)
		lead := position.Lead(g, g.Turn())
		best := c.Margins(t.Context(), g)
		maps.DeleteFunc(best, func(edge, _ int) bool { return byEdge[edge] < value })
		better := slices.Min(slices.Collect(maps.Keys(best)))
		exercise := proto.Exercise{Board: position.BoardOf(g), Goal: proto.GoalBetter, Known: &proto.KnownMoves{Played: better, Better: better}}
		for edge, worth := range byEdge {
			got, err := c.Judge(t.Context(), proto.Attempt{Exercise: exercise, Moves: []int{edge}})
			if err != nil || (got.Verdict == proto.VerdictSolved) != (lead+worth > 0 || worth == value) {
				t.Fatalf("%+v: edge %d is worth %d of %d, but got %+v, %v", exercise, edge, worth, value, got, err)
			}
		}
	}
}

func TestWhereNothingIsProvedABetterMoveGoesByItsChance(t *testing.T) {
	exercise := proto.Exercise{Board: position.BoardOf(newGame(t, 5, 5, 0, 30, 31)), Goal: proto.GoalBetter}
	got, err := counted(time.Second).Judge(t.Context(), proto.Attempt{Exercise: exercise, Moves: []int{29}})
	if err != nil || got.Verdict != proto.VerdictWrong || got.Why.Better != 5 || got.Why.Lesson != LessonTakingBoxes {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestControlAndTheEdgesThatKeepIt(t *testing.T) {
	// Every row is a long chain, but the top left box stands alone. Whoever gives it away gets control.
	size := game.Size{Cols: 6, Rows: 9}
	drawn := []int{size.Cols*(size.Rows+1) + 1}
	for edge := 2; edge < size.Cols*(size.Rows+1); edge++ {
		drawn = append(drawn, edge)
	}
	g := coinstest.New(t, game.Setup{Size: size, Seats: 2, First: 1, Drawn: drawn})
	var got *proto.Control
	unhurried().analyseControl(t.Context(), g, func(line proto.AnalysisLine) { got = line.Control })
	if want := (&proto.Control{Seat: 1, Keep: []int{0, size.Cols * (size.Rows + 1)}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnExerciseAcceptsExactlyTheMovesThatKeepTheWin(t *testing.T) {
	c, rng, solved := unhurried(), rand.New(rand.NewPCG(19, 19)), 0
	for range 60 {
		g := coinstest.Random(t, rng, 12)
		learner := g.Turn()
		if margin, _ := c.Margin(t.Context(), g, learner); margin <= 0 {
			continue
		}
		attempt := proto.Attempt{Exercise: proto.Exercise{Board: position.BoardOf(g), Goal: proto.GoalWin}}
		for verdict := proto.VerdictRight; verdict == proto.VerdictRight; {
			_, byEdge := coinstest.BruteForce(g)
			var next []int // an accepted move, and its reply
			for _, edge := range g.Free() {
				try := attempt
				try.Moves = append(slices.Clone(attempt.Moves), edge)
				got, err := c.Judge(t.Context(), try)
				margin, end := position.Lead(g, learner)+byEdge[edge], position.After(position.After(g, edge), got.Reply...)
				goesOn := got.Verdict == proto.VerdictRight
				if err != nil || (got.Verdict == proto.VerdictWrong) != (margin <= 0) ||
					goesOn && end.Turn() != learner || !goesOn && (!end.Over() || position.Lead(end, learner) != margin) {
					t.Fatalf("%+v: got %+v, %v, for a margin of %d", try, got, err, margin)
				}
				if margin > 0 {
					verdict, next = got.Verdict, append([]int{edge}, got.Reply...)
				}
			}
			g, attempt.Moves = position.After(g, next...), append(attempt.Moves, next...)
		}
		solved++
	}
	if solved < 10 {
		t.Errorf("only %d positions were wins", solved)
	}
}

func TestAttemptsThatCannotBeJudged(t *testing.T) {
	small := proto.Exercise{Board: proto.Board{Cols: 2, Rows: 1}, Goal: proto.GoalBest}
	huge := proto.Exercise{Board: proto.Board{Cols: 20, Rows: 20}, Goal: proto.GoalWin}
	for _, c := range []struct {
		attempt proto.Attempt
		key     string
	}{
		{proto.Attempt{Exercise: proto.Exercise{Board: small.Board}, Moves: []int{0}}, "coach.badGoal"},
		{proto.Attempt{Exercise: small}, "coach.noMoveToJudge"},
		{proto.Attempt{Exercise: small, Moves: []int{0, 1}}, "coach.noMoveToJudge"},
		{proto.Attempt{Exercise: small, Moves: []int{0}, Hint: true}, "coach.hintOffTurn"},
		{proto.Attempt{Exercise: small, Moves: []int{0, 0}}, "coach.badMove"},
		{proto.Attempt{Exercise: huge, Moves: []int{0}}, "coach.outOfReach"},
		{proto.Attempt{Exercise: huge, Hint: true}, "coach.outOfReach"},
		{proto.Attempt{Exercise: proto.Exercise{Board: huge.Board, Goal: proto.GoalBetter}, Hint: true}, "coach.outOfReach"},
		{proto.Attempt{Exercise: proto.Exercise{Board: small.Board, Goal: proto.GoalBetter}}, "coach.oneMove"},
		{proto.Attempt{Exercise: proto.Exercise{Board: small.Board, Goal: proto.GoalBetter, Known: &proto.KnownMoves{Better: 7}}, Hint: true}, "coach.badKnown"},
	} {
		_, err := unhurried().Judge(t.Context(), c.attempt)
		if refused, ok := errors.AsType[*proto.Error](err); !ok || refused.Phrase.Key != c.key {
			t.Errorf("%+v: got %v, want %s", c.attempt, err, c.key)
		}
	}
}
