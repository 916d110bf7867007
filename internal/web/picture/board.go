// Package picture draws a game's board as a PNG, for the preview of a link in a chat app.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"github.com/doublecross/doublecross/game"
)

// The size of every picture, in the proportions that Open Graph asks for. The board is centred, since
// some apps crop a picture to a square.
const (
	Width  = 960
	Height = 504

	margin   = 20
	mostCell = 150
)

// The colours of the app's light theme.
var (
	desk  = rgb(0xf4f0e8)
	paper = rgb(0xfffdf9)
	line  = rgb(0xe0d9cb)
	ink   = rgb(0x21242c)
	given = rgb(0x8f897c)
	seats = []color.RGBA{
		rgb(0x1b63c4), rgb(0xc9480c), rgb(0x087a62), rgb(0xe3b505), rgb(0x5a2a82), rgb(0x5bbfea), rgb(0xec8fb5), rgb(0x3d3a36),
	}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// mix returns a with a share of b in it.
func mix(a, b color.RGBA, share float64) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.RGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 0xff}
}

// A canvas is drawn on in the board's units, in which dots are one apart.
type canvas struct {
	*image.RGBA
	left, top, cell float64 // in pixels
}

func newCanvas(size game.Size) canvas {
	cols, rows := float64(size.Cols), float64(size.Rows)
	cell := math.Floor(min((Width-2*margin)/(cols+0.8), (Height-2*margin)/(rows+0.8), mostCell))
	c := canvas{image.NewRGBA(image.Rect(0, 0, Width, Height)), math.Round((Width - cols*cell) / 2), math.Round((Height - rows*cell) / 2), cell}
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(desk), image.Point{}, draw.Src)
	return c
}

// fill paints all that is within a radius of a rectangle, which may be as thin as a line or a point.
func (c canvas) fill(x1, y1, x2, y2, radius float64, paint color.RGBA) {
	x1, y1, x2, y2, radius = c.left+x1*c.cell, c.top+y1*c.cell, c.left+x2*c.cell, c.top+y2*c.cell, radius*c.cell
	for y := int(y1 - radius - 1); y <= int(y2+radius); y++ {
		for x := int(x1 - radius - 1); x <= int(x2+radius); x++ {
			dx, dy := max(x1-float64(x)-0.5, float64(x)+0.5-x2, 0), max(y1-float64(y)-0.5, float64(y)+0.5-y2, 0)
			switch cover := radius + 0.5 - math.Sqrt(dx*dx+dy*dy); {
			case cover >= 1:
				c.SetRGBA(x, y, paint)
			case cover > 0:
				c.SetRGBA(x, y, mix(c.RGBAAt(x, y), paint, cover))
			}
		}
	}
}

// Board returns the picture of a game as it stands.
func Board(g *game.Game) []byte {
	size := g.Size()
	c := newCanvas(size)
	c.fill(-0.25, -0.25, float64(size.Cols)+0.25, float64(size.Rows)+0.25, 0.15, paper)
	for id := range size.Boxes() {
		if seat := g.Owner(id); seat != game.None {
			x, y := float64(size.Box(id).X), float64(size.Box(id).Y)
			c.fill(x+0.22, y+0.22, x+0.78, y+0.78, 0.08, mix(paper, seats[seat%len(seats)], 0.55))
		}
	}
	stroke := max(0.045, 1/c.cell) // two pixels wide, at the least
	for id := range size.Edges() {
		paint, radius := line, stroke/6
		if seat := g.DrawnBy(id); seat != game.None {
			paint, radius = seats[seat%len(seats)], stroke
		} else if g.IsDrawn(id) {
			paint, radius = given, stroke
		}
		from, to := size.Edge(id).Points()
		c.fill(float64(from.X), float64(from.Y), float64(to.X), float64(to.Y), radius, paint)
	}
	for y := range size.Rows + 1 {
		for x := range size.Cols + 1 {
			c.fill(float64(x), float64(y), float64(x), float64(y), 1.6*stroke, ink)
		}
	}
	var out bytes.Buffer
	_ = png.Encode(&out, c.RGBA) // only a writer or an empty image can fail it
	return out.Bytes()
}
