package screen

import (
	"context"
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
)

// room is the page of a table.
type room struct {
	*app
	table.State
	ctx   context.Context
	table table.Table // nil until it is open

	board    paint.Board
	pointer  pointer
	pending  []int // edges that are sent but not confirmed, in order
	chatBack int   // how many lines the chat is scrolled back
}

// openTable shows a table, which it opens in the background and closes with the page.
func (a *app) openTable(open func(context.Context) (table.Table, error)) {
	r := &room{app: a}
	r.ctx = a.open(r, false)
	a.workers.Go(func() {
		t, err := open(r.ctx)
		if err != nil {
			a.apply(r.ctx, func() { r.fail(err) })
			return
		}
		defer t.Close()
		for {
			select {
			case <-r.ctx.Done():
				return
			case u := <-t.Updates():
				a.apply(r.ctx, func() { r.onUpdate(t, u) })
			}
		}
	})
}

// fail leaves the table, and says why: on the page below, or else once the terminal is restored.
func (r *room) fail(err error) {
	if r.close(r); len(r.layers) == 0 {
		r.err = err
	}
	r.warn(err)
}

func (r *room) onUpdate(t table.Table, u table.Update) {
	if u.Err != nil {
		r.fail(u.Err)
		return
	}
	if r.table == nil && t.TurnedAway() && u.Room.Status != proto.Finished {
		r.tell("The room is full, so you are watching.")
	}
	before := r.State
	r.table, r.State, r.last = t, u.State, u.State
	if before.Down != nil && u.Down == nil {
		r.tell("Reconnected.")
	}
	if r.notice == notYourTurn && (r.MyTurn() || !r.canMove()) {
		r.notice = ""
	}
	if u.Game == nil {
		return
	}
	if before.Game == nil || before.Room.Code != u.Room.Code || before.Room.Game != u.Room.Game || before.Room.Size() != u.Room.Size() {
		r.pending, r.chatBack = nil, 0
		r.point(middleEdge(u.Game))
	}
	if before.Room.Status == proto.Waiting && u.Room.Status == proto.Playing || before.Room.Status == proto.Finished && r.canMove() {
		if _, typing := r.layers[len(r.layers)-1].page.(*prompt); !typing {
			r.closeOver(r) // a clock may be running behind the dialog
		}
	}
	r.pending = slices.DeleteFunc(r.pending, u.Game.IsDrawn)
	if move, ok := u.Event.(*proto.Move); ok && before.Game != nil && !r.board.Shows(move.Edge) {
		r.point(move.Edge)
	}
}

// send gives a command, and runs a function if it is accepted. A refusal is shown.
func (r *room) send(command proto.Command, accepted func()) {
	reply := r.table.Send(command)
	r.workers.Go(func() {
		select {
		case <-r.ctx.Done():
		case err := <-reply:
			r.apply(r.ctx, func() { r.onReply(command, err, accepted) })
		}
	})
}

func (r *room) onReply(command proto.Command, err error, accepted func()) {
	if command.Type == proto.CmdMove && err != nil {
		r.pending = nil
	}
	if r.warn(err); err == nil && accepted != nil {
		accepted()
	}
}

// slash carries out a command as it would be typed.
func (r *room) slash(line string) error {
	switch strings.ToLower(strings.TrimPrefix(line, "/")) {
	case "quit":
		r.leave()
		return nil
	case "help":
		r.openHelp()
		return nil
	}
	command, err := r.ParseSlash(line)
	switch {
	case err != nil:
	case command.Type == proto.CmdName && r.Kind != table.Local:
		r.send(command, func() { r.warn(r.rename(command.Name)) })
	default:
		r.send(command, nil)
	}
	return err
}

// doing returns a function that carries out a command.
func (r *room) doing(line string) func() { return func() { r.warn(r.slash(line)) } }

