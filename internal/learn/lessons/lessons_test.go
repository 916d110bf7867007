package lessons

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// claim is what an exercise's text says, besides the final score.
type claim struct {
	chains string // on the board, longest first: "o" marks a loop, and "*" one that is open
	score  [2]int // at the start
	safe   int    // how many safe edges there are

	// Of every first turn that is accepted, and best play after it.
	takes, gives int
	ends         position.Action // what the turn's last edge does
	longChains   int             // how many are opened from then on
	control      bool            // the first long chain or loop is opened for the learner

	wants     string // the number of long chains that the rule asks for
	otherwise int    // the number after any safe edge that is not accepted
}

var claims = map[string]claim{
	"takingOne":     {chains: "1* 1", score: [2]int{1, 0}, takes: 1, gives: 1, ends: position.Opens},
	"takingRow":     {chains: "5* 1", takes: 5, gives: 1, ends: position.Opens},
	"takingTwo":     {chains: "2* 1* 1", score: [2]int{1, 1}, takes: 3, gives: 1, ends: position.Opens},
	"safeOnly":      {chains: "3 2", safe: 1, ends: position.Safe, longChains: 1, control: true},
	"safeCorner":    {chains: "8", safe: 2, ends: position.Safe, longChains: 1, control: true},
	"safeTakeFirst": {chains: "4 3 1*", safe: 1, takes: 1, ends: position.Safe, longChains: 1, control: true},
	"leastSingle":   {chains: "5 1", gives: 1, ends: position.Opens, longChains: 1, control: true},
	"leastClose":    {chains: "2 1", score: [2]int{3, 3}, gives: 1, ends: position.Opens},
	"leastTurns":    {chains: "9 1 1 1", gives: 1, ends: position.Opens, longChains: 1, control: true},
	"crossNow":      {chains: "6 2*", score: [2]int{1, 0}, gives: 2, ends: position.Declines, longChains: 1, control: true},
	"crossStop":     {chains: "8 4*", takes: 2, gives: 2, ends: position.Declines, longChains: 1, control: true},
	"crossBend":     {chains: "7 5*", takes: 3, gives: 2, ends: position.Declines, longChains: 1, control: true},
	"controlThree":  {chains: "4* 4 4", takes: 2, gives: 2, ends: position.Declines, longChains: 2, control: true},
	"controlBehind": {chains: "6* 4 4", score: [2]int{0, 2}, takes: 4, gives: 2, ends: position.Declines, longChains: 2, control: true},
	"controlGet":    {chains: "6 5 4 1", gives: 1, ends: position.Opens, longChains: 3, control: true},
	"loopsFour":     {chains: "8 4*", gives: 4, ends: position.Declines, longChains: 1, control: true},
	"loopsSix":      {chains: "6* 6", takes: 2, gives: 4, ends: position.Declines, longChains: 1, control: true},
	"loopsOpen":     {chains: "5 4o", score: [2]int{3, 0}, gives: 4, ends: position.Opens, longChains: 1},
	"handoutMiddle": {chains: "7 2", gives: 2, ends: position.Opens, longChains: 1, control: true},
	"handoutThen":   {chains: "5 5 2", gives: 2, ends: position.Opens, longChains: 2, control: true},
	"handoutBack":   {chains: "5 5 2*", gives: 2, ends: position.Declines, longChains: 2, control: true},
	"ruleSplit":     {chains: "2 2", safe: 3, ends: position.Safe, longChains: 2, control: true, wants: "even", otherwise: 1},
	"ruleJoin":      {chains: "4 4 1 1", safe: 2, ends: position.Safe, longChains: 1, control: true, wants: "odd", otherwise: 2},
	"ruleAlone":     {chains: "3 3 2 1 1", safe: 2, ends: position.Safe, longChains: 2, control: true, wants: "even", otherwise: 3},
	"giftCut":       {chains: "3 2 2 1", safe: 1, gives: 2, ends: position.Opens, longChains: 1, control: true, wants: "odd", otherwise: 2},
	"giftSplit":     {chains: "3 2 1 1", safe: 1, gives: 1, ends: position.Opens, longChains: 2, control: true, wants: "even", otherwise: 1},
	"giftFind":      {chains: "3 3 2 2", safe: 2, gives: 2, ends: position.Opens, longChains: 1, control: true, wants: "odd", otherwise: 2},
	"priceSmall":    {chains: "4* 3", score: [2]int{1, 1}, takes: 4, gives: 3, ends: position.Opens, longChains: 1},
	"priceLoops":    {chains: "4* 4o 4o", takes: 4, gives: 4, ends: position.Opens},
	"priceThrees":   {chains: "3* 3 3 3", takes: 3, gives: 3, ends: position.Opens, longChains: 3},
}

