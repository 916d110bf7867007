package screen

import (
	"errors"
	"image"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/paint"
)

// leap is how far the cursor goes with shift held.
const leap = 5

// pointer is the cursor. Its rows are the board's as drawn: horizontal edges, then vertical ones, and so on.
// Like a text cursor it keeps its column through a shorter row.
type pointer struct{ column, row int }

func (p pointer) edge(size game.Size) int {
	from := game.Point{X: min(p.column, size.Cols-1+p.row%2), Y: p.row / 2}
	edge, _ := size.EdgeID(game.Between(from, game.Point{X: from.X + 1 - p.row%2, Y: from.Y + p.row%2})) // move keeps it on the board
	return edge
}

func (p pointer) move(size game.Size, dx, dy int) pointer {
	p.row = min(max(p.row+dy, 0), 2*size.Rows)
	if last := size.Cols - 1 + p.row%2; dx != 0 {
		p.column = min(max(min(p.column, last)+dx, 0), last)
	}
	return p
}

func pointerAt(size game.Size, edge int) pointer {
	from, to := size.Edge(edge).Points()
	return pointer{from.X, from.Y + to.Y}
}

// middleEdge is where the cursor starts.
func middleEdge(g *game.Game) int {
	size := g.Size()
	edge := pointer{(size.Cols - 1) / 2, size.Rows / 2 * 2}.edge(size)
	if g.IsDrawn(edge) {
		return nextFree(g, edge, 1)
	}
	return edge
}

// nextFree returns the next free edge in reading order, going round, or the same edge if there is none.
func nextFree(g *game.Game, edge, by int) int {
	size := g.Size()
	stride := size.Cols + 1
	places, from := stride*(2*size.Rows+1), pointerAt(size, edge)
	for i := 1; i <= places; i++ {
		place := (from.row*stride + from.column + by*i + places) % places
		p := pointer{place % stride, place / stride}
		if next := p.edge(size); pointerAt(size, next) == p && !g.IsDrawn(next) {
			return next
		}
	}
	return edge
}

// playable is a page with a board to draw on.
type playable interface {
	position() *game.Game
	canMove() bool
	play(edge int)
}

// boardInput lets a person choose edges by keys, typed points and the mouse.
type boardInput struct {
	page    playable
	board   paint.Board
	pointer pointer
}

func (in *boardInput) cursorEdge() int { return in.pointer.edge(in.page.position().Size()) }

// point puts the cursor on an edge, and brings it into sight.
func (in *boardInput) point(edge int) {
	in.pointer = pointerAt(in.page.position().Size(), edge)
	in.board.Reveal(edge)
}

var directions = map[string]image.Point{
	"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1},
	"h": {X: -1}, "l": {X: 1}, "k": {Y: -1}, "j": {Y: 1},
}

func (in *boardInput) pressOnBoard(a *app, key tea.KeyPressMsg) {
	name := key.String()
	plain := strings.ToLower(strings.TrimPrefix(name, "shift+"))
	way, steering := directions[plain]
	if plain != name {
		way = image.Pt(way.X*leap, way.Y*2*leap)
	}
	switch {
	case !in.page.canMove():
		in.board.Scroll(way.X, way.Y)
	case steering:
		in.pointer = in.pointer.move(in.page.position().Size(), way.X, way.Y)
		in.board.Reveal(in.cursorEdge())
	case name == "tab":
		in.point(nextFree(in.page.position(), in.cursorEdge(), 1))
	case name == "shift+tab":
		in.point(nextFree(in.page.position(), in.cursorEdge(), -1))
	case name == "enter":
		in.page.play(in.cursorEdge())
	case strings.ContainsFunc(key.Text, beginsPoint):
		in.askForPoints(a, key.Text)
	}
}

// beginsPoint includes signs and stops: were they dropped, "-1 5 0 5" would draw an edge.
func beginsPoint(r rune) bool {
	return unicode.In(r, unicode.Digit, unicode.Dash, unicode.Ps) || r == '+' || r == '.'
}

func (in *boardInput) askForPoints(a *app, begun string) {
	typed := func(text string) (int, error) {
		points := board.ParsePoints(text)
		if len(points) != 2 {
			return 0, errors.New("type both points of the edge, each x then y, such as 0 1 1 1")
		}
		return board.FreeEdge(in.page.position(), points[0], points[1])
	}
	p := a.ask("edge (x y x y)", begun, func(text string) error {
		edge, err := typed(text)
		if err == nil {
			in.page.play(edge)
		}
		return err
	})
	p.change = func(text string) {
		if edge, err := typed(text); err == nil {
			in.point(edge)
		}
	}
}

// boardZone lets the mouse point at, draw on and scroll the board.
func (in *boardInput) boardZone(bounds image.Rectangle) zone {
	aim := func(at image.Point) bool {
		edge := in.board.EdgeAt(at)
		if edge == game.None || !in.page.canMove() {
			return false
		}
		in.pointer = pointerAt(in.page.position().Size(), edge)
		return true
	}
	return zone{
		bounds: bounds,
		wheel:  in.board.Scroll,
		hover:  func(at image.Point) { aim(at) },
		click: func(at image.Point) {
			if aim(at) {
				in.page.play(in.cursorEdge())
			}
		},
	}
}
