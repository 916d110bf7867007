package screen

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

// comparison is the page that plays out a mistake and the better move, side by side.
type comparison struct {
	*app
	played study.Game
	ply    int
	lines  [2][]int

	shown  int // moves of each line
	byHand bool
	boards [2]paint.Board
}

func (a *app) openComparison(g study.Game, ply int, lines *proto.Lines) {
	c := &comparison{app: a, played: g, ply: ply, lines: [2][]int{lines.Played, lines.Better}}
	a.open(c, false)
	c.show(1)
	c.playOn()
}

func (c *comparison) length() int { return max(len(c.lines[0]), len(c.lines[1])) }

func (c *comparison) show(moves int) {
	c.shown = min(max(moves, 0), c.length())
	for i, line := range c.lines {
		c.boards[i].Reveal(line[max(min(c.shown, len(line))-1, 0)])
	}
}

func (c *comparison) playOn() {
	c.after(autoplayStep, func() {
		if !c.byHand && c.shown < c.length() {
			c.show(c.shown + 1)
			c.playOn()
		}
	})
}

func (c *comparison) press(key tea.KeyPressMsg) {
	switch c.byHand = true; key.String() {
	case "esc", "q", "s":
		c.close(c)
	case "home", "g":
		c.show(0)
	case "end", "G":
		c.show(c.length())
	default:
		c.show(c.shown + directions[key.String()].X)
	}
}

func (c *comparison) draw(screen paint.Canvas) {
	screen.Text(1, 0, paint.Bold, paint.Fit(fmt.Sprintf("Best play after move %d: %d of %d moves", c.ply+1, c.shown, c.length()), screen.W-2))
	from := position.At(c.played.Game, c.ply)
	for i, heading := range []string{"Played", "Better"} {
		line, half := c.lines[i], screen.Part(i*screen.W/2+1, 2, screen.W/2-2, screen.H-3)
		now := position.After(from, line[:min(c.shown, len(line))]...)
		half.Center(0, paint.Accent, fmt.Sprint(heading, ": ", from.Size().Edge(line[0])))
		c.boards[i].Draw(half.Part(0, 1, half.W, half.H-4), paint.Position{Game: now, Marks: describe.Marks(c.played.Room.Seats), Cursor: game.None})
		(&writer{Canvas: half.Part(2, half.H-3, half.W-4, 2)}).scores(now, c.played.Names())
	}
	c.drawShortcuts(screen, shortcuts{{key: "←→", label: "move"}, {"G", "the end", func() { c.show(c.length()) }}, {"q", "back", func() { c.close(c) }}})
}
