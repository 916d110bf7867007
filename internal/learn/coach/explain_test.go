package coach

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/ladder"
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
		{4, 2, gameA, 12, TookAll, "Taking both boxes gave up control. It was better to leave them. That way you could tie."},
		{4, 2, gameA[:13], 12, TookAll, "Taking this box gave up control. A double-cross was better. That way you could tie."},
		{
			4, 3, []int{21, 23, 25, 0, 4, 18, 2, 3, 28, 27, 30, 10, 1, 26, 11, 20, 13, 9, 24, 29, 15, 14, 7, 19, 6}, 22,
			TookAll, "Taking the last four boxes gave up control. It was better to leave them. That way you get one more box.",
		},
		{
			3, 3, []int{4, 16, 2, 0, 14, 20, 23, 8, 21, 19, 7, 3, 17, 18, 5, 15, 9}, 16,
			NeedlessGift, "Giving away these two boxes cost too much. It was better to take them. That way you get 2 more boxes.",
		},
		{
			3, 2, []int{12, 7, 9, 6, 0, 14, 2, 3, 13, 10, 1, 16, 8, 11, 15}, 14,
			NeedlessGift, "Giving away these four boxes cost too much. It was better to take them. That way you could win.",
		},
		{
			4, 3, []int{24, 30, 6, 18, 27, 21, 25, 4, 3, 26, 17, 20, 0, 7, 9, 11, 16, 19, 2, 14, 22, 8, 12, 5, 23}, 24,
			WrongOrder, "This box was taken too soon. Another line was better. That way you get one more box.",
		},
		{4, 2, gameA, 7, MissedBox, "There was a box to take here. It was better to take it. That way you could tie."},
		{
			4, 2, gameA, 11, SoftOffer,
			"This move opened two boxes at one end. Your opponent could hand them back. The line between them was better. That way you could win.",
		},
		{4, 2, gameA, 6, NeedlessOffer, "This move gave away a box. There was still a safe line. It was better to play safe. That way you could win."},
		{
			3, 3, []int{2, 4, 22, 13, 15, 7, 1, 14, 5, 3, 20, 9, 23}, 12,
			MissedSacrifice, "Playing safe was a mistake here. It was better to give away a box. That way you get one more box.",
		},
		{3, 2, gameB, 12, WrongChain, "This gave away 2 boxes. It was better to give away just one. That way you get one more box."},
		{
			4, 2, gameC, 11, WrongChain, "You needed an odd number of long chains. This move led to an even number. Another line was better. That way you could tie.",
		},
		{
			3, 3, []int{7, 22, 19, 18, 16, 11, 15, 4, 17, 0, 14, 20}, 11, LostControl,
			"You needed an even number of long chains. This move led to an odd number. Another line was better. That way you could win.",
		},
		{
			3, 2, gameB, 7, LongChains, "This move cost you boxes in the long chains and loops. Another line was better. That way you get one more box.",
		},
		{4, 2, gameC, 16, MissedDoubleCross, "This move left too many boxes. A double-cross was better. That way you could win."},
		{ // The chain has 3 boxes, and the count goes on past its junction.
			4, 4, []int{2, 21, 7, 35, 20, 8, 39, 14, 16, 22, 29, 32, 34, 15, 31, 27, 3, 25, 18, 17, 11}, 20,
			WrongChain, "This gave away 6 boxes. It was better to give away just one. That way you could win.",
		},
	} {
		g := newGame(t, want.cols, want.rows, want.moves...)
		if got := explain(t, c, g, want.ply); got == nil || got.Kind != want.kind || got.Text != want.text {
			t.Errorf("ply %d of %v: got %+v, want %s: %s", want.ply, want.moves, got, want.kind, want.text)
		}
	}
}

// holds reports whether what a sentence says of a mistake is borne out by playing its lines. The game
// is the position before the move, and what was really played after it.
func holds(g, actual *game.Game, m *proto.Mistake, p *proto.Phrase) bool {
	seat, edge := g.Turn(), m.Lines.Played[0]
	gives, enough := playtest.Gives(g, edge), playtest.Gives(g, m.Better)
	played, better := playtest.Follow(g, m.Lines.Played), playtest.Follow(g, m.Lines.Better)
	did, could := position.Lead(played.End, seat), position.Lead(better.End, seat)
	takes := func(edge int) bool { return position.Lead(position.After(g, edge), seat) > position.Lead(g, seat) }
	net := func(boxes [2]int) int { return boxes[seat] - boxes[1-seat] }
	lostControl, count := played.Controller == 1-seat && better.Controller == seat, p.Args["count"]
	inTurn := 0 // the boxes that were really taken before the turn ended
	for turn := g.Clone(); turn.Turn() == seat && turn.Ply() < actual.Ply(); {
		move, _ := turn.Play(actual.Moves()[turn.Ply()])
		inTurn += len(move.Boxes)
	}
	declines := !takes(m.Better) && enough >= 2
	return map[string]bool{
		"review.tookOne":         takes(edge) && lostControl,
		"review.tookBoth":        takes(edge) && lostControl && inTurn >= 2,
		"review.tookFour":        takes(edge) && lostControl && inTurn >= 4,
		"review.tookAndMoved":    takes(edge) && position.After(g, edge).Turn() == seat,
		"review.wrongOrder":      takes(edge) && takes(m.Better),
		"review.leftTwo":         gives == 2,
		"review.leftFour":        gives == 4,
		"review.missedBox":       !takes(edge) && takes(m.Better),
		"review.leftTooMany":     gives > enough,
		"review.leftTheChoice":   gives >= 2 && coins.Read(position.After(g, edge)).Capture().Handout > 0,
		"review.playedSafe":      g.IsSafe(edge),
		"review.needlessOffer":   count == gives && g.IsSafe(m.Better),
		"review.softOffer":       gives >= 2 && coins.Read(position.After(g, edge)).Capture().Handout == 2,
		"review.chainBeforeLoop": gives >= 3 && enough >= 4,
		"review.gaveMore":        count == gives && gives > enough,
		"review.wrongPlace":      count == gives,
		"review.neededOdd":       lostControl && better.LongChains%2 == 1 && played.LongChains%2 == 0,
		"review.neededEven":      lostControl && better.LongChains%2 == 0 && played.LongChains%2 == 1,
		"review.lostChain":       lostControl,
		"review.lostLoop":        lostControl,
		"review.costlyControl":   played.Controller == seat && better.Controller == 1-seat,
		"review.shortChains":     net(played.Early) < net(better.Early),
		"review.longChains":      net(played.Late) < net(better.Late),
		"review.other":           did < could,

		"review.markedMove":  did < could,
		"review.leaveThem":   declines,
		"review.doubleCross": declines,
		"review.takeThem":    takes(m.Better),
		"review.takeIt":      takes(m.Better),
		"review.safeMove":    g.IsSafe(m.Better),
		"review.lineBetween": enough >= 2 && coins.Read(position.After(g, m.Better)).Capture().Handout == 0,
		"review.sacrifice":   count == enough,
		"review.giveLess":    count == enough,

		"review.wouldWin":  could > 0 && did <= 0,
		"review.wouldTie":  could == 0,
		"review.wouldGain": count == better.End.Scores()[seat]-played.End.Scores()[seat],
	}[p.Key]
}

