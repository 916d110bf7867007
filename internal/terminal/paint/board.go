package paint

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/doublecross/doublecross/game"
)

// The room that the numbers along the top and the left take.
const (
	rulerWidth  = 3
	rulerHeight = 1
)

// A box is drawn twice as wide as it is high, in cells, which looks square.
const (
	minBoxHeight = 2
	maxBoxHeight = 6
)

// Position is what a [Board] shows.
type Position struct {
	Game    *game.Game
	Marks   []string // for each seat
	Cursor  int      // an edge, or game.None
	Pending []int    // edges that are played but not yet confirmed
}

// Board draws a game as large as fits, and scrolls if nothing does. The zero value is ready to use.
type Board struct {
	scroll image.Point // the point of the drawing that is at the top left of the window
	reveal *int        // an edge to scroll to

	// As last drawn.
	size   game.Size
	box    image.Point     // in cells
	shown  image.Point     // how much of the drawing, in cells
	window image.Rectangle // on the screen
}

// Reveal has the next drawing scroll to an edge, if it is out of sight.
func (b *Board) Reveal(edge int) { b.reveal = &edge }

// Scroll moves the window by a number of boxes.
func (b *Board) Scroll(dx, dy int) { b.scroll = b.scroll.Add(image.Pt(dx*b.box.X, dy*b.box.Y)) }

// Shows reports whether an edge was in sight when last drawn.
func (b *Board) Shows(edge int) bool {
	return edge < b.size.Edges() && b.span(edge).Sub(b.scroll).Add(b.window.Min).In(b.window)
}

// EdgeAt returns the edge nearest a cell of the screen, or game.None if the cell is off the board.
func (b *Board) EdgeAt(cell image.Point) int {
	if b.window.Empty() || !cell.In(b.window.Inset(-1)) {
		return game.None
	}
	at := cell.Sub(b.window.Min).Add(b.scroll)
	x := min(max(float64(at.X)/float64(b.box.X), 0), float64(b.size.Cols))
	y := min(max(float64(at.Y)/float64(b.box.Y), 0), float64(b.size.Rows))
	from := game.Point{X: min(int(x), b.size.Cols-1), Y: int(math.Round(y))}
	to := game.Point{X: from.X + 1, Y: from.Y}
	if math.Abs(x-math.Round(x)) < math.Abs(y-math.Round(y)) {
		from = game.Point{X: int(math.Round(x)), Y: min(int(y), b.size.Rows-1)}
		to = game.Point{X: from.X, Y: from.Y + 1}
	}
	edge, _ := b.size.EdgeID(game.Between(from, to)) // both are on the board
	return edge
}

// span returns the cells of the drawing that an edge covers, its dots included.
func (b *Board) span(edge int) image.Rectangle {
	from, to := b.size.Edge(edge).Points()
	return image.Rect(from.X*b.box.X, from.Y*b.box.Y, to.X*b.box.X+1, to.Y*b.box.Y+1)
}

// Draw draws a position in the middle of c.
func (b *Board) Draw(c Canvas, p Position) {
	b.size = p.Game.Size()
	room := image.Pt(c.W-rulerWidth-2, c.H-rulerHeight) // the last column's number and an arrow follow
	height := min(max(min((room.X-1)/(2*b.size.Cols), (room.Y-1)/b.size.Rows), minBoxHeight), maxBoxHeight)
	b.box = image.Pt(2*height, height)
	whole := image.Pt(b.size.Cols*b.box.X+1, b.size.Rows*b.box.Y+1)
	if whole.Y > room.Y {
		room.Y-- // for an arrow
	}
	shown := image.Pt(min(whole.X, room.X), min(whole.Y, room.Y))
	if shown != b.shown && b.reveal == nil && p.Cursor != game.None { // the window was resized
		b.Reveal(p.Cursor)
	}
	b.shown = shown
	b.scrollWithin(whole, shown)

	c = c.Part((room.X-shown.X)/2, (room.Y-shown.Y)/2, c.W, c.H)
	window := c.Part(rulerWidth, rulerHeight, shown.X, shown.Y)
	b.window = window.Bounds()
	drawing := window.Part(-b.scroll.X, -b.scroll.Y, whole.X, whole.Y)
	b.drawBoxes(drawing, p)
	b.drawEdges(drawing, p)
	b.drawRulers(c, shown, p.Cursor)
	b.drawArrows(c, whole, shown)
}

