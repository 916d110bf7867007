package evaluator

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

// lessonAbout returns an arbitrary lesson about a position with many kinds of link.
func lessonAbout(t testing.TB) *Lesson {
	t.Helper()
	g, _, _ := coins.Read(coinstest.ReadKnown(t, "../solver/testdata/midgames.jsonl")[0].Game).Capture().Rest.Graph()
	return &Lesson{Graph: *g, Target: 1, Chance: 0.9, Moves: []uint8{0, 3, 7}, Shares: []float32{0.7, 0.2, 0.1}}
}

// crossEntropy is the loss whose gradient the learner claims to follow.
func crossEntropy(e *Evaluator, lesson *Lesson) float64 {
	odds := float64(e.Odds(&lesson.Graph, lesson.Target))
	loss, sum := math.Log(1+math.Exp(odds))-float64(lesson.Chance)*odds, 0.0
	for m, i := range lesson.Moves {
		appeal := float64(e.Appeal(int(i)))
		loss, sum = loss-movesWeight*float64(lesson.Shares[m])*appeal, sum+math.Exp(appeal)
	}
	return loss + movesWeight*math.Log(sum)
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	const nudge = 1e-3
	weights, lesson := Untrained(rand.New(rand.NewPCG(1, 1))), lessonAbout(t)
	learner := NewLearner(weights)
	learner.differentiate([]*Lesson{lesson})
	numbers, slopes, checked, wrong := weights.numbers(), learner.gradient.numbers(), 0, 0
	for i := 0; i < len(numbers); i += 23 {
		at := func(change float32) float64 {
			defer func(old float32) { numbers[i] = old }(numbers[i])
			numbers[i] += change
			learner.Forget()
			return crossEntropy(&learner.Evaluator, lesson)
		}
		want := (at(nudge) - at(-nudge)) / (2 * nudge)
		if math.Abs(want) > 0.005 {
			checked++
		}
		if math.Abs(float64(slopes[i])-want) > 0.002+0.02*math.Abs(want) {
			wrong++
		}
	}
	// A nudge now and then crosses the kink of a rectifier.
	if checked < 50 || wrong > checked/50 {
		t.Errorf("%d slopes are wrong, with %d steep enough to tell", wrong, checked)
	}
}

func TestLearningFitsALesson(t *testing.T) {
	batch := []*Lesson{lessonAbout(t)}
	learner := NewLearner(Untrained(rand.New(rand.NewPCG(2, 2))))
	var losses [20]float64
	for step := range losses {
		losses[step] = learner.Learn(batch, 0.003)
	}
	if losses[len(losses)-1] > losses[0]/4 {
		t.Errorf("the loss went %.3f", losses)
	}
}

func TestTrainedWeightsKnowTheGame(t *testing.T) {
	e, positions := New(Trained()), coinstest.ReadKnown(t, "../solver/testdata/endgames.jsonl")
	for name, weights := range map[string]*Weights{"Trained": Trained(), "Small": Small(), "Large": Large()} {
		e.Use(weights)
		right := 0
		for _, known := range positions {
			capture := coins.Read(known.Game).Capture()
			g, _, _ := capture.Rest.Graph()
			g.DropPairs()
			if miss := capture.Value(e.Margin(g)) - known.Value; miss >= -2 && miss <= 2 {
				right++
			}
		}
		if right < len(positions)*2/3 {
			t.Errorf("%s guessed %d of %d margins to within two boxes", name, right, len(positions))
		}
	}
}

func TestOtherWeightsOweNothingToTheLast(t *testing.T) {
	e, g := New(Small()), &lessonAbout(t).Graph
	before := e.Odds(g, 1)
	e.Use(Large())
	if got, want := e.Odds(g, 1), New(Large()).Odds(g, 1); got != want || got == before {
		t.Errorf("the odds went from %v to %v, want %v", before, got, want)
	}
}

func TestWeightsFile(t *testing.T) {
	if file, err := Trained().MarshalBinary(); err != nil || !bytes.Equal(file, trainedFile) {
		t.Errorf("the embedded file does not survive a round trip: %v", err)
	}
	for name, file := range map[string][]byte{"cut short": trainedFile[:len(trainedFile)-4], "unmarked": trainedFile[len(magic):]} {
		if new(Weights).UnmarshalBinary(file) == nil {
			t.Errorf("read a file that is %s", name)
		}
	}
}

func TestExp(t *testing.T) {
	for x := -30.0; x <= 30; x += 0.01 {
		if ratio := float64(exp(float32(x))) / math.Exp(x); math.Abs(ratio-1) > 2e-4 {
			t.Fatalf("exp(%.2f) is off by a factor of %f", x, ratio)
		}
	}
}

func TestRememberingChangesNoOdds(t *testing.T) {
	remembering, forgetting := New(Trained()), New(Trained())
	for _, g := range afterTwoMoves(t) {
		forgetting.Forget()
		if got, want := remembering.Odds(g, 1), forgetting.Odds(g, 1); math.Abs(float64(got-want)) > 1e-3 {
			t.Fatalf("%v: the odds are %f, and %f from nothing", g.Links, got, want)
		}
	}
}

// afterTwoMoves returns positions as alike as those of a search.
func afterTwoMoves(t testing.TB) (all []*coins.Graph) {
	g := lessonAbout(t).Graph
	for first := range g.Links {
		var next coins.Graph
		g.Cut(first, &next)
		for second := range next.Links {
			all = append(all, &coins.Graph{})
			next.Cut(second, all[len(all)-1])
		}
	}
	return all
}

func BenchmarkOdds(b *testing.B) {
	e, positions := New(Trained()), afterTwoMoves(b)
	for i := 0; b.Loop(); i++ {
		e.Odds(positions[i%len(positions)], 1)
	}
}
