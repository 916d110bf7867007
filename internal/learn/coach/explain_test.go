package coach

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/position/playtest"
	"github.com/doublecross/doublecross/proto"
)

// unhurried returns a coach that leaves the speed of the machine out of a test.
func unhurried() *Coach { return New(solver.New(4<<20), Limits{Budget: time.Hour}) }

func newGame(t testing.TB, cols, rows int, moves ...int) *game.Game {
	t.Helper()
	return coinstest.New(t, game.Setup{Size: game.Size{Cols: cols, Rows: rows}, Seats: 2}, moves...)
}

// explain returns what is wrong with the move at a ply, or nil if nothing is.
func explain(t *testing.T, c *Coach, g *game.Game, ply int) *proto.Mistake {
	t.Helper()
	before := position.At(g, ply)
	margins := c.Margins(t.Context(), before)
	slip := Slip{Game: g, Ply: ply, Could: slices.Max(slices.Collect(maps.Values(margins))), Did: margins[g.Moves()[ply]]}
	if slip.Did == slip.Could {
		return nil
	}
	slip.Best = slices.DeleteFunc(before.Free(), func(edge int) bool { return margins[edge] < slip.Could })
	return c.Explain(t.Context(), slip)
}

func TestEachKindOfSentence(t *testing.T) {
	var (
		gameA = []int{19, 15, 18, 3, 14, 4, 16, 1, 7, 20, 12, 2, 6, 10}
		gameB = []int{13, 2, 0, 15, 1, 10, 5, 14, 12, 11, 4, 7, 6}
		gameC = []int{21, 8, 3, 12, 7, 10, 16, 15, 18, 5, 14, 11, 20, 4, 17, 0, 9}
	)
	c := unhurried()
	for _, want := range []struct {
		cols, rows int
		moves      []int
		ply        int
		kind, text string
	}{
		{4, 2, gameA, 12, TookAll, "Taking both boxes gave up control. Leaving them would have tied."},
		{4, 2, gameA[:13], 12, TookAll, "Taking this box gave up control. The double-cross would have tied."},
		{
			4, 3, []int{21, 23, 25, 0, 4, 18, 2, 3, 28, 27, 30, 10, 1, 26, 11, 20, 13, 9, 24, 29, 15, 14, 7, 19, 6}, 22,
			TookAll, "Taking the last four boxes gave up control. Leaving them would have won by 4 instead of 2.",
		},
		{
			3, 3, []int{4, 16, 2, 0, 14, 20, 23, 8, 21, 19, 7, 3, 17, 18, 5, 15, 9}, 16,
			NeedlessGift, "Leaving two boxes was too high a price for control. Taking them would have won by 5 instead of 1.",
		},
		{
			3, 2, []int{12, 7, 9, 6, 0, 14, 2, 3, 13, 10, 1, 16, 8, 11, 15}, 14,
			NeedlessGift, "Leaving four boxes was too high a price for control. Taking them would have won by 6.",
		},
		{
			4, 3, []int{24, 30, 6, 18, 27, 21, 25, 4, 3, 26, 17, 20, 0, 7, 9, 11, 16, 19, 2, 14, 22, 8, 12, 5, 23}, 24,
			WrongOrder, "This box was taken too soon. The better move would have lost by only 4 instead of 6.",
		},
		{4, 2, gameA, 7, MissedBox, "This passed up a box that was there to take. Taking it would have tied."},
		{
			4, 2, gameA, 11, SoftOffer,
			"Offering two boxes from the end let the opponent refuse them and keep control. Drawing the line between them would have won by 2.",
		},
		{4, 2, gameA, 6, NeedlessOffer, "This gave away a single box while a safe move was left. The safe move shown would have won by 2."},
		{
			3, 3, []int{2, 4, 22, 13, 15, 7, 1, 14, 5, 3, 20, 9, 23}, 12,
			MissedSacrifice, "Playing safe was a mistake here. Sacrificing a single box would have lost by only 5 instead of 7.",
		},
		{3, 2, gameB, 12, WrongChain, "This gave away 2 boxes. Giving away a single box would have won by 4 instead of 2."},
		{
			4, 2, gameC, 11, WrongChain, "This lost the fight for control. The player needed an odd number of long chains, and the opponent an even one: " +
				"best play now makes 2, where the better move makes 1. The better move would have tied.",
		},
		{
			3, 3, []int{7, 22, 19, 18, 16, 11, 15, 4, 17, 0, 14, 20}, 11, LostControl,
			"This lost the fight for control. The player needed an even number of long chains, and the opponent an odd one: " +
				"best play now makes 1, where the better move makes 2. The better move would have won by 3.",
		},
		{
			3, 2, gameB, 7, LongChains, "This changed how the long chains and loops fall. From the first of them on, the player now takes " +
				"3 of the boxes and the opponent 0, instead of 5 and 0. The better move would have won by 4 instead of 2.",
		},
		{4, 2, gameC, 16, MissedDoubleCross, "This left the opponent 5 boxes, when leaving 2 was enough. The double-cross would have won by 2."},
		{ // The chain has 3 boxes, and the count goes on past its junction.
			4, 4, []int{2, 21, 7, 35, 20, 8, 39, 14, 16, 22, 29, 32, 34, 15, 31, 27, 3, 25, 18, 17, 11}, 20,
			WrongChain, "This gave away 6 boxes. Giving away a single box would have won by 2.",
		},
	} {
		g := newGame(t, want.cols, want.rows, want.moves...)
		if got := explain(t, c, g, want.ply); got == nil || got.Kind != want.kind || got.Text != want.text {
			t.Errorf("ply %d of %v: got %+v, want %s: %s", want.ply, want.moves, got, want.kind, want.text)
		}
	}
}

