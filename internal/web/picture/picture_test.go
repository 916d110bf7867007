package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
)

func newGame(t *testing.T, size game.Size, drawn []int, moves ...int) *game.Game {
	t.Helper()
	g, err := game.New(game.Setup{Size: size, Seats: 2, Drawn: drawn}, moves...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAPictureShowsWhoDrewAndWhoOwns(t *testing.T) {
	for _, size := range []game.Size{{Cols: 2, Rows: 1}, {Cols: 1, Rows: 50}, {Cols: 50, Rows: 50}} {
		sides := size.Sides(0)
		drawn, err := png.Decode(bytes.NewReader(Board(newGame(t, size, sides[:1], sides[1:]...))))
		if err != nil {
			t.Fatal(err)
		}
		c := newCanvas(size)
		check := func(what string, x, y float64, want color.RGBA) {
			if got := drawn.At(int(c.left+x*c.cell), int(c.top+y*c.cell)); got != want {
				t.Errorf("%v: %s is %v, want %v", size, what, got, want)
			}
		}
		for i, want := range []color.RGBA{given, seats[0], seats[1], seats[0]} {
			from, to := size.Edge(sides[i]).Points()
			check(fmt.Sprint("side ", i), float64(from.X+to.X)/2, float64(from.Y+to.Y)/2, want)
		}
		check("the taken box", 0.5, 0.5, mix(paper, seats[0], 0.55))
		check("a free box", float64(size.Cols)-0.5, float64(size.Rows)-0.5, paper)
		check("the last dot", float64(size.Cols), float64(size.Rows), ink)
	}
}

func TestTheSeatsHaveTheAppsColours(t *testing.T) {
	sheet, err := os.ReadFile("../app/styles/base.css")
	if err != nil {
		t.Fatal(err)
	}
	for seat, c := range seats {
		if rule := fmt.Sprintf(".seat-%d {\n  --seat: var(--if-light, #%02x%02x%02x)", seat, c.R, c.G, c.B); !strings.Contains(string(sheet), rule) {
			t.Errorf("base.css has no %q", rule)
		}
	}
}

func TestTheCacheDrawsOnceAndIsBounded(t *testing.T) {
	var cache Cache
	size, refused := game.Size{Cols: 2, Rows: 2}, errors.New("refused")
	ask := func(move int, answer, want error) {
		t.Helper()
		if _, err := cache.Board(newGame(t, size, nil, move), func() error { return answer }); !errors.Is(err, want) {
			t.Fatalf("move %d: %v, want %v", move, err, want)
		}
	}
	ask(0, nil, nil)
	ask(0, refused, nil)
	ask(1, refused, refused)
	cache.bytes = mostCachedBytes
	ask(1, nil, nil)
	ask(0, refused, refused)
}
