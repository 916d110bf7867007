package bot_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

// BenchmarkMatch plays one level, from each seat in turn, against another in all the other seats.
// An iteration is a game. A shared win counts in part.
func BenchmarkMatch(b *testing.B) {
	const long, short = 100 * time.Millisecond, 20 * time.Millisecond
	for _, m := range []struct {
		level, others bot.Level
		side, seats   int
		budget        time.Duration
	}{
		{bot.Classic, bot.Easy, 5, 2, long},
		{bot.Strong, bot.Classic, 5, 2, long},
		{bot.Master, bot.Strong, 5, 2, short},
		{bot.Master, bot.Strong, 7, 2, short},
		{bot.Master, bot.Strong, 10, 2, short},
		{bot.Master, bot.Strong, 20, 2, short},
		{bot.Master, bot.Strong, 50, 2, short},
		{bot.Strong, bot.Classic, 5, 3, short},
		{bot.Strong, bot.Classic, 5, 4, short},
		{bot.Master, bot.Classic, 5, 3, short},
		{bot.Master, bot.Classic, 5, 4, short},
		{bot.Master, bot.Strong, 5, 3, short},
		{bot.Master, bot.Strong, 5, 4, short},
		{bot.Master, bot.Classic, 50, 8, short},
	} {
		b.Run(fmt.Sprintf("%s-%s/%dx%[3]d/seats=%d", m.level, m.others, m.side, m.seats), func(b *testing.B) {
			player, others := bot.New(m.level, bot.Options{}), bot.New(m.others, bot.Options{})
			var answers []time.Duration
			games, wins := 0, 0.0
			for ; b.Loop(); games++ {
				g, seat := newGame(b, m.side, m.side, m.seats), games%m.seats
				answers = append(answers, playMatch(b, g, seat, player, others, m.budget)...)
				if winners := g.Winners(); slices.Contains(winners, seat) {
					wins += 1 / float64(len(winners))
				}
			}
			slices.Sort(answers)
			b.ReportMetric(100*wins/float64(games), "%won")
			b.ReportMetric(float64(answers[len(answers)*99/100])/float64(m.budget), "p99/budget")
		})
	}
}

// playMatch finishes g, and returns how long each of the player's answers took.
func playMatch(b *testing.B, g *game.Game, seat int, player, others *bot.Bot, budget time.Duration) (answers []time.Duration) {
	b.Helper()
	for !g.Over() {
		if g.Turn() != seat {
			coinstest.Play(b, g, others.Choose(b.Context(), g, budget).Edge)
			continue
		}
		start := time.Now()
		edge := player.Choose(b.Context(), g, budget).Edge
		answers = append(answers, time.Since(start))
		coinstest.Play(b, g, edge)
	}
	return answers
}