// numbersOf returns every number that a sentence about a mistake may give, found by playing its lines.
func numbersOf(g *game.Game, m *proto.Mistake) (fault, remedy map[string]int) {
	seat := g.Turn()
	played, better := playtest.Follow(g, m.Lines.Played), playtest.Follow(g, m.Lines.Better)
	gives, enough := playtest.Gives(g, m.Lines.Played[0]), playtest.Gives(g, m.Lines.Better[0])
	boxes, betterBoxes := played.Early, better.Early
	if m.Kind == LongChains {
		boxes, betterBoxes = played.Late, better.Late
	}
	abs := func(n int) int { return max(n, -n) }
	return map[string]int{
			"count": gives, "boxes": gives, "enough": enough, "chains": played.LongChains, "betterChains": better.LongChains,
			"own": boxes[seat], "other": boxes[1-seat], "betterOwn": betterBoxes[seat], "betterOther": betterBoxes[1-seat],
		}, map[string]int{
			"count": enough, "could": abs(position.Lead(better.End, seat)), "did": abs(position.Lead(played.End, seat)),
		}
}

// wordsHold checks the sentences that spell a number out, or say who gets control.
func wordsHold(g *game.Game, m *proto.Mistake) bool {
	seat, gives, enough := g.Turn(), playtest.Gives(g, m.Lines.Played[0]), playtest.Gives(g, m.Better)
	played, better := playtest.Follow(g, m.Lines.Played), playtest.Follow(g, m.Lines.Better)
	lostControl := played.Controller == 1-seat && better.Controller == seat
	switch m.Phrase.Key {
	case "review.tookBoth":
		return enough >= 2
	case "review.tookFour":
		return enough == 4
	case "review.leftTwo", "review.softOffer":
		return gives == 2
	case "review.leftFour":
		return gives == 4
	case "review.missedBox":
		return gives <= 1
	case "review.neededOdd":
		return lostControl && better.LongChains%2 == 1 && played.LongChains%2 == 0
	case "review.neededEven":
		return lostControl && better.LongChains%2 == 0 && played.LongChains%2 == 1
	case "review.lostChain", "review.lostLoop":
		return lostControl
	case "review.costlyControl":
		return played.Controller == seat && better.Controller == 1-seat
	}
	return true
}

func TestEveryNumberInASentenceIsBorneOutByPlay(t *testing.T) {
	c, rng, seen := unhurried(), rand.New(rand.NewPCG(13, 13)), map[string]int{}
	for range 150 {
		g := coinstest.Random(t, rng, 8+rng.IntN(13))
		margins := c.Margins(t.Context(), g)
		for _, edge := range g.Free() {
			next := position.After(g, edge)
			ending, _ := c.Line(t.Context(), next, 4)
			m := explain(t, c, position.After(next, ending...), g.Ply())
			if m == nil {
				continue
			}
			seen[m.Kind]++
			did, could := position.After(g, m.Lines.Played...), position.After(g, m.Lines.Better...)
			if m.Lines.Played[0] != edge || m.Lines.Better[0] != m.Better || !did.Over() || !could.Over() ||
				position.Lead(did, g.Turn()) != margins[edge] || position.Lead(could, g.Turn()) != margins[m.Better] {
				t.Fatalf("%+v, %v: the lines %+v do not end as %v says", g.Setup(), next.Moves(), m.Lines, margins)
			}
			fault, remedy := numbersOf(g, m)
			for phrase, numbers := range map[*proto.Phrase]map[string]int{m.Phrase: fault, m.Remedy: remedy} {
				for name, said := range phrase.Args {
					if found, known := numbers[name]; !known || said != found {
						t.Errorf("%+v, %v: %q, but play makes %s %d", g.Setup(), next.Moves(), m.Text, name, found)
					}
				}
			}
			if !wordsHold(g, m) {
				t.Errorf("%+v, %v: %q is not so", g.Setup(), next.Moves(), m.Text)
			}
		}
	}
	for _, kind := range []string{
		NeedlessGift, MissedBox, MissedDoubleCross, NeedlessOffer, MissedSacrifice, WrongChain, LostControl, ShortChains, LongChains,
	} {
		if seen[kind] == 0 {
			t.Errorf("no position had a mistake of the kind %s", kind)
		}
	}
}
