package screen

import (
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

// callKey leads, from any page, to the live game in which the player is needed.
const callKey = "ctrl+g"

// noteNeeds rings the bell for a game that newly needs the player elsewhere, and tells of a new offer of a rematch.
func (a *app) noteNeeds(needs []proto.Need) {
	before := a.inbox.needs
	a.inbox.needs = needs
	isNew := func(need proto.Need) bool {
		return !slices.ContainsFunc(before, func(old proto.Need) bool { return old.Key == need.Key })
	}
	if slices.ContainsFunc(a.calls(), isNew) {
		a.commands = append(a.commands, tea.Raw("\a"))
	}
	for _, offer := range a.rematches() {
		if isNew(offer) && !offer.Present {
			a.tell(describe.Sentence(describe.Rematch(offer)))
		}
	}
}

// rematches returns the offers, after slow games, that the player has yet to answer.
func (a *app) rematches() []proto.Need {
	return slices.DeleteFunc(slices.Clone(a.inbox.needs), func(n proto.Need) bool { return n.Kind != proto.NeedRematch })
}

// roomInView returns the room whose page is on the screen, perhaps under a dialog, or nil.
func (a *app) roomInView() *room {
	for _, l := range slices.Backward(a.layers) {
		if !l.overlay {
			r, _ := l.page.(*room)
			return r
		}
	}
	return nil
}

// calls returns the live games that need the player and are not on the screen.
func (a *app) calls() []proto.Need {
	r := a.roomInView()
	switch {
	case r == nil:
		return describe.Calls(a.inbox.needs, "")
	case r.game == nil: // it may be that very game which is opening
		return nil
	}
	return describe.Calls(a.inbox.needs, r.Room.Code)
}

// drawCall puts the most pressing call over the top row of any page.
func (a *app) drawCall(c paint.Canvas) {
	calls := a.calls()
	if len(calls) == 0 {
		return
	}
	a.ticking.Store(true)
	a.title = yourTurnTitle
	row := c.Part(0, 0, c.W, 1)
	row.Clear(paint.Selected)
	end := row.Right(row.W-1, 0, paint.Selected, callKey+" go there")
	row.Text(1, 0, paint.Selected, paint.Fit(describe.Sentence(describe.Call(calls[0], time.Now())), end-2))
	a.zones = append(a.zones, zone{name: callKey, bounds: row.Bounds(), click: func(image.Point) { a.answerCall() }})
}

func (a *app) answerCall() {
	calls := a.calls()
	if len(calls) == 0 {
		return
	}
	code := calls[0].Room
	a.askBeforeLeaving(code, func() {
		for _, l := range a.layers {
			if r, ok := l.page.(*room); ok && r.Room.Code == code {
				a.closeOver(r)
				return
			}
		}
		a.goTo(address.Room{Server: a.Server, Code: code}, true)
	})
}

// askBeforeLeaving runs a function that leads to a room or a tournament, once the player has confirmed it if staying
// away would cost them a game elsewhere.
func (a *app) askBeforeLeaving(code string, run func()) {
	if warning := describe.LeavingWarning(describe.AtStake(a.inbox.needs, code).IfAway); warning != "" {
		a.confirm(warning, "Go anyway", run)
	} else {
		run()
	}
}

// asking returns a function that asks in that way before it runs another.
func (a *app) asking(code string, run func()) func() {
	return func() { a.askBeforeLeaving(code, run) }
}

// askBeforeQuitting reports whether it has asked. It does if a game is open that would be lost, unless it is asking already.
func (a *app) askBeforeQuitting() bool {
	const question = "Quit? If you stay away, you lose this game."
	atStake := slices.ContainsFunc(a.layers, func(l layer) bool {
		r, ok := l.page.(*room)
		return ok && r.IfAway() == proto.IdleForfeit
	})
	if m, ok := a.top().(*menu); !atStake || ok && m.heading == question {
		return false
	}
	a.confirm(question, "Quit (ctrl+c again)", func() { a.closeFrom(0) })
	return true
}
