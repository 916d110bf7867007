package game_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
)

func between(x1, y1, x2, y2 int) game.Edge {
	return game.Between(game.Point{X: x1, Y: y1}, game.Point{X: x2, Y: y2})
}

func TestIDsFollowTheProtocol(t *testing.T) {
	for _, s := range []game.Size{{Cols: 1, Rows: 1}, {Cols: 3, Rows: 2}, {Cols: 1, Rows: 50}, {Cols: 50, Rows: 50}} {
		expect := func(e game.Edge, want int) {
			if id, err := s.EdgeID(e); err != nil || id != want || s.Edge(want) != e {
				t.Fatalf("%v: %v has id %d (%v), want %d", s, e, id, err, want)
			}
		}
		for y := range s.Rows + 1 {
			for x := range s.Cols + 1 {
				if x < s.Cols {
					expect(between(x+1, y, x, y), y*s.Cols+x)
				}
				if y < s.Rows {
					expect(between(x, y+1, x, y), s.Cols*(s.Rows+1)+y*(s.Cols+1)+x)
				}
			}
		}
		for box := range s.Boxes() {
			for _, side := range s.Sides(box) {
				if beside := s.Beside(side); !slices.Contains(beside[:], box) || s.BoxID(s.Box(box)) != box {
					t.Fatalf("%v: box %d has side %d, which is beside %v", s, box, side, beside)
				}
			}
		}
	}
}

func TestIllegalEdgesSayWhy(t *testing.T) {
	for edge, want := range map[game.Edge]string{
		between(2, 0, 3, 0):                     "off the board",
		between(0, -1, 0, 0):                    "off the board",
		between(math.MaxInt, 0, math.MinInt, 0): "off the board",
		between(0, 0, 1, 1):                     "diagonal",
		between(1, 0, 0, 1):                     "diagonal",
		between(0, 1, 2, 1):                     "too long",
		between(1, 1, 1, 1):                     "to itself",
	} {
		_, err := game.Size{Cols: 2, Rows: 2}.EdgeID(edge)
		if !errors.Is(err, game.ErrIllegalEdge) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", edge, err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for want, texts := range map[game.Size][]string{{Cols: 5, Rows: 3}: {"5x3", "5X3", " 5 × 3\r\n"}, {Cols: 7, Rows: 7}: {"7"}} {
		for _, text := range texts {
			if got, err := game.ParseSize(text); err != nil || got != want {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
	for _, text := range []string{"", "x", "5x", "five", "0x3", "51", "2x2x2"} {
		if got, err := game.ParseSize(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestFixedOpenings(t *testing.T) {
	for opening, want := range map[game.Opening][]int{game.Empty: {}, game.Swedish: {0, 1, 4, 5, 6, 8, 9, 11}, game.Icelandic: {4, 5, 6, 9}} {
		if got, err := opening.Edges(game.Size{Cols: 2, Rows: 2}, nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", opening, got, err, want)
		}
	}
	if _, err := game.Swedish.Edges(game.Size{Cols: 1, Rows: 1}, nil); err == nil || !strings.Contains(err.Error(), "would complete a box") {
		t.Errorf("swedish on 1x1: %v", err)
	}
}

func TestTheQuickOpeningLeavesAboutEightSafeEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for side := 2; side <= game.MaxSide; side++ {
		size := game.Size{Cols: side, Rows: side}
		drawn, err := game.Quick.Edges(size, random.Perm)
		if err != nil {
			t.Fatal(err)
		}
		g, _ := game.New(game.Setup{Size: size, Seats: 2, Drawn: drawn})
		// One more edge could spoil up to six others.
		if safe := len(slices.DeleteFunc(g.Free(), func(e int) bool { return !g.IsSafe(e) })); safe < 8 || safe > 14 {
			t.Errorf("%v: %d safe edges are left", size, safe)
		}
		for box := range size.Boxes() {
			if g.SidesDrawn(box) > 2 {
				t.Fatalf("%v: box %d is given away", size, box)
			}
		}
	}
}
