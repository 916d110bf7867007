package screen

import (
	"context"
	"math"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

// mostTried bounds the moves that one analysis board remembers.
const mostTried = 10_000

// analysis is the page on which a person plays both sides, and sees what each edge leads to.
type analysis struct {
	*app
	boardInput
	ctx     context.Context
	played  study.Game
	tree    *study.Tree
	analyse study.Analyst
	tried   int

	found     study.Analysis // of the position in sight
	working   bool
	stop      context.CancelFunc // ends the work on that position
	hidden    bool               // the person wants to think for themselves
	exploring bool
}

// Analyse opens an analysis board at a ply of a game, until the person quits. Each position gets some time.
func Analyse(ctx context.Context, options Options, g study.Game, ply int, budget time.Duration, explore bool) error {
	_, err := run(ctx, options, func(a *app) {
		a.openAnalysis(g, ply, budget, explore)
		a.tell(describe.Sentence(g.Doubt()))
	})
	return err
}

func (a *app) openEmptyAnalysis() {
	g, err := study.Empty(proto.DefaultSettings().Size())
	if a.warn(err); err == nil {
		a.openAnalysis(g, 0, review.DefaultBudget, false)
	}
}

func (a *app) openAnalysis(g study.Game, ply int, budget time.Duration, explore bool) {
	first := 0
	if g.Format == record.FormatDiagram {
		first = g.Game.Ply() // its moves are made up
	}
	n := &analysis{app: a, played: g, tree: study.NewTree(g.Game, first, ply), analyse: a.analyst(budget), exploring: explore, stop: func() {}}
	n.page, n.ctx = n, a.open(n, false)
	n.point(middleEdge(n.position()))
	n.begin()
}

func (n *analysis) position() *game.Game { return n.tree.Now() }
func (n *analysis) canMove() bool        { return !n.position().Over() }

func (n *analysis) play(edge int) {
	switch {
	case n.position().IsDrawn(edge):
		n.tell(alreadyDrawn)
	case n.tried == mostTried:
		n.tell("This board has all the moves that it can hold: open another.")
	default:
		n.tried++
		n.going(func() { n.tree.Play(edge) })()
	}
}

// going returns a function that goes to another position of the tree.
func (n *analysis) going(move func()) func() {
	return func() {
		move()
		if moves := n.position().Moves(); len(moves) > 0 {
			n.board.Reveal(moves[len(moves)-1])
		}
		n.begin()
	}
}

func (n *analysis) stepping(by int) func() { return n.going(func() { n.tree.Step(by) }) }

// begin drops the work on the last position, and starts on the one in sight.
func (n *analysis) begin() {
	n.stop()
	now := n.position()
	n.found, n.working = study.NewAnalysis(now), now.Seats() == 2 && !now.Over()
	if !n.working {
		return
	}
	ctx, stop := context.WithCancel(n.ctx)
	n.stop = stop
	n.workers.Go(func() {
		err := n.analyse(ctx, now.Clone(), func(line proto.AnalysisLine) { n.apply(ctx, func() { n.found.Add(line) }) })
		n.apply(ctx, func() {
			n.working = false
			n.warn(err)
		})
	})
	if n.exploring {
		n.explore(ctx, variationOf(now))
	}
}

func (n *analysis) explore(ctx context.Context, variation proto.Variation) {
	n.workers.Go(func() {
		var explorer proto.Explorer
		err := n.atServer(func(s *online.Service) (err error) {
			explorer, err = s.Explore(ctx, variation)
			return err
		})
		n.apply(ctx, func() {
			if n.warn(err); err == nil {
				n.found.Explorer = &explorer
			}
			n.exploring = err == nil
		})
	})
}

func (n *analysis) shortcuts() shortcuts {
	var all shortcuts
	next, _ := n.tree.Tried()
	ranked, varied := n.found.Ranked(), len(n.tree.Variation()) > 0
	all.offer(n.canMove(), "space", "draw", func() { n.play(n.cursorEdge()) })
	all.offer(true, "p", "back", n.stepping(-1))
	all.offer(len(next) > 0, "n", "on", n.stepping(1))
	all.offer(len(ranked) > 0, "b", "best", func() { n.play(ranked[0]) })
	all.offer(n.tree.HasOthers(), "v", "other line", n.going(n.tree.Switch))
	all.offer(varied, "r", "to the game", n.going(n.tree.Return))
	all.offer(varied, "x", "delete", n.going(n.tree.Delete))
	all.offer(n.canMove(), "t", "play on", func() { n.playOn(n.position(), n.position().Turn(), n.played.Names()) })
	all.offer(true, "m", "numbers", func() { n.hidden = !n.hidden })
	all.offer(n.position().Seats() == 2, "e", "explorer", n.going(func() { n.exploring = !n.exploring }))
	all.offer(true, "?", "help", n.openHelp)
	all.offer(true, "q", "leave", func() { n.close(n) })
	return all
}

func (n *analysis) press(key tea.KeyPressMsg) {
	switch name := key.String(); {
	case n.shortcuts().run(name):
	case name == "esc":
		n.close(n)
	case name == "backspace":
		n.stepping(-1)()
	case name == "home" || name == "g":
		n.stepping(-math.MaxInt)()
	case name == "end" || name == "G":
		n.stepping(math.MaxInt)()
	default:
		n.pressOnBoard(n.app, key)
	}
}

func (n *analysis) openHelp() {
	n.showHelp(append(cursorHelp(), []item{
		{},
		{label: "p, n, g, G", value: "back and on by a move; to the start, to the line's end"},
		{label: "b", value: "draw the best edge"},
		{label: "v, r", value: "the next line at the latest fork; back to the game"},
		{label: "x", value: "delete the latest move of a variation, and what follows"},
		{label: "t", value: "play on from here, against master"},
		{label: "m, e", value: "hide the numbers; show what the server's games played"},
		{label: "+3, -1", value: "the mover's final margin after that edge, proved"},
		{label: "62%", value: "the mover's chance after it, which proves nothing"},
	}...))
}
