package review

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

// againstMaster returns game n of a series, and the seat of master's opponent. The series goes through
// classic and strong, both seats, and 4x4 and 5x5.
func againstMaster(tb testing.TB, n int) (g *game.Game, seat int) {
	tb.Helper()
	const thinking = 20 * time.Millisecond
	level, seat, side := []bot.Level{bot.Classic, bot.Strong}[n%2], n/2%2, 4+n/4%2
	options := bot.Options{Seed: uint64(n + 1), Memory: 8 << 20}
	players := map[int]*bot.Bot{seat: bot.New(level, options), 1 - seat: bot.New(bot.Master, options)}
	for g = newGame(tb, side, side); !g.Over(); {
		coinstest.Play(tb, g, players[g.Turn()].Choose(tb.Context(), g, thinking).Edge)
	}
	return g, seat
}

// BenchmarkHeadlines reports the kinds of the one thing to learn, over losses to master. Run it with
// -benchtime 200x. Each review has a sixteenth of the usual budget, so that takes minutes.
func BenchmarkHeadlines(b *testing.B) {
	kinds, games, losses := map[string]float64{}, 0, 0.0
	for ; b.Loop(); games++ {
		g, seat := againstMaster(b, games)
		if !slices.Equal(g.Winners(), []int{1 - seat}) {
			continue
		}
		report := NewReport(g)
		if err := RunRecord(b.Context(), played(g), Options{Budget: DefaultBudget / 16, ProofsOnly: true}, report.Add); err != nil {
			b.Fatal(err)
		}
		losses++
		kinds[report.Summary.Seats[seat].Takeaway.Kind]++
		if story := report.Summary.Story; story.Kind == proto.StoryTurned && report.Proofs[story.Ply].Mistake != nil {
			kinds["turned"]++
		}
		if testing.Verbose() {
			fmt.Println(g.Size().Cols, report.Summary.From, report.Headline([]string{"A", "B"}), report.Summary.Seats[seat].Takeaway.Text)
		}
	}
	b.ReportMetric(losses, "losses")
	b.ReportMetric(100*(kinds[coach.Quiet]+kinds[coach.Other])/losses, "%unexplained")
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		b.ReportMetric(kinds[kind], kind)
	}
}
