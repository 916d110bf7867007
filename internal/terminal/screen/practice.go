package screen

import (
	"context"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

// exercise is the page of a puzzle, or of a lesson's position.
type exercise struct {
	*app
	boardInput
	ctx     context.Context
	session *practice.Session // only the action under way may touch it

	step   practice.Step // its Game is nil until the first has loaded
	shown  int           // how many moves of the step's reply are on the board
	busy   bool          // an action is under way
	serial int           // counts the steps, so that an earlier one's reply stops playing
}

// Practise sets tasks until the person leaves, or there are no more.
func Practise(ctx context.Context, options Options, tasks practice.Tasks) error {
	_, err := run(ctx, options, func(a *app) { a.openPractice(tasks) })
	return err
}

func (a *app) openLearning() {
	var learning profile.Learning
	m := &menu{app: a, heading: "Learn"}
	solve := func(chosen ...proto.Puzzle) {
		tasks, err := practice.Puzzles("", chosen...)
		if a.warn(err); err == nil {
			a.openPractice(tasks)
		}
	}
	m.items = func() []item {
		items := []item{
			{label: "Puzzles", hint: "Each is chosen by your puzzle rating.", run: func() { solve() }},
			{label: "Today's puzzle", hint: "The same for everyone.", run: func() { solve(puzzles.Daily(time.Now())) }},
			{label: "Analysis board", hint: "Play both sides, and see what each edge leads to.", run: a.openEmptyAnalysis},
			{}, {label: "Lessons"},
		}
		for i, lesson := range lessons.Course().Lessons {
			items = append(items, item{
				label: fmt.Sprintf("%2d  %s", i+1, lesson.Title.Text), run: func() { a.openPractice(practice.Lesson(lesson)) },
				hint: fmt.Sprintf("You have solved %d of its %d positions.", practice.Done(lesson, learning), len(lesson.Exercises)),
			})
		}
		return items
	}
	a.refresh(a.open(m, false), m, func(ctx context.Context) func() {
		loaded, _ := a.Me.Learning(a.Server)(ctx, nil) // an exercise's page says so if this fails
		return func() { learning = loaded }
	})
}

func (a *app) openPractice(tasks practice.Tasks) {
	e := &exercise{app: a, session: &practice.Session{Tasks: tasks, Keep: a.Me.Learning(a.Server), Judge: a.judge()}}
	e.page, e.ctx = e, a.open(e, false)
	e.next()
}

// act runs one of the session's actions in the background, and shows what comes of it.
func (e *exercise) act(action func(context.Context) (practice.Step, error)) {
	if e.busy {
		return
	}
	e.busy = true
	e.workers.Go(func() {
		step, err := action(e.ctx)
		e.apply(e.ctx, func() {
			switch e.busy = false; {
			case err != nil:
				e.fail(e, err)
			case step.Game == nil:
				e.close(e)
				e.tell("That was the last position.")
			default:
				e.show(step)
			}
		})
	})
}

func (e *exercise) next() { e.act(e.session.Next) }

func (e *exercise) show(step practice.Step) {
	e.step, e.shown = step, 0
	e.serial++
	switch {
	case step.Hint != game.None:
		e.point(step.Hint)
	case step.Verdict == "" && !step.Warns:
		e.point(middleEdge(step.Game))
		if len(step.Task.Text) > 0 {
			e.openText()
		}
	}
	e.playReply(e.serial)
}

func (e *exercise) playReply(serial int) {
	if e.shown == len(e.step.Reply) {
		return
	}
	e.after(autoplayStep, func() {
		if e.serial == serial && e.shown < len(e.step.Reply) {
			e.shown++
			e.playReply(serial)
		}
	})
}

// stepReply takes over from the playing out, and goes through the reply by hand.
func (e *exercise) stepReply(by int) {
	e.serial++
	e.shown = min(max(e.shown+by, 0), len(e.step.Reply))
}

func (e *exercise) tryAgain() {
	e.serial++
	e.step.Verdict, e.step.From, e.step.Reply, e.shown = "", e.step.Game, nil, 0
	e.step.Remarks = []string{e.step.Task.Prompt}
}

func (e *exercise) position() *game.Game {
	return position.After(e.step.From, e.step.Reply[:e.shown]...)
}

// judged reports whether the board shows where a wrong move or the solution leads.
func (e *exercise) judged() bool {
	return e.step.Verdict == proto.VerdictWrong || e.step.Verdict == proto.VerdictSolved
}

func (e *exercise) canMove() bool { return e.step.Game != nil && !e.judged() }

// play takes a move even while the defence is being played out, if that leaves the edge free.
func (e *exercise) play(edge int) {
	if e.stepReply(len(e.step.Reply)); e.step.Game.IsDrawn(edge) {
		e.tell(alreadyDrawn)
		return
	}
	e.act(func(ctx context.Context) (practice.Step, error) { return e.session.Try(ctx, edge) })
}

func (e *exercise) shortcuts() shortcuts {
	var all shortcuts
	all.offer(e.step.Verdict == proto.VerdictWrong, "enter", "try again", e.tryAgain)
	all.offer(e.step.Verdict == proto.VerdictSolved, "enter", "next", e.next)
	all.offer(e.judged() && len(e.step.Reply) > 0, "←→", "step through best play", nil)
	all.offer(e.canMove(), "←↑↓→", "move", nil)
	all.offer(e.canMove(), "space", "draw", func() { e.play(e.cursorEdge()) })
	all.offer(e.canMove(), "i", "hint", func() { e.act(e.session.WarnOrHint) })
	all.offer(e.step.Verdict != proto.VerdictSolved, "n", "skip", e.next)
	all.offer(true, "?", "help", e.openHelp)
	all.offer(true, "q", "leave", func() { e.close(e) })
	return all
}

func (e *exercise) press(key tea.KeyPressMsg) {
	switch name := key.String(); {
	case e.shortcuts().run(name):
	case name == "esc":
		e.close(e)
	case e.judged():
		e.stepReply(directions[name].X)
	case e.canMove():
		e.pressOnBoard(e.app, key)
	}
}

func (e *exercise) draw(c paint.Canvas) {
	e.drawShortcuts(c, e.shortcuts())
	if e.step.Game == nil {
		c.Center(c.H/2-1, paint.Faint, "Loading…")
		return
	}
	task, now := e.step.Task, e.position()
	c.Text(1, 0, paint.Bold, paint.Fit(task.Title, c.W-2))
	main, side := splitForPanel(c.Part(0, 2, c.W, c.H-4))
	drawn := paint.Position{Game: now, Marks: task.Marks(), Cursor: game.None}
	if e.canMove() {
		drawn.Cursor = e.cursorEdge()
	}
	e.board.Draw(main, drawn)
	e.zones = append(e.zones, e.boardZone(main.Bounds()))

	panel := &writer{Canvas: side}
	panel.scores(now, task.Names())
	for _, remark := range e.step.Remarks {
		panel.say(paint.Plain, "%s", remark)
		panel.y++
	}
	if e.judged() && len(e.step.Reply) > 0 {
		panel.say(paint.Faint, "Best play from there: move %d of %d", e.shown, len(e.step.Reply))
	}
	for _, line := range describe.Chains(now) {
		panel.say(paint.Faint, "%s", line)
	}
}

// openText shows a lesson's text before its first position.
func (e *exercise) openText() {
	m, text := &menu{app: e.app, heading: e.step.Task.Title, width: listWidth}, e.step.Task.Text
	m.items = func() (items []item) {
		for _, paragraph := range text {
			items = append(append(items, e.paragraphs(paragraph)...), item{})
		}
		return append(items, item{label: "Begin", run: func() { m.close(m) }})
	}
	e.open(m, true)
}

func (e *exercise) openHelp() {
	e.showHelp(slices.Concat(cursorHelp(), []item{
		{},
		{label: "i", value: "a hint, which counts as a miss in a puzzle's rating"},
		{label: "←→", value: "after an answer, step through best play"},
		{label: "n, q", value: "skip the position, leave"},
	}))
}
