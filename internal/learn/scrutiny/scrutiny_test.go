package scrutiny

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/proto"
)

const (
	games, master = 10, 12
	relayFile     = "testdata/relay.json"
)

var writeRelay = flag.Bool("write-relay", false, "play the games of "+relayFile+" again")

func newGame(tb testing.TB, number int, moves ...int) *game.Game {
	g, err := game.New(game.Setup{Size: game.Size{Cols: 5, Rows: 5}, Seats: 2, First: number % 2}, moves...)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// play returns the moves of ten games in which seat 0 plays at a level, against each of levels 3 to 8 in turn.
func play(tb testing.TB, level int, seed uint64) (played [][]int) {
	for number := range games {
		g := newGame(tb, number)
		var bots [2]*bot.Bot
		for seat, level := range []int{level, 3 + number%6} {
			bots[seat] = bot.New(bot.Level(strconv.Itoa(level)), bot.Options{Seed: seed*100 + uint64(2*number+seat)})
		}
		for !g.Over() {
			_, _ = g.Play(bots[g.Turn()].Choose(tb.Context(), g, 200*time.Millisecond).Edge)
		}
		played = append(played, g.Moves())
	}
	return played
}

func examine(tb testing.TB, played [][]int, level int) proto.Findings {
	e := New()
	for number, moves := range played {
		if err := e.Add(tb.Context(), newGame(tb, number, moves...), 0, level); err != nil {
			tb.Fatal(err)
		}
	}
	return e.Findings()
}

// Master reads the clock, so its games are recorded. The other levels play the same games every time.
func TestARelayOfMasterStandsOutAndHonestPlayDoesNot(t *testing.T) {
	if *writeRelay {
		data, _ := json.Marshal(play(t, master, 1))
		if err := os.WriteFile(relayFile, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var relayed [][]int
	data, err := os.ReadFile(relayFile)
	if err != nil || json.Unmarshal(data, &relayed) != nil {
		t.Fatal("reading the games:", err)
	}
	if found := examine(t, relayed, master); !found.StandsOut {
		t.Errorf("a relay: %+v", found)
	}
	// An honest player does not stand out, even with a rating that is far too low.
	if found := examine(t, play(t, topLevel, 1), 3); found.StandsOut || found.BestMove.Positions == 0 {
		t.Errorf("level 8: %+v", found)
	}
}

// BenchmarkExcess reports the lowest and highest excess among sets of ten new games. -benchtime 5x plays five sets.
func BenchmarkExcess(b *testing.B) {
	for _, level := range []int{3, 4, 5, 6, 7, 8, master} {
		b.Run(fmt.Sprint("level-", level), func(b *testing.B) {
			lowest, highest, seed := 100.0, -100.0, uint64(0)
			for b.Loop() {
				seed++
				excess := examine(b, play(b, level, seed), level).Excess
				lowest, highest = min(lowest, excess), max(highest, excess)
			}
			b.ReportMetric(lowest, "lowest")
			b.ReportMetric(highest, "highest")
		})
	}
}