// trial is an exercise under test.
type trial struct {
	*testing.T
	proto.LessonExercise
	coach *coach.Coach
	start *game.Game
	claim claim
}

func eachExercise(t *testing.T, lessons []proto.Lesson, test func(trial)) {
	t.Helper()
	c := coach.New(solver.New(1<<20), coach.Limits{Budget: time.Hour})
	for _, lesson := range lessons {
		for _, e := range lesson.Exercises {
			name := strings.TrimPrefix(e.Prompt.Phrase.Key, "lessons.")
			t.Run(name, func(t *testing.T) {
				g, err := position.Game(proto.Variation{Board: e.Board})
				if err != nil || g.Turn() != 0 {
					t.Fatalf("%v, with seat %d on turn", err, e.Board.Turn)
				}
				test(trial{t, e, c, g, claims[name]})
			})
		}
	}
}

func (t trial) judge(hint bool, moves ...int) proto.Judgement {
	judgement, err := t.coach.Judge(t.Context(), proto.Attempt{Exercise: t.Exercise, Moves: moves, Hint: hint})
	if err != nil {
		t.Fatalf("after %v: %v", moves, err)
	}
	return judgement
}

// firstTurns calls visit with every way of playing the first turn that is accepted.
func (t trial) firstTurns(moves []int, visit func(turn []int)) {
	if position.After(t.start, moves...).Turn() != 0 {
		visit(moves)
		return
	}
	for _, edge := range t.judge(true, moves...).Best {
		t.firstTurns(append(slices.Clone(moves), edge), visit)
	}
}

func (t trial) courseAfter(moves ...int) position.Course {
	line, _ := t.coach.Line(t.Context(), position.After(t.start, moves...), t.start.Remaining())
	return position.CourseOf(t.start, slices.Concat(moves, line))
}

func describe(g *game.Game) string {
	var words []string
	for _, chain := range position.Chains(g) {
		word := fmt.Sprint(len(chain.Boxes))
		if chain.Ready > 0 {
			word += "*"
		} else if chain.Loop {
			word += "o"
		}
		words = append(words, word)
	}
	slices.SortStableFunc(words, func(a, b string) int { return 2*(int(b[0])-int(a[0])) + strings.Count(b, "*") - strings.Count(a, "*") })
	return strings.Join(words, " ")
}

func safeIn(g *game.Game) []int {
	return slices.DeleteFunc(g.Free(), func(edge int) bool { return !g.IsSafe(edge) })
}

func TestWhatIsSaidOfEachPositionIsTrue(t *testing.T) {
	eachExercise(t, Course().Lessons, func(t trial) {
		t.firstTurns(nil, func(turn []int) {
			last, after, course := len(turn)-1, position.After(t.start, turn...), t.courseAfter(turn...)
			got := claim{
				chains: describe(t.start), score: [2]int(t.start.Scores()), safe: len(safeIn(t.start)),
				takes: after.Scores()[0] - t.start.Scores()[0], gives: coins.Read(after).Capture().Boxes,
				ends:       position.ShapeOf(position.After(t.start, turn[:last]...)).Effect(turn[last]).Action,
				longChains: course.LongChains, control: course.Controller == 0, wants: t.claim.wants, otherwise: t.claim.otherwise,
			}
			if got != t.claim {
				t.Errorf("after %v:\n got %+v\nwant %+v", turn, got, t.claim)
			}
		})
	})
}

func TestTheLongChainRuleDecidesWhereItIsSaidTo(t *testing.T) {
	eachExercise(t, []proto.Lesson{longChainRule(), sacrifice()}, func(t trial) {
		size, accepted := t.start.Size(), t.judge(true).Best
		dots, wentFirst := (size.Cols+1)*(size.Rows+1), len(t.Board.Drawn)%2 == 0
		odd := (dots%2 == 1) == wentFirst // as the lesson puts the rule
		if odd != (t.claim.wants == "odd") || odd != position.WantsOdd(t.start, 0) || !strings.Contains(t.Prompt.Text, t.claim.wants) {
			t.Errorf("with %d dots, the learner wants odd: %v", dots, odd)
		}
		said := fmt.Sprintf("%d dots, and you went %s", dots, map[bool]string{true: "first", false: "second"}[wentFirst])
		if strings.Contains(t.Prompt.Text, "dots") && !strings.Contains(t.Prompt.Text, said) {
			t.Errorf("the prompt should say %q", said)
		}
		for _, edge := range safeIn(t.start) {
			margin, _ := t.coach.Margin(t.Context(), position.After(t.start, edge), 0)
			if course := t.courseAfter(edge); !slices.Contains(accepted, edge) && (margin >= 0 || course.Odd() == odd || course.LongChains != t.claim.otherwise) {
				t.Errorf("safe edge %d ends at %+d with %d long chains", edge, margin, course.LongChains)
			}
		}
	})
}

