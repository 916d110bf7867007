package coach

import (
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

func TestWorkYieldsThreeQuartersOfTheTimeAndStillEnds(t *testing.T) {
	for busy, want := range map[bool]time.Duration{false: 2 * time.Second, true: 8 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			began, c := time.Now(), New(nil, Limits{Budget: 4 * time.Second, Busy: func() bool { return busy }})
			done := c.Until(0.5).Attempt(t.Context(), func(ctx context.Context) bool { <-ctx.Done(); return false })
			if took := time.Since(began); done || took != want {
				t.Errorf("busy %v: took %v, want %v", busy, took, want)
			}
		})
	}
}

func analysisOf(t *testing.T, c *Coach, g *game.Game) (all proto.AnalysisLine) {
	t.Helper()
	all.Edges = map[int]int{}
	err := c.Analyse(t.Context(), g, func(line proto.AnalysisLine) {
		maps.Copy(all.Edges, line.Edges)
		if all.Done = line.Done; line.Margin != nil {
			all.Margin = line.Margin
		} else if line.Estimates != nil {
			all.Estimates = line.Estimates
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
		for edge := range want {
			want[edge] += lead
		}
		if got := analysisOf(t, c, g); *got.Margin != lead+value || !maps.Equal(got.Edges, want) || got.Estimates != nil {
			t.Fatalf("%+v, %v: got %+v, want %v", g.Setup(), g.Moves(), got, want)
		}
	}
}

func TestWhatCannotBeProvedIsOnlyEstimated(t *testing.T) {
	c := New(solver.New(1<<20), Limits{})
	if got := analysisOf(t, c, newGame(t, 5, 5)); got.Margin != nil || len(got.Edges) > 0 || len(got.Estimates) != 60 {
		t.Errorf("an empty 5x5: %+v", got)
	}
	if got := analysisOf(t, c, newGame(t, game.MaxSide, game.MaxSide)); got.Margin != nil || len(got.Edges)+len(got.Estimates) > 0 {
		t.Errorf("the largest board: %+v", got)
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
	} {
		_, err := unhurried().Judge(t.Context(), c.attempt)
		if refused, ok := errors.AsType[*proto.Error](err); !ok || refused.Phrase.Key != c.key {
			t.Errorf("%+v: got %v, want %s", c.attempt, err, c.key)
		}
	}
}
