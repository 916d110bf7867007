package review

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// lostGame returns game n of a series on 5x5, which a level loses to a stronger one, and the loser's seat.
func lostGame(tb testing.TB, n, level, stronger int) (g *game.Game, loser int) {
	tb.Helper()
	loser = n % 2
	for rng := rand.New(rand.NewPCG(uint64(n), 29)); g == nil || g.Winners()[0] == loser; {
		master := bot.New(bot.Master, bot.Options{Seed: uint64(n + 1), Memory: 8 << 20})
		for g = newGame(tb, 5, 5); !g.Over(); {
			switch {
			case g.Turn() == loser:
				coinstest.Play(tb, g, ladder.Choose(level, g, rng))
			case stronger <= ladder.Top:
				coinstest.Play(tb, g, ladder.Choose(stronger, g, rng))
			default:
				coinstest.Play(tb, g, master.Choose(tb.Context(), g, 20*time.Millisecond).Edge)
			}
		}
	}
	return g, loser
}

// summariesOf reviews a game with so much counted work, and returns each summary.
func summariesOf(tb testing.TB, g *game.Game, budget time.Duration) (report *Report, summaries []*proto.ReviewSummary) {
	tb.Helper()
	report = NewReport(g)
	err := RunRecord(tb.Context(), played(g), Options{Limits: coach.Limits{Budget: budget, Counted: true}}, func(line proto.ReviewLine) {
		if line.Proof != nil && report.Proofs[line.Proof.Ply] != nil {
			tb.Errorf("%v: ply %d is proved twice", g.Moves(), line.Proof.Ply)
		}
		if report.Add(line); line.Summary != nil {
			if summaries = append(summaries, line.Summary); len(report.Chances) != g.Ply()+1 {
				tb.Errorf("%v: a summary comes with only the chances %v", g.Moves(), report.Chances)
			}
		}
	})
	if err != nil {
		tb.Fatal(err)
	}
	return report, summaries
}

func TestALossNamesAMoveThatIsTheFirstToTryAgain(t *testing.T) {
	judge, goals := coach.New(solver.New(8<<20), unhurried.Limits), map[proto.Goal]int{}
	for n, level := range []int{3, 4, 6, 8, 8} {
		g, loser := lostGame(t, n, level, level+2)
		report, summaries := summariesOf(t, g, 250*time.Millisecond)
		for _, summary := range summaries {
			taught, practice := summary.Seats[loser].Takeaway, summary.Seats[loser].Practice
			if taught.Better == nil || *taught.Better == g.Moves()[taught.Ply] || report.Mover(taught.Ply) != loser || practice[0].Ply != taught.Ply {
				t.Fatalf("%v: %+v, and then %+v", g.Moves(), taught, practice)
			}
			if !slices.ContainsFunc(practice, func(p proto.Practice) bool { return p.Ply == summary.Story.Ply }) {
				t.Errorf("%v: the move of %+v is not among %+v", g.Moves(), summary.Story, practice)
			}
			if (level == ladder.Classic || level == ladder.Strong) && taught.Level > 0 && taught.Level <= level {
				t.Errorf("%v: level %d is taught what level %d knows", g.Moves(), level, taught.Level)
			}
			goals[practice[0].Goal]++
			exercise := proto.Exercise{Board: position.BoardOf(position.At(g, taught.Ply)), Goal: practice[0].Goal, Known: practice[0].Known}
			for edge, wrong := range map[int]bool{g.Moves()[taught.Ply]: true, *taught.Better: false} {
				got, err := judge.Judge(t.Context(), proto.Attempt{Exercise: exercise, Moves: []int{edge}})
				if err != nil || (got.Verdict == proto.VerdictWrong) != wrong {
					t.Errorf("%v: edge %d at ply %d is %+v, %v", g.Moves(), edge, taught.Ply, got, err)
				}
			}
		}
		for ply, proof := range report.Proofs {
			if got := report.Chances[ply]; got != map[bool]float64{true: 1, false: 0}[proof.Margin > 0] {
				t.Errorf("%v: ply %d has the margin %d, and the chance %v", g.Moves(), ply, proof.Margin, got)
			}
		}
	}
	if goals[proto.GoalBetter] == 0 || len(goals) < 2 {
		t.Errorf("the exercises had only the goals %v", goals)
	}
}

