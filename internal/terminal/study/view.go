package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/paint"
)

func (b *browser) View() tea.View {
	c, position := paint.NewCanvas(b.width, b.height), review.At(b.played(), b.ply)
	c.Text(1, 0, paint.Bold, paint.Fit(b.title()+": "+b.result(), c.W-2))

	body, panelWidth := c.Part(0, 2, c.W, c.H-6), min(max(c.W*2/5, 24), 48)
	b.board.Draw(body.Part(1, 0, body.W-panelWidth-3, body.H), paint.Position{Game: position, Initials: board.Initials(b.names()), Cursor: game.None})
	b.labelEdges(c, position)
	b.drawPanel(body.Part(body.W-panelWidth-1, 0, panelWidth, body.H), position)
	b.drawTimeline(c.Part(1, c.H-3, c.W-2, 2))

	keys := [][2]string{{"←→", "move"}, {"↑↓", "turn"}, {"space", "play"}, {"g G", "ends"}, {"n p", "mistakes"}, {"m", "margins"}, {"q", "quit"}}
	if !b.reviewed() {
		keys = slices.Delete(keys, 4, 6)
	}
	if size := position.Size(); !b.board.Shows(0) || !b.board.Shows(size.Edges()-1) {
		keys[3] = [2]string{"HJKL", "scroll"}
	}
	for len(keys) > 1 && keysWidth(keys) > c.W { // the way out stays in sight
		keys = slices.Delete(keys, len(keys)-2, len(keys)-1)
	}
	x := 1
	for _, key := range keys {
		x = c.Text(c.Text(x, c.H-1, paint.Accent, key[0])+1, c.H-1, paint.Faint, key[1]) + 2
	}
	view := tea.NewView(c.Render())
	view.AltScreen = true
	return view
}

func keysWidth(keys [][2]string) (width int) {
	for _, key := range keys {
		width += paint.Width(key[0]+key[1]) + 3
	}
	return width
}

// winnerInk is the style of whoever a margin of seat 0's favours.
func winnerInk(margin int) paint.Style {
	switch {
	case margin > 0:
		return paint.Ink(0)
	case margin < 0:
		return paint.Ink(1)
	}
	return paint.Plain
}

func (b *browser) labelEdges(screen paint.Canvas, position *game.Game) {
	proof := b.report.Proofs[b.ply]
	if proof == nil {
		return
	}
	if b.numbers {
		best := review.BestEdges(proof)
		for edge, margin := range proof.Edges {
			style := paint.Faint
			if slices.Contains(best, edge) {
				style = paint.Ink(position.Turn())
			}
			b.board.Label(screen, edge, style, strings.Replace(fmt.Sprintf("%+d", margin), "+0", "0", 1))
		}
	}
	if proof.Mistake != nil {
		b.board.Label(screen, b.played().Moves()[b.ply], paint.Selected, " x ")
		b.board.Label(screen, proof.Mistake.Better, paint.Selected, " o ")
	}
}

func (b *browser) drawPanel(c paint.Canvas, position *game.Game) {
	y, names := 0, b.names()
	say := func(style paint.Style, format string, args ...any) {
		for _, line := range paint.Wrap(fmt.Sprintf(format, args...), c.W) {
			c.Text(0, y, style, line)
			y++
		}
	}
	for seat, score := range position.Scores() {
		end := c.Text(0, y, paint.Ink(seat), paint.Fit(names[seat], c.W-14))
		if seat == position.Turn() {
			c.Text(end, y, paint.Faint, " to move")
		}
		c.Right(c.W, y, paint.Bold, strconv.Itoa(score))
		y++
	}
	y++
	say(paint.Plain, "After move %d of %d", b.ply, b.last())
	if b.Live {
		return
	}
	switch proof := b.report.Proofs[b.ply]; {
	case !b.reviewed() || position.Over():
	case proof == nil && b.report.Done:
		say(paint.Faint, "This position is not proved")
	case proof == nil:
		say(paint.Faint, "Working back from the end…")
	default:
		say(winnerInk(proof.Margin), "Best play: %s", b.verdict(proof.Margin))
		if size := position.Size(); proof.Mistake != nil {
			y++
			say(paint.Bold, "x played %v", size.Edge(b.played().Moves()[b.ply]))
			say(paint.Bold, "o better %v", size.Edge(proof.Mistake.Better))
			say(paint.Plain, "%s", proof.Mistake.Text)
		}
	}
	y++
	if b.ply == b.last() && len(b.report.Deciding) > 0 {
		say(paint.Plain, "Press n for the moves that mattered.")
	}
	lengths := map[bool][]string{}
	for _, chain := range review.Chains(position) {
		lengths[chain.Loop] = append(lengths[chain.Loop], strconv.Itoa(len(chain.Boxes)))
	}
	if loops := lengths[true]; loops != nil {
		say(paint.Faint, "Loops: %s", strings.Join(loops, ", "))
	}
	if chains := lengths[false]; chains != nil {
		say(paint.Faint, "Chains: %s", strings.Join(chains, ", "))
	}
}

// drawTimeline draws the game from left to right: a bar for each proved margin, in its winner's
// colour, and dots where nothing is proved.
func (b *browser) drawTimeline(c paint.Canvas) {
	bars, positions, most := []rune("▁▂▃▄▅▆▇█"), b.last()+1, 1
	for _, proof := range b.report.Proofs {
		most = max(most, proof.Margin, -proof.Margin)
	}
	for x := range c.W {
		if proof := b.report.Proofs[x*positions/c.W]; proof != nil {
			c.Text(x, 0, winnerInk(proof.Margin), string(bars[max(proof.Margin, -proof.Margin)*(len(bars)-1)/most]))
		} else {
			c.Text(x, 0, paint.Faint, "·")
		}
	}
	column := func(ply int) int { return (2*ply + 1) * c.W / (2 * positions) }
	for _, ply := range b.report.Deciding {
		c.Text(column(ply), 1, paint.Warning, "!")
	}
	c.Text(column(b.ply), 1, paint.Bold, "▲")
}
