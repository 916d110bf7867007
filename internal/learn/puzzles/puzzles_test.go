package puzzles

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

var everyPuzzle = flag.Bool("every", false, "prove and play every puzzle, which takes minutes")

func TestTheCollection(t *testing.T) {
	themes, levels, tempting := map[string]int{}, map[string]int{}, 0
	for _, p := range All() {
		themes[p.Theme]++
		levels[p.Difficulty]++
		g := Game(p)
		if min(p.Cols, p.Rows) < 3 || max(p.Cols, p.Rows) > 5 || proto.Rank(p.Difficulty) == 0 || len(p.Best) == 0 || 4*len(p.Winning) > g.Remaining() {
			t.Errorf("%+v", p)
		}
		if slices.ContainsFunc(coach.Obvious(g), func(edge int) bool { return !slices.Contains(p.Winning, edge) }) {
			tempting++
		}
	}
	if count := len(All()); count < 2000 || len(themes) != len(Themes()) || len(levels) < 6 || 2*tempting < count {
		t.Errorf("%d puzzles, %d with an obvious move that fails, themes %v, levels %v", count, tempting, themes, levels)
	}
	for _, theme := range Themes() {
		if themes[theme] < 100 {
			t.Errorf("%s has %d puzzles", theme, themes[theme])
		}
	}
}

// picture has a cell for each dot, edge and box, and marks the drawn edges.
type picture []string

func pictureOf(p proto.Puzzle) (rows picture) {
	size, cells := game.Size{Cols: p.Cols, Rows: p.Rows}, make([][]byte, 2*p.Rows+1)
	for y := range cells {
		cells[y] = []byte(strings.Repeat(".", 2*p.Cols+1))
	}
	for _, edge := range p.Board.Drawn {
		from, to := size.Edge(edge).Points()
		cells[from.Y+to.Y][from.X+to.X] = '#'
	}
	for _, row := range cells {
		rows = append(rows, string(row))
	}
	return rows
}

func (p picture) transposed() (rows picture) {
	for x := range p[0] {
		var row []byte
		for y := range p {
			row = append(row, p[y][x])
		}
		rows = append(rows, string(row))
	}
	return rows
}

func TestNoPuzzleIsARotationOrReflectionOfAnother(t *testing.T) {
	images, ids := map[string]string{}, map[string]bool{}
	for _, p := range All() {
		image := pictureOf(p)
		if other, seen := images[fmt.Sprint(image)]; seen || ids[p.ID] {
			t.Errorf("%s repeats %s", p.ID, other)
		}
		ids[p.ID] = true
		for range 4 {
			image = image.transposed()
			images[fmt.Sprint(image)] = p.ID
			slices.Reverse(image)
			images[fmt.Sprint(image)] = p.ID
		}
	}
}

func checkMargins(t *testing.T, p proto.Puzzle, margins map[int]int) {
	t.Helper()
	g, most := Game(p), slices.Max(slices.Collect(maps.Values(margins)))
	from := func(least int) []int {
		return slices.DeleteFunc(g.Free(), func(edge int) bool { return margins[edge] < least })
	}
	if p.Value != most-position.Lead(g, g.Turn()) || !slices.Equal(p.Best, from(most)) || !slices.Equal(p.Winning, from(1)) {
		t.Errorf("%+v, but the margins are %v", p, margins)
	}
}

func TestSmallPuzzlesAgreeWithBruteForce(t *testing.T) {
	mostFree := 12
	if *everyPuzzle {
		mostFree = 20
	}
	for _, p := range All() {
		if g := Game(p); g.Remaining() <= mostFree {
			_, margins := coinstest.BruteForce(g)
			for edge := range margins {
				margins[edge] += position.Lead(g, g.Turn())
			}
			checkMargins(t, p, margins)
		}
	}
}

func TestPuzzlesAreProvedAndTheirHintsSolveThem(t *testing.T) {
	c := coach.New(solver.New(8<<20), coach.Limits{Budget: time.Hour})
	for i, p := range All() {
		if !*everyPuzzle && (i%20 != 0 || Game(p).Remaining() > 26) {
			continue
		}
		checkMargins(t, p, c.Margins(t.Context(), Game(p)))
		attempt, verdict := proto.Attempt{Exercise: p.Exercise}, proto.VerdictRight
		for verdict == proto.VerdictRight {
			hint, err := c.Judge(t.Context(), proto.Attempt{Exercise: p.Exercise, Moves: attempt.Moves, Hint: true})
			if err != nil {
				t.Fatalf("%s: %v", p.ID, err)
			}
			attempt.Moves = append(attempt.Moves, hint.Best[0])
			judgement, _ := c.Judge(t.Context(), attempt)
			verdict, attempt.Moves = judgement.Verdict, append(attempt.Moves, judgement.Reply...)
		}
		if winners := position.After(Game(p), attempt.Moves...).Winners(); verdict != proto.VerdictSolved || !slices.Equal(winners, []int{p.Board.Turn}) {
			t.Errorf("%s: %v is %q, and won by %v", p.ID, attempt.Moves, verdict, winners)
		}
	}
}

func TestEveryPuzzleHasItsDay(t *testing.T) {
	midnight, seen := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), map[string]bool{}
	for day := range All() {
		seen[Daily(midnight.AddDate(0, 0, day)).ID] = true
	}
	evening := midnight.Add(23 * time.Hour).In(time.FixedZone("east", 9*60*60))
	if len(seen) != len(All()) || Daily(evening).ID != Daily(midnight).ID {
		t.Errorf("%d of %d came", len(seen), len(All()))
	}
}

func TestTheNextPuzzleIsNewNearAndVaried(t *testing.T) {
	for _, rating := range []int{FirstRating, 1300, 1900} {
		var not []string
		themes := map[string]bool{}
		for range 40 {
			p, err := Next(rating, "", not)
			if err != nil || slices.Contains(not, p.ID) || max(p.Rating-rating, rating-p.Rating) > 300 {
				t.Fatalf("at %d: %+v, %v", rating, p, err)
			}
			not, themes[p.Theme] = append(not, p.ID), true
		}
		if len(themes) < 2 {
			t.Errorf("at %d, only %v", rating, themes)
		}
	}
	var every []string
	for _, p := range All() {
		every = append(every, p.ID)
	}
	if p, err := Next(0, " Loops", every); err != nil || p.Theme != coach.LessonLoops {
		t.Errorf("with none left: %+v, %v", p, err)
	}
}

func TestRate(t *testing.T) {
	for _, c := range []struct {
		rating, puzzle int
		solved         bool
		want           int
	}{{800, 800, true, 820}, {800, 800, false, 780}, {800, 1200, true, 836}, {800, 1200, false, 796}, {405, 400, false, 400}} {
		if got := Rate(c.rating, proto.Puzzle{Rating: c.puzzle}, c.solved); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
