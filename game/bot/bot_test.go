package bot_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/proto"
)

var levels = []bot.Level{bot.Easy, bot.Classic, "5", bot.Strong, "10", bot.Master}

// ample is a budget that no test comes near, so that none depends on the machine's speed.
const ample = time.Hour

func newBot(level bot.Level, seed uint64) *bot.Bot {
	return bot.New(level, bot.Options{Seed: seed, Memory: 1 << 20})
}

func newGame(t testing.TB, cols, rows, seats int, moves ...int) *game.Game {
	t.Helper()
	return coinstest.New(t, game.Setup{Size: game.Size{Cols: cols, Rows: rows}, Seats: seats}, moves...)
}

// finish plays g to its end, with a bot for each seat.
func finish(ctx context.Context, t testing.TB, g *game.Game, budget time.Duration, bots ...*bot.Bot) {
	t.Helper()
	for !g.Over() {
		coinstest.Play(t, g, bots[g.Turn()].Choose(ctx, g, budget).Edge)
	}
}

func TestParseLevel(t *testing.T) {
	if level, err := bot.ParseLevel(" MASTER\r\n"); level != bot.Master || err != nil {
		t.Errorf("got %q, %v", level, err)
	}
	const want = `level must be 1 to 12, easy, classic, strong or master, not "hard"`
	if _, err := bot.ParseLevel("hard"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestEveryLevelPlaysLegallyInEveryRoom(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	openings := []game.Opening{game.Empty, game.Swedish, game.Icelandic, game.Quick}
	sizes := []game.Size{{Cols: 1, Rows: 1}, {Cols: 1, Rows: 9}, {Cols: 50, Rows: 1}, {Cols: 4, Rows: 4}, {Cols: 5, Rows: 3}, {Cols: 11, Rows: 10}}
	for _, level := range levels {
		b, rng := newBot(level, 1), rand.New(rand.NewPCG(1, 1)) // one bot for all, as in a pool
		for i := range 4 * len(sizes) {
			size, seats := sizes[i/4], max(2, rng.IntN(9)*(i%2))
			drawn, err := openings[rng.IntN(len(openings))].Edges(size, rng.Perm)
			if err != nil {
				drawn = nil // it would complete a box
			}
			g := coinstest.New(t, game.Setup{Size: size, Seats: seats, First: rng.IntN(seats), Drawn: drawn})
			bots := slices.Repeat([]*bot.Bot{b}, seats)
			bots[1] = newBot(bot.Easy, 2) // to leave boxes open in odd ways
			finish([]context.Context{t.Context(), cancelled}[i/2%2], t, g, time.Millisecond, bots...)
			if edge := b.Choose(t.Context(), g, ample).Edge; edge != game.None {
				t.Errorf("%s drew %d after the end", level, edge)
			}
		}
	}
}

func TestTheLargestBoard(t *testing.T) {
	size, rng := game.Size{Cols: game.MaxSide, Rows: game.MaxSide}, rand.New(rand.NewPCG(1, 1))
	drawn, err := game.Quick.Edges(size, rng.Perm)
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range levels {
		for _, seats := range []int{game.MinSeats, game.MaxSeats} {
			g, b := coinstest.New(t, game.Setup{Size: size, Seats: seats, Drawn: drawn}), newBot(level, 1)
			for range 20 {
				ply, free := g.Ply(), g.Free()
				edge := b.Choose(t.Context(), g, time.Millisecond).Edge
				if g.Ply() != ply || !slices.Equal(g.Free(), free) {
					t.Fatalf("%s changed the game", level)
				}
				coinstest.Play(t, g, edge)
			}
		}
	}
}

func TestClassicChoosesAmongExactlyTheEdgesOfItsRule(t *testing.T) {
	// On 2x1 the tops are 0 and 1, the bottoms 2 and 3, and the uprights 4, 5 and 6.
	for name, c := range map[string]struct{ moves, want []int }{
		"a fourth side": {[]int{0, 2, 4}, []int{5}},
		"a safe edge":   {[]int{0, 2}, []int{1, 3, 6}},
		"any edge":      {[]int{0, 2, 1, 3}, []int{4, 5, 6}},
	} {
		g, b := newGame(t, 2, 1, 2, c.moves...), newBot(bot.Classic, 1)
		var chosen []int
		for range 100 {
			chosen = append(chosen, b.Choose(t.Context(), g, 0).Edge)
		}
		slices.Sort(chosen)
		if chosen = slices.Compact(chosen); !slices.Equal(chosen, c.want) {
			t.Errorf("%s: chose %v, want %v", name, chosen, c.want)
		}
	}
}

func TestKeepingControl(t *testing.T) {
	// Each row of 5x2 is a chain of five. The top one is opened, and three of its boxes are taken.
	g := newGame(t, 5, 2, 2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18)
	const take, doubleCross = 19, 20
	for level, want := range map[bot.Level]int{bot.Classic: take, bot.Strong: doubleCross, bot.Master: doubleCross} {
		if got := newBot(level, 1).Choose(t.Context(), g, ample).Edge; got != want {
			t.Errorf("%s drew %d, want %d", level, got, want)
		}
	}
}

func TestStrongGivesAwayTheLeast(t *testing.T) {
	// 6x1 holds a chain of two, whose middle edge is 13, and a chain of four.
	g := newGame(t, 6, 1, 2, 0, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14)
	if got := newBot(bot.Strong, 1).Choose(t.Context(), g, 0).Edge; got != 13 {
		t.Errorf("drew %d, want 13", got)
	}
}

// The levels below master read no clock, so these seeded games come out the same every time.
func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	const games = 20
	for number := 2; number <= 11; number++ {
		upper, lower := bot.Level(fmt.Sprint(number)), bot.Level(fmt.Sprint(number-1))
		wins := 0
		for n := range games {
			seat, g := n%2, newGame(t, 5, 5, 2)
			bots := []*bot.Bot{newBot(lower, uint64(n+1)), newBot(lower, uint64(n+1))}
			bots[seat] = newBot(upper, uint64(games+n))
			if finish(t.Context(), t, g, 0, bots...); g.Winners()[0] == seat {
				wins++
			}
		}
		if wins <= games/2 {
			t.Errorf("%s won %d of %d games against %s", upper, wins, games, lower)
		}
	}
}

func TestMasterBeatsStrongOnceItCanSolveTheGame(t *testing.T) {
	const games = 20
	wins := 0
	for n := range games {
		seat, g := n%2, newGame(t, 5, 5, 2)
		bots := []*bot.Bot{newBot(bot.Strong, uint64(n+1)), newBot(bot.Strong, uint64(n+1))}
		for g.Remaining() > 33 {
			coinstest.Play(t, g, bots[0].Choose(t.Context(), g, 0).Edge)
		}
		bots[seat] = newBot(bot.Master, uint64(games+n))
		if finish(t.Context(), t, g, ample, bots...); g.Winners()[0] == seat {
			wins++
		}
	}
	if wins < games*3/4 {
		t.Errorf("master won %d of %d games", wins, games)
	}
}

func TestNamesAreRungsOfTheLadder(t *testing.T) {
	for _, rung := range proto.Ladder() {
		play := func(level string) string {
			g, b := newGame(t, 3, 2, 2), newBot(bot.Level(level), 1)
			finish(t.Context(), t, g, ample, b, b)
			return fmt.Sprint(g.Moves())
		}
		if rung.Name != "" && play(rung.Name) != play(rung.Level) {
			t.Errorf("%s does not play as level %s", rung.Name, rung.Level)
		}
	}
}

func TestFromClassicUpNoLevelOverlooksAFreeBox(t *testing.T) {
	g := newGame(t, 5, 5, 2, 0, 5, 30)
	for number := bot.Classic.Number(); number <= bot.Master.Number(); number++ {
		b := newBot(bot.Level(fmt.Sprint(number)), 1)
		for range 50 {
			if edge := b.Choose(t.Context(), g, 0).Edge; edge != 31 {
				t.Fatalf("level %d drew %d", number, edge)
			}
		}
	}
}

func TestMasterFindsTheBestEdgeAndItsValue(t *testing.T) {
	b, rng := bot.New(bot.Master, bot.Options{Seed: 1, Memory: 1 << 20, Cores: 2}), rand.New(rand.NewPCG(2, 2))
	for range 300 {
		g := coinstest.Random(t, rng, 4+rng.IntN(11))
		value, byEdge := coinstest.BruteForce(g)
		if got := b.Choose(t.Context(), g, ample); !got.Proved || got.Value != value || byEdge[got.Edge] != value {
			t.Fatalf("%v after %v: %+v, want the value %d by one of %v", g.Setup(), g.Moves(), got, value, byEdge)
		}
	}
	for i, known := range coinstest.ReadKnown(t, "../../internal/engine/solver/testdata/endgames.jsonl") {
		if got := b.Choose(t.Context(), known.Game, ample); !got.Proved || got.Value != known.Value || !slices.Contains(known.Best, got.Edge) {
			t.Errorf("line %d: %+v, want the value %d by one of %v", i+1, got, known.Value, known.Best)
		}
	}
}

func TestOnlyAMasterOfTwoSeatsClaimsAValue(t *testing.T) {
	for _, level := range levels {
		for _, seats := range []int{2, 3} {
			choice := newBot(level, 1).Choose(t.Context(), newGame(t, 1, 1, seats), ample)
			if want := level == bot.Master && seats == 2; choice.Proved != want {
				t.Errorf("%s with %d seats: %+v", level, seats, choice)
			}
		}
	}
}

func TestMasterGivesAChanceWithEveryMove(t *testing.T) {
	for _, side := range []int{2, 5, 10} {
		g := coinstest.New(t, game.Setup{Size: game.Size{Cols: side, Rows: side}, Seats: 2})
		for b := bot.New(bot.Master, bot.Options{Seed: 1, Memory: 8 << 20}); !g.Over(); {
			choice, scores := b.Choose(t.Context(), g, time.Millisecond), g.Scores()
			lead := scores[g.Turn()] - scores[1-g.Turn()]
			exact := float64(1+cmp.Compare(lead+choice.Value, 0)) / 2
			if !choice.HasChance || !(choice.Chance >= 0 && choice.Chance <= 1) || choice.Proved && choice.Chance != exact ||
				g.Ply() == 0 && side > 2 && math.Abs(choice.Chance-0.5) > 0.25 {
				t.Fatalf("%v on %dx%d: %+v", g.Moves(), side, side, choice)
			}
			coinstest.Play(t, g, choice.Edge)
		}
	}
}

func TestASeedRepeatsAGame(t *testing.T) {
	for _, level := range levels {
		play := func(seed uint64) string {
			g, b := newGame(t, 3, 2, 2), newBot(level, seed)
			finish(t.Context(), t, g, ample, b, b)
			return fmt.Sprint(g.Moves())
		}
		if first, again, other := play(1), play(1), play(2); first != again || first == other {
			t.Errorf("%s played %s and %s from one seed, and %s from another", level, first, again, other)
		}
	}
}

func TestMasterVariesItsOpenings(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	edges := map[int]bool{}
	for seed := range uint64(16) {
		edges[newBot(bot.Master, seed+1).Choose(cancelled, newGame(t, 5, 5, 2), ample).Edge] = true
	}
	if len(edges) < 6 {
		t.Errorf("opened only with %v", edges)
	}
}

func ExampleBot_Choose() {
	g, err := game.New(game.Setup{Size: game.Size{Cols: 2, Rows: 2}, Seats: 2})
	if err != nil {
		panic(err)
	}
	choice := bot.New(bot.Master, bot.Options{}).Choose(context.Background(), g, time.Minute)
	fmt.Println(choice.Proved, choice.Value)
	// Output: true 2
}