func TestEveryFirstMoveIsJudgedAsBruteForceWould(t *testing.T) {
	eachExercise(t, Course().Lessons, func(t trial) {
		value, byEdge := coinstest.BruteForce(t.start)
		lead, wrong := position.Lead(t.start, 0), 0
		if args := t.Success.Phrase.Args; lead+value <= 0 || args["own"].(int)-args["other"].(int) != lead+value {
			t.Errorf("best play ends at %+d, but the text is %q", lead+value, t.Success.Text)
		}
		for edge, worth := range byEdge {
			judgement := t.judge(false, edge)
			if (judgement.Verdict == proto.VerdictWrong) != (worth < value) {
				t.Errorf("edge %d is worth %d of %d, but is %s", edge, worth, value, judgement.Verdict)
			}
			if judgement.Verdict != proto.VerdictWrong {
				continue
			}
			wrong++
			end := position.After(position.After(t.start, edge), judgement.Reply...)
			if !end.Over() || position.Lead(end, 0) != lead+worth || coach.Subtle(judgement.Why.Kind) {
				t.Errorf("edge %d is refuted by %v, ending %v, with %q", edge, judgement.Reply, end.Scores(), judgement.Why.Text)
			}
		}
		if wrong == 0 {
			t.Error("no move is wrong")
		}
	})
}

// solve plays an exercise to its end, and wants the score that its text gives.
func (t trial) solve(choose func(moves []int) int) {
	var moves []int
	for verdict := proto.VerdictRight; verdict == proto.VerdictRight; {
		moves = append(moves, choose(moves))
		judgement := t.judge(false, moves...)
		verdict, moves = judgement.Verdict, append(moves, judgement.Reply...)
	}
	end, args := position.After(t.start, moves...), t.Success.Phrase.Args
	if !end.Over() || !slices.Equal(end.Scores(), []int{args["own"].(int), args["other"].(int)}) {
		t.Errorf("%v ends %v, but the text is %q", moves, end.Scores(), t.Success.Text)
	}
}

func TestHintsLeadToTheScoreInTheText(t *testing.T) {
	eachExercise(t, Course().Lessons, func(t trial) {
		t.solve(func(moves []int) int { return t.judge(true, moves...).Best[0] })
	})
}

func TestAmongChainsOfThreeOnlyTheLastDoubleCrossPays(t *testing.T) {
	lesson := giveUpControl()
	lesson.Exercises = lesson.Exercises[2:]
	eachExercise(t, []proto.Lesson{lesson}, func(t trial) {
		var toCome []int // how many other chains are left, at each double-cross
		t.solve(func(moves []int) int {
			g, edge := position.After(t.start, moves...), t.judge(true, moves...).Best[0]
			if position.ShapeOf(g).Effect(edge).Action == position.Declines {
				toCome = append(toCome, len(position.Chains(g))-1)
			}
			return edge
		})
		if !slices.Equal(toCome, []int{1}) {
			t.Errorf("the learner double-crosses with %v chains to come, but the text is %q", toCome, t.Success.Text)
		}
	})
}

func TestTheFirstLessonsNeedNothingFromLaterOnes(t *testing.T) {
	eachExercise(t, Course().Lessons[:3], func(t trial) {
		t.solve(func(moves []int) int {
			obvious, accepted := coach.Obvious(position.After(t.start, moves...)), t.judge(true, moves...).Best
			if slices.ContainsFunc(obvious, func(edge int) bool { return !slices.Contains(accepted, edge) }) {
				t.Errorf("after %v, %v come naturally, but only %v are accepted", moves, obvious, accepted)
			}
			return obvious[0]
		})
	})
}

func TestTheSentencesAreShort(t *testing.T) {
	const mostWords = 20
	for _, lesson := range Course().Lessons {
		texts := append([]proto.Sentence{lesson.Title}, lesson.Text...)
		for _, e := range lesson.Exercises {
			texts = append(texts, e.Prompt, e.Success)
		}
		for _, text := range texts {
			for _, sentence := range regexp.MustCompile(`[.!?] `).Split(text.Text, -1) {
				if words := len(strings.Fields(sentence)); words == 0 || words > mostWords {
					t.Errorf("%s has a sentence of %d words", text.Phrase.Key, words)
				}
			}
		}
	}
}