// shortcuts returns what can be done just now, the most useful first, but for help and leaving.
func (r *room) shortcuts() []shortcut {
	var all []shortcut
	offer := func(possible bool, key, label string, run func()) {
		if possible {
			all = append(all, shortcut{key, label, run})
		}
	}
	status, seated := r.Room.Status, len(r.Mine) > 0
	inRoom, online := r.Kind == table.InRoom && r.Game != nil, (r.Kind == table.InRoom || r.Kind == table.OnTV) && r.Game != nil
	offer(r.Kind == table.OnTV && r.Game == nil, "b", "start a bot match", r.doing("/start"))
	offer(r.canMove(), "←↑↓→", "move", nil)
	offer(r.canMove(), "space", "draw", func() { r.play(r.cursorEdge()) })
	offer(status == proto.Finished && (seated || r.Kind == table.Local), "r", "rematch", r.doing("/rematch"))
	offer(r.canReview(), "v", "review", r.openReview)
	offer(inRoom && status == proto.Waiting && r.IsHost(), "b", r.startLabel(), r.doing("/start"))
	offer(inRoom && !seated && r.FreeSeat() >= 0, "s", "take a seat", r.doing("/sit"))
	offer(online, "t", "chat", func() { r.ask("say", "", r.say) })
	offer(inRoom && r.IsHost(), "o", "host", r.openHostControls)
	offer(r.canMove(), "x", "resign", func() { r.confirm("Resign this game?", "Resign", r.doing("/resign")) })
	offer(inRoom && seated && status != proto.Playing, "s", "stand up", r.doing("/stand"))
	offer(r.Link != "", "c", "copy link", r.copyLink)
	offer(online || seated, "n", "rename", func() { r.ask("your name", "", func(name string) error { return r.slash("/name " + name) }) })
	offer(true, "?", "help", r.openHelp)
	offer(true, "q", "leave", r.leave)
	return all
}

func (r *room) startLabel() string {
	if r.FreeSeat() >= 0 {
		return "start with bots"
	}
	return "start"
}

func (r *room) press(key tea.KeyPressMsg) {
	name := key.String()
	if i := slices.IndexFunc(r.shortcuts(), func(s shortcut) bool { return s.key == name && s.run != nil }); i >= 0 {
		r.shortcuts()[i].run()
		return
	}
	switch {
	case name == "pgup":
		r.chatBack += chatPage
	case name == "pgdown":
		r.chatBack -= chatPage
	case r.Game == nil:
	case name == "/":
		r.ask("command", "/", r.slash)
	case r.Room.Status != proto.Waiting:
		r.pressOnBoard(key)
	}
}

func (r *room) say(text string) error {
	if r.Room.Chat == proto.ChatOff {
		return errors.New("the host has switched chat off")
	}
	r.chatBack = 0
	return r.slash("/say " + text)
}

func (r *room) copyLink() {
	r.commands = append(r.commands, tea.SetClipboard(r.Link))
	r.tell("Copied, if your terminal allows it: " + r.Link)
}

func (r *room) leave() {
	leave := func() { r.close(r) }
	switch {
	case !r.canMove():
		leave()
	case r.Kind == table.Local && r.Game.Ply() > 0:
		r.confirm("Abandon this game?", "Abandon it", leave)
	case r.Kind == table.Local:
		leave()
	default:
		r.confirm("Leave? Your seat is kept, and the game goes on.", "Leave", leave)
	}
}

func (r *room) openHelp() {
	items := []item{
		{value: "Take turns to join two dots. Whoever draws a box's fourth side"},
		{value: "wins the box and goes again. Most boxes wins."},
		{},
		{label: "arrows, hjkl", value: "move the cursor; with shift, five at a time"},
		{label: "tab", value: "go to the next free edge"},
		{label: "space, enter", value: "draw the edge"},
		{label: "mouse", value: "click near an edge to draw it; the wheel scrolls"},
		{label: "0 1 1 1", value: "type two points, each x then y, to join them"},
		{label: "═══", value: "marks the last turn"},
		{},
		{label: "t, pgup, pgdown", value: "chat, and scroll it"},
		{label: "x, r, v", value: "resign, rematch, review the game"},
		{label: "s, n, c", value: "sit or stand, rename yourself, copy the link"},
		{label: "b, o", value: "host: start with bots, open the host's controls"},
		{label: "q, ctrl+c", value: "leave the table, quit"},
		{},
	}
	for _, slash := range table.Slashes() {
		items = append(items, item{label: slash.Usage(), value: slash.Help})
	}
	r.open(&menu{app: r.app, heading: "Help", width: listWidth, items: func() []item { return items }}, true)
}
