// Package paint draws the full-screen mode on a grid of cells.
package paint

import (
	"image"
	"slices"
	"strings"
	"sync"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Style is how a cell looks.
type Style = uv.Style

// The styles. Each but Plain shows without colour too.
var (
	Plain    = Style{}
	Bold     = Style{Attrs: uv.AttrBold}
	Faint    = Style{Attrs: uv.AttrFaint}
	Accent   = Style{Fg: ansi.IndexedColor(33), Attrs: uv.AttrBold}
	Warning  = Style{Fg: ansi.IndexedColor(167), Attrs: uv.AttrBold}
	Selected = Style{Attrs: uv.AttrReverse | uv.AttrBold}
)

// seatColors are of middling lightness, to show on dark and light backgrounds alike.
var seatColors = [...]ansi.IndexedColor{33, 208, 35, 170, 178, 37, 203, 141}

// Ink is the style of a seat's edges and name.
func Ink(seat int) Style { return Style{Fg: seatColors[seat], Attrs: uv.AttrBold} }

// Fill is the style of a seat's boxes.
func Fill(seat int) Style {
	return Style{Fg: ansi.IndexedColor(16), Bg: seatColors[seat], Attrs: uv.AttrBold}
}

// Canvas is a rectangle of the screen. Coordinates start at its top left, and what falls outside is cut off.
type Canvas struct {
	W, H   int
	origin image.Point
	clip   image.Rectangle
	cells  *uv.Buffer
}

// spareCells holds the cells of screens that have been drawn. A gateway draws hundreds, of 112 bytes a cell.
var spareCells = sync.Pool{New: func() any { return new([]uv.Cell) }}

// Screen has a function draw on a blank screen, and returns that as styled text. The canvas must not be kept.
func Screen(w, h int, draw func(Canvas)) string {
	w, h = max(w, 0), max(h, 0)
	spare := spareCells.Get().(*[]uv.Cell) //nolint:forcetypeassert // it holds no other
	defer spareCells.Put(spare)
	*spare = slices.Grow((*spare)[:0], w*h)[:w*h]
	for i := range *spare {
		(*spare)[i] = uv.EmptyCell
	}
	cells := &uv.Buffer{Lines: make([]uv.Line, h)}
	for y := range h {
		cells.Lines[y] = (*spare)[y*w : (y+1)*w]
	}
	draw(Canvas{W: w, H: h, clip: image.Rect(0, 0, w, h), cells: cells})
	return cells.Render()
}

// Part returns a rectangle within c.
func (c Canvas) Part(x, y, w, h int) Canvas {
	c.W, c.H, c.origin = max(w, 0), max(h, 0), c.origin.Add(image.Pt(x, y))
	c.clip = c.clip.Intersect(image.Rect(0, 0, c.W, c.H).Add(c.origin))
	return c
}

// Bounds returns where c is on the screen.
func (c Canvas) Bounds() image.Rectangle { return c.clip }

// Text writes one line, and returns the column after it. Everything on the screen comes through
// here, and no control character does.
func (c Canvas) Text(x, y int, style Style, text string) int {
	for text = printable(text); text != ""; {
		cluster, width := ansi.FirstGraphemeCluster(text, ansi.WcWidth)
		text = text[len(cluster):]
		at := c.origin.Add(image.Pt(x, y))
		if width > 0 && image.Rect(0, 0, width, 1).Add(at).In(c.clip) {
			c.cells.SetCell(at.X, at.Y, &uv.Cell{Content: cluster, Width: width, Style: style})
		}
		x += width
	}
	return x
}

// Center writes one line in the middle of a row.
func (c Canvas) Center(y int, style Style, text string) {
	text = Fit(text, c.W)
	c.Text((c.W-Width(text))/2, y, style, text)
}

// Right writes one line so that it ends before column x, and returns where it starts.
func (c Canvas) Right(x, y int, style Style, text string) int {
	c.Text(x-Width(text), y, style, text)
	return x - Width(text)
}

// Clear fills c with spaces.
func (c Canvas) Clear(style Style) {
	c.cells.FillArea(&uv.Cell{Content: " ", Width: 1, Style: style}, c.clip)
}

// Frame clears c, draws a border with a title, and returns the inside.
func (c Canvas) Frame(title string) Canvas {
	c.Clear(Plain)
	rule := strings.Repeat("─", max(c.W-2, 0))
	for y := range c.H {
		c.Text(0, y, Faint, "│")
		c.Text(c.W-1, y, Faint, "│")
	}
	c.Text(0, 0, Faint, "╭"+rule+"╮")
	c.Text(0, c.H-1, Faint, "╰"+rule+"╯")
	c.Text(2, 0, Bold, " "+Fit(title, c.W-6)+" ")
	return c.Part(2, 1, c.W-4, c.H-2)
}

// Width returns how many columns a line takes up.
func Width(text string) int { return ansi.StringWidthWc(printable(text)) }

// Fit cuts a line to a width, and marks the cut.
func Fit(text string, width int) string {
	return ansi.TruncateWc(printable(text), max(width, 0), "…")
}

// Wrap breaks a line into lines of a width.
func Wrap(text string, width int) []string {
	return strings.Split(ansi.WrapWc(printable(text), max(width, 2), ""), "\n")
}

// printable drops control characters. It also takes composed emoji apart: terminals disagree on
// how wide those are, and one would shift the rest of its row.
func printable(text string) string {
	const joiner, emojiStyle, lightestSkin, darkestSkin = '\u200d', '\ufe0f', '\U0001f3fb', '\U0001f3ff'
	var last rune
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r), r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return -1
		case r == emojiStyle, r >= lightestSkin && r <= darkestSkin, r == joiner && unicode.IsSymbol(last):
			return -1
		}
		last = r
		return r
	}, text)
}
