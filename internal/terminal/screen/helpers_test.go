package screen

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// fakeGame records commands, and never answers them.
type fakeGame struct {
	live.Game
	sent []proto.Command
}

func (f *fakeGame) Send(command proto.Command) <-chan error {
	f.sent = append(f.sent, command)
	return nil
}

// stateOf returns a room as it is seen by the player "me", who has the first seat.
func stateOf(t *testing.T, room proto.Room) live.State {
	t.Helper()
	room.Seats = slices.Clone(room.Seats)
	if !slices.ContainsFunc(room.Seats, func(seat proto.Seat) bool { return seat.Label != "" }) {
		table.LabelSeats(room.Seats)
	}
	g, err := live.Check(&room)
	if err != nil {
		t.Fatal(err)
	}
	return live.State{Room: room, Game: g, Mine: []int{0}, Player: "me", At: time.Now()}
}

// seated returns the page of a room in which this terminal has the first seat and, unless the room says otherwise, is host.
func seated(t *testing.T, state proto.Room) (*room, *fakeGame) {
	t.Helper()
	r, fake := (&app{ctx: t.Context(), width: 80, height: 24}).openRoom(), &fakeGame{}
	t.Cleanup(r.workers.Wait)
	if state.Policy == "" {
		state.Host = "me"
	}
	u := live.Update{State: stateOf(t, state)}
	u.Chat = []proto.Chat{{Name: strings.Repeat("名", 32), Text: strings.Repeat("long ", 100)}}
	r.onUpdate(fake, u)
	return r, fake
}

// typeKeys presses a key for each character, and enter for a newline.
func typeKeys(a *app, text string) {
	for _, r := range text {
		if r == '\n' {
			a.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
		} else {
			a.Update(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
}

func shown(a *app) string { return ansi.Strip(a.View().Content) }

func wantShown(t *testing.T, a *app, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(shown(a), part) {
			t.Errorf("%q is not on the screen:\n%s", part, shown(a))
		}
	}
}

func wantHidden(t *testing.T, a *app, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(shown(a), part) {
			t.Errorf("%q is on the screen:\n%s", part, shown(a))
		}
	}
}

// wantFits draws the page on screens of several sizes, of which the last is the usual one.
func wantFits(t *testing.T, a *app) {
	t.Helper()
	for _, size := range []tea.WindowSizeMsg{{}, {Width: 1, Height: 1}, {Width: 7, Height: 4}, {Width: 64, Height: 6}, {Width: 5, Height: 30}, {Width: 80, Height: 24}} {
		a.Update(size)
		a.Update(tea.MouseMotionMsg{X: size.Width / 2, Y: size.Height / 2})
		lines := strings.Split(a.View().Content, "\n")
		if len(lines) > max(size.Height, 1) || slices.ContainsFunc(lines, func(l string) bool { return ansi.StringWidth(l) > size.Width }) {
			t.Errorf("at %v the screen is\n%s", size, a.View().Content)
		}
	}
}