func TestTheLeadIsTheLowestMistakeThatShowsHowOnePlays(t *testing.T) {
	// Seat 0 moves at even plies. It slips by one box, turns the game twice, and then deepens the loss.
	report := NewReport(newGame(t, 9, 9, 0, 1, 2, 3, 4, 5, 6))
	for ply, margin := range []int{5, 3, 3, -1, 1, -1, -1, -9} {
		report.Proofs[ply] = &proto.Proof{Ply: ply, Margin: margin, Mistake: &proto.Mistake{}}
	}
	for _, c := range []struct {
		why    string
		levels [4]int
		want   int
	}{
		{"one slip and a finer loss show nothing", [4]int{3, 8, 9, 7}, 2},
		{"what no level sees is no lesson", [4]int{3, 0, 9, 7}, 4},
		{"a costly breach of a rule comes before a turn", [4]int{3, 8, 9, 4}, 6},
		{"of one level, a turn comes first", [4]int{4, 8, 4, 5}, 4},
	} {
		mistakes := []int{0, 2, 4, 6}
		for i, ply := range mistakes {
			report.Proofs[ply].Mistake.Level = c.levels[i]
		}
		report.rank(mistakes)
		if got, _ := report.lead(mistakes); got != c.want {
			t.Errorf("%s: the lead is ply %d, want %d", c.why, got, c.want)
		}
	}
}

func TestFaultsAreAmongTheReviewsMistakes(t *testing.T) {
	kit := coach.NewKit(solver.New(4 << 20))
	g, loser := lostGame(t, 0, 3, 5)
	report, faults := proveDownTo(t, solver.New(4<<20), g, g.Ply()-mostPlayedEdges), Faults(t.Context(), kit, played(g), []int{loser})
	for _, f := range faults {
		if m := report.Proofs[f.Ply].Mistake; m == nil || f.Seat != loser || report.Mover(f.Ply) != loser || coach.Subtle(f.Kind) {
			t.Errorf("%v: %+v, but the review has %+v", g.Moves(), f, m)
		}
	}
	if len(faults) == 0 {
		t.Errorf("%v has no faults", g.Moves())
	}
}

// benchLessons reports how many losses name a move and a better one: in the first summary, in the last,
// and with a proof. Each review has a sixteenth of the usual work, which is counted.
func benchLessons(b *testing.B, levels func(n int) (level, stronger int)) {
	counts, games := map[string]float64{}, 0
	for ; b.Loop(); games++ {
		level, stronger := levels(games)
		g, loser := lostGame(b, games, level, stronger)
		report, summaries := summariesOf(b, g, DefaultBudget/16)
		first, last := summaries[0].Seats[loser].Takeaway, report.Summary.Seats[loser].Takeaway
		for name, holds := range map[string]bool{
			"%named-first": first.Better != nil, "%named": last.Better != nil, "%proved": last.Better != nil && last.Kind != coach.ChanceFell,
			"%same-move": first.Ply == last.Ply, "%in-headline": report.Summary.Headline.Ply != nil,
			"%within-two-levels": last.Level > 0 && last.Level <= level+2,
		} {
			if holds {
				counts[name]++
			}
		}
		if testing.Verbose() {
			fmt.Println(level, last.Level, summaries[0].From, report.Summary.From, report.Headline([]string{"A", "B"}), last.Ply+1, last.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		b.ReportMetric(100*counts[name]/float64(games), name)
	}
}

// BenchmarkLessons has levels 3 to 9 lose to the level two above. Run it with -benchtime 200x.
func BenchmarkLessons(b *testing.B) {
	benchLessons(b, func(n int) (int, int) { return 3 + n%7, 5 + n%7 })
}

// BenchmarkLossesToMaster has them lose to master, at 20 ms a move.
func BenchmarkLossesToMaster(b *testing.B) {
	benchLessons(b, func(n int) (int, int) { return 3 + n%7, ladder.Top + 1 })
}