func checkPlain(t *testing.T, text string) {
	t.Helper()
	const mostWords = 12
	number := regexp.MustCompile(`\d+`)
	for sentence := range strings.SplitSeq(text, ". ") {
		if words := strings.Fields(sentence); len(words) > mostWords || len(number.FindAllString(sentence, -1)) > 1 || strings.Contains(sentence, "player") {
			t.Errorf("%q is hard to follow", sentence)
		}
	}
}

func TestEverySentenceIsPlainAndBorneOutByPlay(t *testing.T) {
	c, rng, seen := unhurried(), rand.New(rand.NewPCG(13, 13)), map[string]int{}
	for i := range 200 {
		g := coinstest.Random(t, rng, 8+rng.IntN(13))
		if i%2 == 1 { // those are seldom at the end of a chain
			g = newGame(t, 4, 3)
			for free := 4 + rng.IntN(10); g.Remaining() > free; {
				coinstest.Play(t, g, ladder.Choose(ladder.Classic, g, rng))
			}
		}
		margins := c.Margins(t.Context(), g)
		for _, edge := range g.Free() {
			next := position.After(g, edge)
			ending, _ := c.Line(t.Context(), next, 4)
			actual := position.After(next, ending...)
			m := explain(t, c, actual, g.Ply())
			if m == nil {
				continue
			}
			seen[m.Kind]++
			did, could := position.After(g, m.Lines.Played...), position.After(g, m.Lines.Better...)
			if m.Lines.Played[0] != edge || m.Lines.Better[0] != m.Better || !did.Over() || !could.Over() ||
				position.Lead(did, g.Turn()) != margins[edge] || position.Lead(could, g.Turn()) != margins[m.Better] {
				t.Fatalf("%+v, %v: the lines %+v do not end as %v says", g.Setup(), next.Moves(), m.Lines, margins)
			}
			for _, p := range []*proto.Phrase{m.Phrase, m.Remedy, m.Outcome} {
				if !holds(g, actual, m, p) {
					t.Errorf("%+v, %v: %s is not so, in %q", g.Setup(), next.Moves(), p.Key, m.Text)
				}
			}
			checkPlain(t, m.Text)
		}
	}
	for _, kind := range []string{
		TookAll, SoftOffer, NeedlessGift, MissedBox, MissedDoubleCross, NeedlessOffer, MissedSacrifice, WrongChain, LostControl, ShortChains, LongChains,
	} {
		if seen[kind] == 0 {
			t.Errorf("no position had a mistake of the kind %s", kind)
		}
	}
}

func TestAMistakesLevelIsTheWeakestThatKnowsBetter(t *testing.T) {
	c, rng, levels := unhurried(), rand.New(rand.NewPCG(29, 29)), map[int]int{}
	for i := range 60 {
		level, g := ladder.Classic+i%4, newGame(t, 4, 3)
		for !g.Over() {
			before := g.Clone()
			coinstest.Play(t, g, ladder.Choose(level, g, rng))
			if before.Remaining() > 18 {
				continue
			}
			margins := c.Margins(t.Context(), before)
			slip := Slip{Game: g, Ply: before.Ply(), Could: slices.Max(slices.Collect(maps.Values(margins))), Did: margins[g.Moves()[before.Ply()]]}
			if slip.Did == slip.Could {
				continue
			}
			got := c.Level(t.Context(), slip)
			if levels[got]++; got == 0 {
				t.Fatalf("%v: no level avoids a mistake that is within the sight of level 8", g.Moves())
			}
			for _, edge := range ladder.Choices(got, before) {
				if margins[edge] <= slip.Did {
					t.Fatalf("%v: level %d might play %d, which is no better", g.Moves(), got, edge)
				}
			}
		}
	}
	for level := 4; level <= 8; level++ {
		if levels[level] == 0 {
			t.Errorf("no mistake was of level %d: %v", level, levels)
		}
	}
}