func (b *Board) scrollWithin(whole, shown image.Point) {
	if b.reveal != nil && *b.reveal < b.size.Edges() {
		span := b.span(*b.reveal)
		if !span.In(image.Rectangle{Min: b.scroll, Max: b.scroll.Add(shown)}) {
			low, high := span.Max.Add(b.box).Sub(shown), span.Min.Sub(b.box)
			b.scroll = image.Pt(min(max(b.scroll.X, low.X), high.X), min(max(b.scroll.Y, low.Y), high.Y))
		}
	}
	b.reveal = nil
	b.scroll = image.Pt(max(min(b.scroll.X, whole.X-shown.X), 0), max(min(b.scroll.Y, whole.Y-shown.Y), 0))
}

func (b *Board) drawBoxes(c Canvas, p Position) {
	margin := min(b.box.Y-minBoxHeight, 1) // beside a vertical edge, to match the gap above a horizontal one
	for id := range b.size.Boxes() {
		owner, box := p.Game.Owner(id), b.size.Box(id)
		inside := c.Part(box.X*b.box.X+1+margin, box.Y*b.box.Y+1, b.box.X-1-2*margin, b.box.Y-1)
		if owner != game.None && !inside.Bounds().Empty() {
			inside.Clear(Fill(owner))
			inside.Center((inside.H-1)/2, Fill(owner), p.Marks[owner])
		}
	}
}

func (b *Board) drawEdges(c Canvas, p Position) {
	lastTurn := lastTurn(p.Game)
	for edge := range b.size.Edges() {
		span := b.span(edge)
		line := c.Part(span.Min.X, span.Min.Y, span.Dx(), span.Dy())
		if line.Bounds().Empty() {
			continue
		}
		horizontal, vertical, style := p.strokes(edge, lastTurn)
		if line.H == 1 {
			line.Text(1, 0, style, strings.Repeat(horizontal, line.W-2))
		}
		for y := 1; y < line.H-1; y++ {
			line.Text(0, y, style, vertical)
		}
		line.Text(0, 0, Plain, "●")
		line.Text(line.W-1, line.H-1, Plain, "●")
	}
}

// strokes returns what an edge is drawn with. Each kind has its own characters, for want of colour.
func (p Position) strokes(edge int, lastTurn map[int]bool) (horizontal, vertical string, style Style) {
	horizontal, vertical, style = " ", " ", Faint
	switch seat := p.Game.DrawnBy(edge); {
	case lastTurn[edge]:
		horizontal, vertical, style = "═", "║", Ink(seat)
	case seat != game.None:
		horizontal, vertical, style = "━", "┃", Ink(seat)
	case p.Game.IsDrawn(edge):
		horizontal, vertical, style = "─", "│", Plain
	case slices.Contains(p.Pending, edge):
		horizontal, vertical = "━", "┃"
	case edge == p.Cursor && !p.Game.Over():
		horizontal, vertical, style = "╍", "╏", Ink(p.Game.Turn())
	}
	if edge == p.Cursor {
		style.Attrs |= uv.AttrReverse
	}
	return horizontal, vertical, style
}

// lastTurn returns the edges that whoever moved last drew in a row.
func lastTurn(g *game.Game) map[int]bool {
	moves, edges := g.Moves(), map[int]bool{}
	for _, edge := range slices.Backward(moves) {
		if g.DrawnBy(edge) != g.DrawnBy(moves[len(moves)-1]) {
			break
		}
		edges[edge] = true
	}
	return edges
}

func (b *Board) drawRulers(c Canvas, shown image.Point, cursor int) {
	from, to := game.Point{X: -1, Y: -1}, game.Point{X: -1, Y: -1}
	if cursor != game.None {
		from, to = b.size.Edge(cursor).Points()
	}
	styles := map[bool]Style{false: Faint, true: Bold}
	for x := range b.size.Cols + 1 {
		if at := x*b.box.X - b.scroll.X; at >= 0 && at < shown.X {
			c.Text(rulerWidth+at, 0, styles[x == from.X || x == to.X], strconv.Itoa(x))
		}
	}
	for y := range b.size.Rows + 1 {
		if at := y*b.box.Y - b.scroll.Y; at >= 0 && at < shown.Y {
			c.Right(rulerWidth-1, rulerHeight+at, styles[y == from.Y || y == to.Y], strconv.Itoa(y))
		}
	}
}

// drawArrows marks each side on which the board goes on.
func (b *Board) drawArrows(c Canvas, whole, shown image.Point) {
	arrow := func(more bool, x, y int, mark string) {
		if more {
			c.Text(x, y, Accent, mark)
		}
	}
	arrow(b.scroll.X > 0, 0, 0, "◂")
	arrow(b.scroll.Y > 0, 1, 0, "▴")
	arrow(b.scroll.X+shown.X < whole.X, rulerWidth+shown.X+1, 0, "▸")
	arrow(b.scroll.Y+shown.Y < whole.Y, 1, rulerHeight+shown.Y, "▾")
}
