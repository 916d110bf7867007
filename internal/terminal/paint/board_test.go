package paint

import (
	"image"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
)

// Whatever the scale and the scrolling, each cell that shows an edge is one that points at it.
func TestEveryEdgeCanBeRevealedAndPointedAt(t *testing.T) {
	for _, size := range []game.Size{{Cols: 1, Rows: 1}, {Cols: 4, Rows: 3}, {Cols: 50, Rows: 1}, {Cols: 2, Rows: 20}} {
		g, err := game.New(game.Setup{Size: size, Seats: 2})
		if err != nil {
			t.Fatal(err)
		}
		for _, screen := range []image.Point{{20, 8}, {47, 19}} {
			var b Board
			for edge := range size.Edges() {
				c := newCanvas(screen.X, screen.Y)
				b.Reveal(edge)
				b.Draw(c.Part(1, 1, c.W-1, c.H-1), Position{Game: g, Cursor: edge})
				cells := cursorCells(c)
				if len(cells) == 0 || !b.Shows(edge) {
					t.Fatalf("edge %d of %v is out of sight:\n%s", edge, size, c.cells.Render())
				}
				for _, cell := range cells {
					if got := b.EdgeAt(cell); got != edge {
						t.Fatalf("%v shows edge %d of %v, and points at %d", cell, edge, size, got)
					}
				}
			}
		}
	}
}

func TestTheCursorStaysInSightWhenTheWindowShrinks(t *testing.T) {
	size := game.Size{Cols: 12, Rows: 12}
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		t.Fatal(err)
	}
	var b Board
	for _, c := range []Canvas{newCanvas(80, 40), newCanvas(30, 10)} {
		if b.Draw(c, Position{Game: g, Cursor: size.Edges() - 1}); len(cursorCells(c)) == 0 {
			t.Errorf("the cursor is out of sight:\n%s", c.cells.Render())
		}
	}
}

func cursorCells(c Canvas) (cells []image.Point) {
	for y, line := range strings.Split(ansi.Strip(c.cells.Render()), "\n") {
		for x, r := range []rune(line) {
			if r == '╍' || r == '╏' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

func TestTextIsCutOffAndHoldsNoControlCharacter(t *testing.T) {
	c := newCanvas(12, 1)
	c.Part(1, 0, 8, 1).Text(0, 0, Plain, "a\x1b[2J\u009b\u202e\n你好")
	if got := strings.TrimRight(c.cells.Render(), " "); got != " a[2J你好" {
		t.Errorf("got %q", got)
	}
	c = newCanvas(12, 1)
	c.Part(0, 0, 3, 1).Text(0, 0, Plain, "你好")
	if got := strings.TrimRight(c.cells.Render(), " "); got != "你" {
		t.Errorf("got %q", got)
	}
}

func TestEmojiAreAsWideInEveryTerminal(t *testing.T) {
	for text, want := range map[string]string{
		"👩\u200d👧": "👩👧", "❤\ufe0f\u200d🔥": "❤🔥", "👍\U0001f3fd": "👍",
		"ශ්\u200dරී": "ශ්\u200dරී", // here the joiner is spelling
	} {
		if got := Fit(text, 20); got != want {
			t.Errorf("%+q became %+q, want %+q", text, got, want)
		}
	}
}

func newCanvas(w, h int) Canvas {
	return Canvas{W: w, H: h, clip: image.Rect(0, 0, w, h), cells: uv.NewBuffer(w, h)}
}

func TestAScreenShowsNothingOfAnEarlierOne(t *testing.T) {
	for range 10 {
		Screen(20, 3, func(c Canvas) { c.Clear(Selected); c.Text(0, 0, Plain, "secret") })
		if got := Screen(10, 4, func(Canvas) {}); strings.TrimSpace(got) != "" {
			t.Fatalf("a blank screen is %q", got)
		}
	}
}
