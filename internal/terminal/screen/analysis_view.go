package screen

import (
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/study"
)

// edgesListed is how many edges the panel gives of any kind.
const edgesListed = 3

func (n *analysis) draw(c paint.Canvas) {
	now := n.position()
	c.Text(1, 0, paint.Bold, paint.Fit("Analysis: "+n.played.Title(), c.W-2))
	main, side := splitForPanel(c.Part(0, 2, c.W, c.H-3))
	drawn := paint.Position{Game: now, Marks: describe.Marks(n.played.Room.Seats), Cursor: game.None}
	if n.canMove() {
		drawn.Cursor = n.cursorEdge()
	}
	n.board.Draw(main, drawn)
	n.zones = append(n.zones, n.boardZone(main.Bounds()))

	panel := &writer{Canvas: side}
	panel.scores(now, n.played.Names())
	n.sayPlace(panel)
	if !n.hidden {
		n.labelEdges(c, drawn.Cursor)
		n.sayFindings(panel)
	}
	n.sayExplored(panel)
	for _, line := range describe.Chains(now) {
		panel.say(paint.Faint, "%s", line)
	}
	n.drawShortcuts(c, n.shortcuts())
}

func (n *analysis) labelEdges(screen paint.Canvas, cursor int) {
	ranked := n.found.Ranked()
	for _, edge := range ranked {
		style, label := paint.Faint, n.found.Label(edge)
		if edge == cursor {
			style = paint.Selected
		} else if label == n.found.Label(ranked[0]) {
			style = paint.Ink(n.found.Turn)
		}
		n.board.Label(screen, edge, style, label)
	}
}

func (n *analysis) edges(edges []int) string {
	var names []string
	for _, edge := range edges {
		names = append(names, n.position().Size().Edge(edge).String())
	}
	return strings.Join(names, " ")
}

// sayPlace says where in the tree the position is.
func (n *analysis) sayPlace(panel *writer) {
	ply, variation := n.position().Ply(), n.tree.Variation()
	switch {
	case len(variation) > 0:
		latest := variation[max(len(variation)-edgesListed, 0):]
		panel.say(paint.Accent, "Variation, %s in", describe.Count(len(variation), "move"))
		panel.say(paint.Plain, "%s%s", map[bool]string{true: "… "}[len(latest) < len(variation)], n.edges(latest))
	case n.played.HasMoves():
		panel.say(paint.Plain, "After move %d of %d", ply, n.played.Game.Ply())
	}
	tried, played := n.tree.Tried()
	if played {
		panel.say(paint.Faint, "The game went %s", n.edges(tried[:1]))
		tried = tried[1:]
	}
	if len(tried) > 0 {
		panel.say(paint.Faint, "You tried %s", n.edges(tried[max(len(tried)-edgesListed, 0):]))
	}
	panel.y++
}

func (n *analysis) sayFindings(panel *writer) {
	found, ranked := &n.found, n.found.Ranked()
	switch {
	case n.position().Over():
		panel.say(paint.Plain, "The game is over.")
	case n.position().Seats() > 2:
		panel.say(paint.Faint, "Best play is only defined for two players.")
	case found.Margin != nil:
		margin := *found.Margin * (1 - 2*found.Turn)
		panel.say(winnerInk(margin), "Best play: %s", n.played.Margin(margin))
	case len(ranked) > 0:
		chance := found.Chances[ranked[0]]
		panel.say(paint.Plain, "Chance of winning: %s", n.played.Chance([]float64{chance, 1 - chance}[found.Turn]))
	case !n.working:
		panel.say(paint.Faint, "Too many edges are free for a chance or a proof.")
	}
	if found.Even {
		panel.say(paint.Plain, "All safe edges are about equal.")
	}
	if found.Control != nil {
		panel.say(paint.Ink(found.Control.Seat), "%s holds control", n.played.Names()[found.Control.Seat])
	}
	for _, edge := range ranked[:min(edgesListed, len(ranked))] {
		panel.say(paint.Plain, "%4s  %s", found.Label(edge), n.edges([]int{edge}))
	}
	if n.working {
		panel.say(paint.Faint, "Working…")
	}
	panel.y++
}

func (n *analysis) sayExplored(panel *writer) {
	explorer := n.found.Explorer
	if explorer == nil {
		return
	}
	panel.say(paint.Bold, "Reached in %s", describe.Count(explorer.Games, "game"))
	for _, e := range explorer.Edges[:min(edgesListed, len(explorer.Edges))] {
		if slices.Contains(n.found.Free, e.Edge) {
			panel.say(paint.Plain, "%s  %d, won %s", n.edges([]int{e.Edge}), e.Games, study.Percent(e.Score))
		}
	}
	panel.y++
}
