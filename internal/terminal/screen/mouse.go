package screen

import (
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
)

const doubleClickTime = 500 * time.Millisecond

// zone is a part of the screen that answers the mouse. Any of its functions may be nil.
type zone struct {
	name         string // tells it from whatever else may come to be in its place
	bounds       image.Rectangle
	hover, click func(at image.Point)
	wheel        func(dx, dy int)
}

// click is where and when the left button was pressed, and on what.
type click struct {
	at   image.Point
	when time.Time
	page page
	zone string
}

// strays reports whether c is the second half of a double click whose target has changed under it.
// Acting on that could pass a confirmation unread.
func (c click) strays(first click) bool {
	return c.at == first.at && c.when.Sub(first.when) < doubleClickTime && (c.page != first.page || c.zone != first.zone)
}

func (a *app) onMouse(message tea.MouseMsg) {
	mouse := message.Mouse()
	at := image.Pt(mouse.X, mouse.Y)
	for _, z := range slices.Backward(a.zones) {
		if at.In(z.bounds) && a.answer(z, message, at) {
			return
		}
	}
}

// answer reports whether a zone had a use for a mouse message.
func (a *app) answer(z zone, message tea.MouseMsg, at image.Point) bool {
	switch m := message.(type) {
	case tea.MouseMotionMsg:
		if z.hover != nil {
			z.hover(at)
		}
		return z.hover != nil
	case tea.MouseClickMsg:
		if this := (click{at, time.Now(), a.top(), z.name}); z.click != nil && m.Button == tea.MouseLeft && !this.strays(a.lastClick) {
			a.notice, a.lastClick = "", this
			z.click(at)
		}
		return z.click != nil
	case tea.MouseWheelMsg:
		way := map[tea.MouseButton]image.Point{
			tea.MouseWheelUp: {Y: -1}, tea.MouseWheelDown: {Y: 1}, tea.MouseWheelLeft: {X: -1}, tea.MouseWheelRight: {X: 1},
		}[m.Button]
		if m.Mod.Contains(tea.ModShift) {
			way.X, way.Y = way.X+way.Y, 0
		}
		if z.wheel != nil {
			z.wheel(way.X, way.Y)
		}
		return z.wheel != nil
	}
	return false
}
