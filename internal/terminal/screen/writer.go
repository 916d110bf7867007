package screen

import (
	"fmt"
	"strconv"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/paint"
)

// splitForPanel divides a page's body between a board and the text beside it.
func splitForPanel(body paint.Canvas) (main, panel paint.Canvas) {
	width := min(max(body.W*2/5, 24), 48)
	return body.Part(1, 0, body.W-width-3, body.H), body.Part(body.W-width-1, 0, width, body.H)
}

// writer fills a panel from the top.
type writer struct {
	paint.Canvas
	y int
}

func (w *writer) say(style paint.Style, format string, args ...any) {
	for _, line := range paint.Wrap(fmt.Sprintf(format, args...), w.W) {
		w.Text(0, w.y, style, line)
		w.y++
	}
}

// scores lists each seat's boxes, says who is to move, and leaves a gap.
func (w *writer) scores(g *game.Game, names []string) {
	for seat, score := range g.Scores() {
		end := w.Text(0, w.y, paint.Ink(seat), paint.Fit(names[seat], w.W-14))
		if seat == g.Turn() {
			w.Text(end, w.y, paint.Faint, " to move")
		}
		w.Right(w.W, w.y, paint.Bold, strconv.Itoa(score))
		w.y++
	}
	w.y++
}
