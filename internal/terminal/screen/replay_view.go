package screen

import (
	"math"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/paint"
)

func (r *replay) draw(c paint.Canvas) {
	now := position.At(r.played.Game, r.ply)
	c.Text(1, 0, paint.Bold, paint.Fit(r.played.Title()+": "+r.played.Result(), c.W-2))
	c.Text(1, 1, paint.Faint, paint.Fit(describe.Sentence(strings.Join(describe.Caveats(&r.played.Room), "; ")), c.W-2))

	main, panel := splitForPanel(c.Part(0, 2, c.W, c.H-6))
	r.board.Draw(main, paint.Position{Game: now, Marks: describe.Marks(r.played.Room.Seats), Cursor: game.None})
	r.zones = append(r.zones, zone{bounds: main.Bounds(), wheel: r.board.Scroll})
	r.labelEdges(c, now)
	r.drawPanel(&writer{Canvas: panel}, now)
	r.drawTimeline(c.Part(1, c.H-3, c.W-2, 2))
	r.drawShortcuts(c, r.shortcuts())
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

func (r *replay) labelEdges(screen paint.Canvas, now *game.Game) {
	if proof := r.report.Proofs[r.ply]; proof != nil && r.margins {
		best := review.BestEdges(proof)
		for edge, margin := range proof.Edges {
			style := paint.Faint
			if slices.Contains(best, edge) {
				style = paint.Ink(now.Turn())
			}
			r.board.Label(screen, edge, style, describe.Margin(margin))
		}
	}
	if mistake := r.mistake(); mistake != nil {
		r.board.Label(screen, r.played.Room.Moves[r.ply], paint.Selected, " x ")
		r.board.Label(screen, mistake.Better, paint.Selected, " o ")
	}
}

func (r *replay) drawPanel(panel *writer, now *game.Game) {
	say, names := panel.say, r.played.Names()
	panel.scores(now, names)
	say(paint.Plain, "After move %d of %d", r.ply, r.lastPly())
	if slices.Contains(r.played.Room.StandInPlies, r.ply-1) {
		say(paint.Faint, "A bot played it, for %s", names[r.report.Mover(r.ply-1)])
	}
	if r.played.Live {
		return
	}
	holder, controlKnown := r.report.Control[r.ply]
	chance, chanceKnown := r.report.Chances[r.ply]
	switch proof := r.report.Proofs[r.ply]; {
	case !r.reviewed() || now.Over():
	case proof == nil && (controlKnown || chanceKnown):
		if chanceKnown {
			say(paint.Plain, "Chance of winning: %s", r.played.Chance(chance))
		}
		if controlKnown {
			say(paint.Ink(holder), "%s", r.played.Control(holder))
		}
	case proof == nil && r.report.Done:
		say(paint.Faint, "This position is not proved")
	case proof == nil:
		say(paint.Faint, "Working back from the end…")
	default:
		say(winnerInk(proof.Margin), "Best play: %s", r.played.Margin(proof.Margin))
	}
	if size, mistake := now.Size(), r.mistake(); mistake != nil {
		panel.y++
		say(paint.Bold, "x played %v", size.Edge(r.played.Room.Moves[r.ply]))
		say(paint.Bold, "o better %v", size.Edge(mistake.Better))
		say(paint.Plain, "%s", mistake.Text)
	}
	panel.y++
	if r.ply == r.lastPly() && r.report.Summary != nil {
		say(paint.Bold, "%s", r.headline)
		if deeper := r.report.Headline(names); deeper != r.headline {
			say(paint.Plain, "After a deeper look: %s", deeper)
		}
		say(paint.Plain, "Press u for what to learn.")
	}
	if r.ply == r.lastPly() && len(r.report.Notable()) > 0 {
		say(paint.Plain, "Press n for the moves that mattered.")
	}
	for _, line := range describe.Chains(now) {
		say(paint.Faint, "%s", line)
	}
}

// drawTimeline draws the game from left to right: a bar for each proved margin, in its winner's
// colour, a shade for how far each chance leans, a letter where only control is known, and dots where nothing is.
func (r *replay) drawTimeline(c paint.Canvas) {
	bars, positions, most := []rune("▁▂▃▄▅▆▇█"), r.lastPly()+1, 1
	for _, proof := range r.report.Proofs {
		most = max(most, proof.Margin, -proof.Margin)
	}
	for x := range c.W {
		if proof := r.report.Proofs[x*positions/c.W]; proof != nil {
			c.Text(x, 0, winnerInk(proof.Margin), string(bars[max(proof.Margin, -proof.Margin)*(len(bars)-1)/most]))
		} else if chance, known := r.report.Chances[x*positions/c.W]; known {
			lean := int(math.Round((2*chance - 1) * 3))
			c.Text(x, 0, winnerInk(lean), string([]rune("-░▒▓")[max(lean, -lean)]))
		} else if holder, known := r.report.Control[x*positions/c.W]; known {
			c.Text(x, 0, paint.Ink(holder), "c")
		} else {
			c.Text(x, 0, paint.Faint, "·")
		}
	}
	column := func(ply int) int { return (2*ply + 1) * c.W / (2 * positions) }
	for _, ply := range r.report.Notable() {
		c.Text(column(ply), 1, paint.Warning, "!")
	}
	c.Text(column(r.ply), 1, paint.Bold, "▲")
}
