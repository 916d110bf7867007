package study

import (
	"context"
	"image"
	"os"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

const (
	autoplayStep = 600 * time.Millisecond
	scrollStep   = 3 // boxes
)

// browser is the full-screen replay.
type browser struct {
	Game
	report *review.Report
	ply    int

	numbers       bool // show the margin that each free edge leads to
	autoplay      int  // the id of the present run of autoplay, or 0
	runs          int
	width, height int
	board         paint.Board
}

// autoplayTick belongs to one run of autoplay, and means nothing to a later one.
type autoplayTick int

// Browse lets a person step through a game from a ply, while its review arrives, until they quit.
func Browse(ctx context.Context, g Game, ply int) error {
	options := []tea.ProgramOption{tea.WithoutSignalHandler()} // signals end ctx
	if os.Getenv("NO_COLOR") != "" {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	b := &browser{Game: g, report: review.NewReport(g.Game), numbers: true}
	b.show(ply)
	program := tea.NewProgram(b, options...)

	ctx, stop := context.WithCancel(ctx)
	var reviewing sync.WaitGroup
	defer reviewing.Wait()
	defer stop()
	reviewing.Go(func() {
		if b.reviewed() {
			// It fails only when ctx ends.
			_ = review.Run(ctx, g.Game, review.Options{ProofsOnly: true}, func(line proto.ReviewLine) { program.Send(line) })
		}
		<-ctx.Done()
		program.Quit()
	})
	_, err := program.Run()
	return err
}

func (b *browser) played() *game.Game { return b.Record.Game }

func (b *browser) reviewed() bool { return !b.Live && b.played().Seats() == 2 }

func (b *browser) last() int { return b.played().Ply() }

func (b *browser) Init() tea.Cmd { return nil }

func (b *browser) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch m := message.(type) {
	case tea.WindowSizeMsg:
		b.width, b.height = m.Width, m.Height
	case proto.ReviewLine:
		b.report.Add(m)
	case autoplayTick:
		if int(m) == b.autoplay {
			b.show(b.ply + 1)
			return b, b.nextTick()
		}
	case tea.KeyPressMsg:
		return b, b.press(m.String())
	}
	return b, nil
}

func (b *browser) press(key string) tea.Cmd {
	playing := b.autoplay != 0
	b.autoplay = 0
	deciding := b.report.Deciding
	next, exact := slices.BinarySearch(deciding, b.ply)
	switch key {
	case "q", "esc", "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "left", "h":
		b.show(b.ply - 1)
	case "right", "l":
		b.show(b.ply + 1)
	case "up", "k", "shift+left":
		b.show(b.turnFrom(-1))
	case "down", "j", "shift+right":
		b.show(b.turnFrom(1))
	case "H", "J", "K", "L":
		way := map[string]image.Point{"H": {X: -1}, "J": {Y: 1}, "K": {Y: -1}, "L": {X: 1}}[key].Mul(scrollStep)
		b.board.Scroll(way.X, way.Y)
	case "home", "g":
		b.show(0)
	case "end", "G":
		b.show(b.last())
	case "m":
		b.numbers = !b.numbers
	case "n", "p":
		if key == "p" {
			next += len(deciding) - 1
		} else if exact {
			next++
		}
		if len(deciding) > 0 {
			b.show(deciding[next%len(deciding)])
		}
	case "space":
		if !playing {
			return b.play()
		}
	}
	return nil
}

func (b *browser) play() tea.Cmd {
	if b.ply == b.last() {
		b.show(0)
	}
	b.runs++
	b.autoplay = b.runs
	return b.nextTick()
}

func (b *browser) nextTick() tea.Cmd {
	if b.ply == b.last() {
		b.autoplay = 0
		return nil
	}
	tick := autoplayTick(b.autoplay)
	return tea.Tick(autoplayStep, func(time.Time) tea.Msg { return tick })
}

// show goes to a ply, and scrolls to the edge that matters there.
func (b *browser) show(ply int) {
	b.ply = min(max(ply, 0), b.last())
	if proof := b.report.Proofs[b.ply]; proof != nil && proof.Mistake != nil {
		b.board.Reveal(b.played().Moves()[b.ply])
	} else if b.ply > 0 {
		b.board.Reveal(b.played().Moves()[b.ply-1])
	}
}

// turnFrom returns the nearest ply in a direction at which the turn has just passed.
func (b *browser) turnFrom(step int) int {
	ply := b.ply + step
	for ply > 0 && ply < b.last() && b.report.Mover(ply-1) == b.report.Mover(ply) {
		ply += step
	}
	return ply
}
