package screen

import (
	"errors"
	"image"
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/proto/client"
)

// leap is how far the cursor goes with shift held.
const leap = 5

const notYourTurn = "It is not your turn."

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

func (r *room) cursorEdge() int { return r.pointer.edge(r.Game.Size()) }

// point puts the cursor on an edge, and brings it into sight.
func (r *room) point(edge int) {
	r.pointer = pointerAt(r.Game.Size(), edge)
	r.board.Reveal(edge)
}

// canMove reports whether this terminal has moves to make in this game, now or later.
func (r *room) canMove() bool {
	return len(r.Standing()) > 0
}

var directions = map[string]image.Point{
	"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1},
	"h": {X: -1}, "l": {X: 1}, "k": {Y: -1}, "j": {Y: 1},
}

func (r *room) pressOnBoard(key tea.KeyPressMsg) {
	name := key.String()
	plain := strings.ToLower(strings.TrimPrefix(name, "shift+"))
	way, steering := directions[plain]
	if plain != name {
		way = image.Pt(way.X*leap, way.Y*2*leap)
	}
	switch {
	case !r.canMove():
		r.board.Scroll(way.X, way.Y)
	case steering:
		r.pointer = r.pointer.move(r.Game.Size(), way.X, way.Y)
		r.board.Reveal(r.cursorEdge())
	case name == "tab":
		r.point(nextFree(r.Game, r.cursorEdge(), 1))
	case name == "shift+tab":
		r.point(nextFree(r.Game, r.cursorEdge(), -1))
	case name == "enter":
		r.play(r.cursorEdge())
	case strings.ContainsFunc(key.Text, beginsPoint):
		r.askForPoints(key.Text)
	}
}

// beginsPoint includes signs and stops: were they dropped, "-1 5 0 5" would draw an edge.
func beginsPoint(r rune) bool {
	return unicode.In(r, unicode.Digit, unicode.Dash, unicode.Ps) || r == '+' || r == '.'
}

func (r *room) askForPoints(begun string) {
	typed := func(text string) (int, error) {
		points := board.ParsePoints(text)
		if len(points) != 2 {
			return 0, errors.New("type both points of the edge, each x then y, such as 0 1 1 1")
		}
		return board.FreeEdge(r.Game, points[0], points[1])
	}
	p := r.ask("edge (x y x y)", begun, func(text string) error {
		edge, err := typed(text)
		if err == nil {
			r.play(edge)
		}
		return err
	})
	p.change = func(text string) {
		if edge, err := typed(text); err == nil {
			r.point(edge)
		}
	}
}

// play draws an edge. Along a chain it goes on from moves that are not yet confirmed, so that a
// slow link costs no keystroke.
func (r *room) play(edge int) {
	ahead := r.Game.Clone()
	for _, sent := range r.pending {
		_, _ = ahead.Play(sent) // each was free when sent, and is dropped from the list once drawn
	}
	switch {
	case ahead.IsDrawn(edge):
		r.tell("That edge is already drawn.")
	case r.Room.Paused, r.IsIdle():
		_, why := r.status()
		r.tell(strings.TrimSpace(why) + ".")
	case !r.MyTurn() || !slices.Contains(r.Mine, ahead.Turn()):
		r.tell(notYourTurn)
	default:
		r.pending = append(r.pending, edge)
		command := client.Move(&r.Room, edge)
		command.Ply = new(ahead.Ply())
		r.send(command, nil)
	}
}

// boardZone lets the mouse point at, draw on and scroll the board.
func (r *room) boardZone(bounds image.Rectangle) zone {
	aim := func(at image.Point) bool {
		edge := r.board.EdgeAt(at)
		if edge == game.None || !r.canMove() {
			return false
		}
		r.pointer = pointerAt(r.Game.Size(), edge)
		return true
	}
	return zone{
		bounds: bounds,
		wheel:  r.board.Scroll,
		hover:  func(at image.Point) { aim(at) },
		click: func(at image.Point) {
			if aim(at) {
				r.play(r.cursorEdge())
			}
		},
	}
}
