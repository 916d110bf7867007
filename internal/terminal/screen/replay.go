package screen

import (
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/local"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

const (
	autoplayStep = 600 * time.Millisecond
	scrollStep   = 3 // boxes
)

// replay is the page that steps through a game, beside its review.
type replay struct {
	*app
	played   study.Game
	report   *review.Report
	headline string // the review's first, which stays where it is
	ply      int

	margins  bool // show the margin that each free edge leads to
	autoplay int  // the id of the present run of autoplay, or 0
	runs     int
	board    paint.Board
}

// Replay lets a person step through a game from a ply, while its review arrives, until they quit.
func Replay(ctx context.Context, options Options, g study.Game, ply int) error {
	_, err := run(ctx, options, func(a *app) {
		a.openReplay(g, ply)
		a.tell(describe.Sentence(g.Doubt()))
	})
	return err
}

func (a *app) openReplay(g study.Game, ply int) {
	r := &replay{app: a, played: g, report: review.NewReport(g.Game), margins: true}
	r.show(ply)
	ctx := a.open(r, false)
	if r.reviewed() {
		a.workers.Go(func() {
			err := a.review(ctx, g, func(line proto.ReviewLine) { a.apply(ctx, func() { r.add(line) }) })
			a.apply(ctx, func() { a.warn(err) })
		})
	}
}

func (r *replay) add(line proto.ReviewLine) {
	if r.report.Add(line); r.headline == "" {
		r.headline = r.report.Headline(r.played.Names())
	}
}

func (r *replay) reviewed() bool { return !r.played.Live && r.played.Game.Seats() == 2 }

func (r *replay) lastPly() int { return r.played.Game.Ply() }

// mistake returns what was wrong with the move that was played in the position in sight, or nil.
func (r *replay) mistake() *proto.Mistake { return r.report.MistakeAt(r.ply) }

// openSummary says how each side played, and leads to what they can learn.
func (r *replay) openSummary() {
	m := &menu{app: r.app, heading: "Summary", width: listWidth}
	m.items = func() []item {
		items := append(r.paragraphs(r.report.Headline(r.played.Names())), item{})
		var choices []item
		for seat, name := range r.played.Names() {
			items = append(append(items, r.paragraphs(r.played.Advice(r.report, seat)...)...), item{})
			if takeaway := r.report.Summary.Seats[seat].Takeaway; takeaway != nil {
				choices = append(choices, item{label: "Show where " + name + " can learn most", run: func() { r.show(takeaway.Ply) }})
				if lesson, err := practice.FindLesson(takeaway.Lesson); err == nil {
					choices = append(choices, item{label: "Take the lesson: " + lesson.Title.Text, run: func() { r.openPractice(practice.Lesson(lesson)) }})
				}
			}
			if tasks := practice.Mistakes(r.report, seat); tasks != nil {
				choices = append(choices, item{label: "Practise the mistakes of " + name, run: func() { r.openPractice(tasks) }})
			}
		}
		return append(items, m.closing(choices)...)
	}
	r.open(m, true)
}

func (r *replay) shortcuts() shortcuts {
	var all shortcuts
	size := r.played.Game.Size()
	all.offer(true, "←→", "move", nil)
	all.offer(!r.board.Shows(0) || !r.board.Shows(size.Edges()-1), "HJKL", "scroll", nil)
	all.offer(r.reviewed(), "n", "next mistake", func() { r.showDeciding(1) })
	mistake := r.mistake()
	all.offer(mistake != nil && mistake.Lines != nil, "s", "show me", func() { r.openComparison(r.played, r.ply, mistake.Lines) })
	all.offer(r.report.Summary != nil, "u", "summary", r.openSummary)
	all.offer(!r.played.Live && !position.At(r.played.Game, r.ply).Over(), "t", "try again", r.tryAgain)
	all.offer(!r.played.Live, "a", "analyse", func() { r.openAnalysis(r.played, r.ply, review.DefaultBudget, false) })
	all.offer(true, "space", "play", r.toggleAutoplay)
	all.offer(r.reviewed(), "m", "margins", func() { r.margins = !r.margins })
	all.offer(true, "?", "help", r.openHelp)
	all.offer(true, "q", "leave", func() { r.close(r) })
	return all
}

func (r *replay) press(key tea.KeyPressMsg) {
	name := key.String()
	if name != "space" {
		r.autoplay = 0
	}
	switch name {
	case "esc":
		r.close(r)
	case "left", "h":
		r.show(r.ply - 1)
	case "right", "l":
		r.show(r.ply + 1)
	case "up", "k", "shift+left":
		r.show(r.turnFrom(-1))
	case "down", "j", "shift+right":
		r.show(r.turnFrom(1))
	case "H", "J", "K", "L":
		way := directions[strings.ToLower(name)].Mul(scrollStep)
		r.board.Scroll(way.X, way.Y)
	case "home", "g":
		r.show(0)
	case "end", "G":
		r.show(r.lastPly())
	case "p":
		r.showDeciding(-1)
	default:
		r.shortcuts().run(name)
	}
}

// showDeciding goes to the next or the previous of the moves that decided the game, and round.
func (r *replay) showDeciding(step int) {
	deciding := r.report.Notable()
	if len(deciding) == 0 {
		return
	}
	next, exact := slices.BinarySearch(deciding, r.ply)
	if step < 0 || exact {
		next += step
	}
	r.show(deciding[(next+len(deciding))%len(deciding)])
}

func (r *replay) toggleAutoplay() {
	if r.autoplay != 0 {
		r.autoplay = 0
		return
	}
	if r.ply == r.lastPly() {
		r.show(0)
	}
	r.runs++
	r.autoplay = r.runs
	r.scheduleStep(r.runs)
}

// scheduleStep arranges autoplay's next move. A step of an earlier run does nothing.
func (r *replay) scheduleStep(run int) {
	if r.ply == r.lastPly() {
		r.autoplay = 0
		return
	}
	r.after(autoplayStep, func() {
		if r.autoplay == run {
			r.show(r.ply + 1)
			r.scheduleStep(run)
		}
	})
}

// show goes to a ply, and scrolls to the edge that matters there.
func (r *replay) show(ply int) {
	r.ply = min(max(ply, 0), r.lastPly())
	if r.mistake() != nil {
		r.board.Reveal(r.played.Room.Moves[r.ply])
	} else if r.ply > 0 {
		r.board.Reveal(r.played.Room.Moves[r.ply-1])
	}
}

// turnFrom returns the nearest ply in a direction at which the turn has just passed.
func (r *replay) turnFrom(step int) int {
	ply := r.ply + step
	for ply > 0 && ply < r.lastPly() && r.report.Mover(ply-1) == r.report.Mover(ply) {
		ply += step
	}
	return ply
}

// tryAgain plays on from the position in sight, against master. Someone who played only bots
// gets their own seat back, and anyone else takes the move.
func (r *replay) tryAgain() {
	room := &r.played.Room
	mine := position.At(r.played.Game, r.ply).Turn()
	person := func(s proto.Seat) bool { return s.Bot == "" }
	if only := slices.IndexFunc(room.Seats, person); only >= 0 && !slices.ContainsFunc(room.Seats[only+1:], person) {
		mine = only
	}
	r.autoplay = 0
	r.playOn(position.At(r.played.Game, r.ply), mine, r.played.Names())
}

// playOn begins a game from a position, with master in every seat but one.
func (a *app) playOn(from *game.Game, mine int, names []string) {
	players, setup := slices.Repeat([]local.Player{{Bot: proto.Master}}, from.Seats()), from.Setup()
	players[mine] = local.Player{Name: names[mine]}
	a.playHere(local.Setup{
		Size: setup.Size, Opening: game.Empty, Players: players,
		Position: &proto.Position{First: setup.First, Drawn: setup.Drawn, Moves: from.Moves()},
	})
}

func (r *replay) openHelp() {
	r.showHelp([]item{
		{label: "←→, h l", value: "step by an edge"},
		{label: "↑↓, k j", value: "step by a turn"},
		{label: "g, G, space", value: "the start, the end, autoplay"},
		{label: "n, p", value: "the next or previous move that decided the game"},
		{label: "s", value: "at a mistake: play out both it and the better move"},
		{label: "u", value: "the summary, its lesson, and the mistakes as puzzles"},
		{label: "t", value: "try again from here, against master"},
		{label: "a", value: "try other moves from here, on the analysis board"},
		{label: "m", value: "show or hide the margin that each free edge leads to"},
		{label: "H J K L", value: "scroll a board that does not fit"},
		{label: "q", value: "leave"},
		{},
		{label: "+3, -1", value: "the mover's final margin after that edge, with best play"},
		{label: "x, o", value: "a mistake, and the better move"},
		{label: "▁▃█ c ·", value: "proved margins; who held control; nothing known"},
		{label: "! ▲", value: "the mistakes, and here"},
	})
}
