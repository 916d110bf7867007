// Package screen is the full-screen mode: menus, lists, games and replays.
//
// Pages are changed only by Bubble Tea's loop. Other goroutines hand it functions to run.
package screen

import (
	"context"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/doublecross/doublecross/internal/terminal/identity"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/profile"
)

const (
	frameInterval = 100 * time.Millisecond // while something counts down
	noticeTime    = 5 * time.Second
	mostLayers    = 12
	yourTurnTitle = "Your turn - Doublecross"
)

// Options say who is playing, and where.
type Options struct {
	Server string
	Me     *identity.Identity

	// Terminal and Messages are for a terminal that is not this process's: how to reach it, and its changes of size.
	Terminal []tea.ProgramOption
	Messages <-chan tea.Msg
}

// page is a screen, or a dialog over one.
type page interface {
	draw(c paint.Canvas)
	press(key tea.KeyPressMsg)
}

// layer is a page that is open.
type layer struct {
	page
	overlay bool
	close   context.CancelFunc // ends the page's goroutines
}

type app struct {
	Options
	Name, Handle string // the player's, once the menu is open; a guest has no handle

	ctx     context.Context
	program *tea.Program
	workers sync.WaitGroup
	ticking atomic.Bool // the last frame showed something that changes with time

	width, height int
	layers        []layer
	commands      []tea.Cmd // for Bubble Tea, once the present message is handled
	notice        string
	noticeStyle   paint.Style
	noticeUntil   time.Time
	last          live.State // of the game that is open
	lastClick     click
	inbox         inbox
	unfinished    *[]profile.Game // the local games on the shelf, or nil if they must be read again
	muted         bool            // spectators' chat is hidden
	err           error

	// Drawing sets these.
	zones  []zone
	footer int // how many rows at the bottom a notice must leave in sight
	title  string
	cursor *tea.Cursor
}

// Menu opens the main menu, and returns when the person quits.
func Menu(ctx context.Context, options Options) error {
	if _, err := options.Me.Service(options.Server); err != nil {
		return err
	}
	_, err := run(ctx, options, func(a *app) {
		a.openHome()
		a.becomePlayer()
	})
	return err
}

// Play shows a game until the person leaves it. It closes the game, and returns its last state.
func Play(ctx context.Context, options Options, g live.Game) (live.State, error) {
	return run(ctx, options, func(a *app) {
		a.openGame(func(context.Context) (live.Game, error) { return g, nil })
	})
}

func run(ctx context.Context, options Options, open func(*app)) (live.State, error) {
	// Signals end ctx. Bubble Tea is then asked to quit, so that it always tidies the terminal.
	settings := []tea.ProgramOption{tea.WithoutSignalHandler()}
	if os.Getenv("NO_COLOR") != "" {
		settings = append(settings, tea.WithColorProfile(colorprofile.ASCII))
	}
	ctx, stop := context.WithCancel(ctx)
	a := &app{Options: options, ctx: ctx}
	a.program = tea.NewProgram(a, append(settings, options.Terminal...)...)
	open(a)
	a.follow()
	a.workers.Go(a.tick)
	_, err := a.program.Run()
	stop()
	a.workers.Wait()
	if err != nil {
		return a.last, err
	}
	return a.last, a.err
}

func (a *app) tick() {
	ticker := time.NewTicker(frameInterval)
	defer ticker.Stop()
	for {
		select {
		case <-a.ctx.Done():
			a.program.Quit()
			return
		case message := <-a.Messages:
			a.program.Send(message)
		case <-ticker.C:
			if a.ticking.Load() {
				a.program.Send(func() {})
			}
		}
	}
}

// Service returns the player at a server.
func (a *app) Service(server string) (*online.Service, error) { return a.Me.Service(server) }

func (a *app) ladder() practice.Ladder { return practice.Ladder{Open: a.Me.Open} }

// apply runs a function in the loop, unless the page that ctx belongs to has closed by then.
func (a *app) apply(ctx context.Context, change func()) {
	a.program.Send(func() {
		if ctx.Err() == nil {
			change()
		}
	})
}

// open puts a page on top, and returns a context that ends when it closes.
func (a *app) open(p page, overlay bool) context.Context {
	if len(a.layers) == mostLayers { // each may hold a socket, so the way back is shortened
		a.layers[1].close()
		a.layers = slices.Delete(a.layers, 1, 2)
	}
	ctx, cancel := context.WithCancel(a.ctx)
	a.layers, a.notice = append(a.layers, layer{p, overlay, cancel}), ""
	return ctx
}

// close removes a page and those over it. Closing the last one quits.
func (a *app) close(p page) {
	if depth := a.depth(p); depth > 0 || !a.remindOfRecoveryCode() {
		a.closeFrom(depth)
	}
}

// closeOver removes the dialogs over a page.
func (a *app) closeOver(p page) { a.closeFrom(a.depth(p) + 1) }

func (a *app) depth(p page) int {
	if i := slices.IndexFunc(a.layers, func(l layer) bool { return l.page == p }); i >= 0 {
		return i
	}
	return len(a.layers)
}

func (a *app) closeFrom(depth int) {
	for ; len(a.layers) > depth; a.layers = a.layers[:len(a.layers)-1] {
		a.layers[len(a.layers)-1].close()
	}
	a.zones, a.unfinished = nil, nil
}

func (a *app) top() page { return a.layers[len(a.layers)-1].page }

// fail closes a page, and says why: on the page below, or else once the terminal is restored.
func (a *app) fail(p page, err error) {
	if a.close(p); len(a.layers) == 0 {
		a.err = err
	}
	a.warn(err)
}

// after runs a function in the loop once some time has passed.
func (a *app) after(d time.Duration, run func()) {
	a.commands = append(a.commands, tea.Tick(d, func(time.Time) tea.Msg { return run }))
}

func (a *app) tell(text string) {
	a.notice, a.noticeStyle, a.noticeUntil = text, paint.Bold, time.Now().Add(noticeTime)
}

// warn shows an error, if there is one.
func (a *app) warn(err error) {
	if err != nil {
		a.tell(err.Error())
		a.noticeStyle, a.noticeUntil = paint.Warning, a.noticeUntil.Add(noticeTime)
	}
}

func (a *app) Init() tea.Cmd { return nil }

func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	if len(a.layers) == 0 {
		return a, nil
	}
	top := a.top()
	switch m := message.(type) {
	case func():
		m()
	case tea.WindowSizeMsg:
		a.width, a.height = m.Width, m.Height
	case tea.MouseMsg:
		a.onMouse(m)
	case tea.PasteMsg:
		if p, ok := top.(*prompt); ok {
			p.edit(m)
		}
	case tea.KeyPressMsg:
		switch a.notice, a.lastClick = "", (click{}); m.String() {
		case "ctrl+c":
			if a.remindOfRecoveryCode() || a.askBeforeQuitting() {
				return a, nil
			}
			return a, tea.Quit
		case "ctrl+z":
			if !a.visiting() {
				return a, tea.Suspend
			}
		case callKey:
			a.answerCall()
			return a, nil
		case "ctrl+l":
			return a, tea.ClearScreen
		}
		top.press(m)
	}
	if len(a.layers) == 0 {
		return a, tea.Quit
	}
	commands := a.commands
	a.commands = nil
	return a, tea.Batch(commands...)
}

func (a *app) View() tea.View {
	view := tea.NewView(paint.Screen(a.width, a.height, a.drawAll))
	view.AltScreen, view.MouseMode, view.Cursor, view.WindowTitle = true, tea.MouseModeAllMotion, a.cursor, a.title
	return view
}

func (a *app) drawAll(c paint.Canvas) {
	a.footer, a.title, a.cursor = 1, "Doublecross", nil
	if len(a.inbox.turns) > 0 {
		a.title = yourTurnTitle
	}
	a.ticking.Store(false)
	bottom := len(a.layers) - 1
	for bottom > 0 && a.layers[bottom].overlay {
		bottom--
	}
	for _, l := range a.layers[max(bottom, 0):] {
		a.zones = nil // only the top page answers the mouse
		l.draw(c)
	}
	a.drawCall(c)
	if a.notice != "" && time.Now().Before(a.noticeUntil) {
		a.ticking.Store(true)
		lines := paint.Wrap(a.notice, c.W-2)
		area := c.Part(0, c.H-a.footer-len(lines), c.W, len(lines))
		area.Clear(paint.Plain)
		for y, line := range lines {
			area.Text(1, y, a.noticeStyle, line)
		}
	}
}
