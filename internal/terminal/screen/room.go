package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/slash"
	"github.com/doublecross/doublecross/proto"
)

// room is the page of a game, online or local.
type room struct {
	*app
	live.State
	boardInput
	ctx  context.Context
	game live.Game // nil until it is open

	pending  []int           // edges that are sent but not confirmed, in order
	unsent   []proto.Command // all that await their reply
	chatBack int             // how many lines the chat is scrolled back

	opening   string // what is shown until the game is open
	suggested string // the bot's level that this game's result has made the one to play, or ""

	// ended, if set, is called once the game is over.
	ended func()
}

func (a *app) openRoom() *room {
	r := &room{app: a, opening: "Connecting…"}
	r.page, r.ctx = r, a.open(r, false)
	return r
}

// openGame shows a game, which it opens in the background and closes with the page.
func (a *app) openGame(open func(context.Context) (live.Game, error)) *room {
	r := a.openRoom()
	a.workers.Go(func() {
		g, err := open(r.ctx)
		if err != nil {
			a.apply(r.ctx, func() { a.fail(r, err) })
			return
		}
		defer g.Close()
		for {
			select {
			case <-r.ctx.Done():
				return
			case u := <-g.Updates():
				a.apply(r.ctx, func() { r.onUpdate(g, u) })
			}
		}
	})
	return r
}

func (r *room) onUpdate(g live.Game, u live.Update) {
	if proto.IsRefusal(u.Err, proto.RoomClosed) && u.IsOwner() {
		r.close(r)
		r.last = live.State{} // there is no seat to return to
		r.tell("The room is closed.")
		return
	}
	if u.Err != nil {
		r.fail(r, u.Err)
		return
	}
	before := r.State
	if r.game == nil && u.TurnedAway && u.Room.Status != proto.Finished {
		r.tell("The room is full, so you are watching.")
	}
	r.game, r.State, r.last = g, u.State, u.State
	if u.Game != nil {
		r.revealNewGame(&before)
		r.followMoves(&before, u.Event)
	}
	r.tellNews(&before, u.Event)
	if u.Room.Status != proto.Finished || before.Room.Status == proto.Finished {
		return
	}
	if r.suggested = ""; before.Game != nil && r.Me != nil {
		r.suggested = r.ladder().Note(&r.State)
	}
	if r.suggested != "" {
		r.tell(describe.Sentence(describe.Suggestion(r.suggested)))
	}
	if r.ended != nil {
		r.ended()
	}
}

// revealNewGame closes whatever hides a game that this terminal has just begun to play, since a
// clock may be running. A line that is being typed stays.
func (r *room) revealNewGame(before *live.State) {
	if before.Game == nil || r.Room.Status != proto.Playing || r.SameGame(before) && before.Room.Status == proto.Playing {
		return
	}
	_, typing := r.top().(*prompt)
	switch {
	case r.top() == page(r) || typing:
	case r.canMove() || r.SameGame(before):
		r.closeOver(r)
	case r.Kind != live.OnTV:
		r.tell("A new game has begun in this room.")
	}
}

func (r *room) followMoves(before *live.State, cause proto.Event) {
	if !r.SameGame(before) || before.Room.Size() != r.Room.Size() {
		r.pending, r.chatBack = nil, 0
		r.point(middleEdge(r.Game))
	}
	if r.pending = slices.DeleteFunc(r.pending, r.Game.IsDrawn); before.Room.Epoch != r.Room.Epoch {
		r.pending = nil
	}
	switch e := cause.(type) {
	case *proto.Hint:
		r.point(e.Edge)
	case *proto.Move:
		if before.Game != nil && !r.board.Shows(e.Edge) {
			r.point(e.Edge)
		}
	}
}

func (r *room) tellNews(before *live.State, cause proto.Event) {
	if r.notice == notYourTurn && (r.MyTurn() || !r.canMove()) {
		r.notice = ""
	}
	news := describe.News(before, &r.State)
	if before.Down != nil && r.Down == nil {
		news = slices.Insert(news, 0, "reconnected")
	}
	if hint, ok := cause.(*proto.Hint); ok {
		news = append(news, fmt.Sprintf("hint: %v, where the cursor is", r.Game.Size().Edge(hint.Edge)))
	}
	for i := range news {
		news[i] = describe.Sentence(news[i])
	}
	if len(news) > 0 {
		r.tell(strings.Join(news, " "))
	}
}

// send gives a command, and runs a function if it is accepted. A refusal is shown.
func (r *room) send(command proto.Command, accepted func()) {
	reply := r.game.Send(command)
	r.unsent = append(r.unsent, command)
	r.workers.Go(func() {
		select {
		case <-r.ctx.Done():
		case err := <-reply:
			r.apply(r.ctx, func() { r.onReply(command, err, accepted) })
		}
	})
}

func (r *room) onReply(command proto.Command, err error, accepted func()) {
	i := slices.IndexFunc(r.unsent, func(c proto.Command) bool { return c.Type == command.Type && c.Text == command.Text })
	r.unsent = slices.Delete(r.unsent, i, i+1)
	if command.Type == proto.CmdMove && err != nil {
		r.pending = nil
	}
	switch {
	case proto.IsRefusal(err, proto.Stale):
		// This adds to any news of what happened meanwhile.
		if late := "The game had moved on, so your " + commandWord(command.Type) + " had no effect."; !strings.Contains(r.notice, late) {
			r.tell(strings.TrimSpace(r.notice + " " + late))
		}
	case err != nil:
		r.warn(err)
	case accepted != nil:
		accepted()
	}
}

// commandWord is what a person would call a command.
func commandWord(kind proto.CommandType) string {
	words := map[proto.CommandType]string{proto.CmdMove: "move", proto.CmdResign: "resignation", proto.CmdChat: "chat"}
	return cmp.Or(words[kind], "request")
}

// slash carries out a command as it would be typed.
func (r *room) slash(line string) error {
	switch name, args := slash.Split(line); name {
	case slash.Quit:
		r.leave()
	case slash.Help:
		r.openHelp()
	case slash.Room:
		r.tell("Settings: " + setting.Summary(&r.Room) + ".")
	case slash.Mute, slash.Unmute:
		r.muted = name == slash.Mute
	case slash.Save:
		return r.saveGame(args, &r.Room)
	default:
		return r.sendTyped(line)
	}
	return nil
}

func (r *room) sendTyped(line string) error {
	command, err := slash.Parse(&r.State, line)
	switch {
	case err != nil:
	case command.Type == proto.CmdName && r.Kind != live.Local:
		r.send(command, func() { r.warn(r.rename(command.Name)) })
	case command.Type == proto.CmdWatchers:
		r.openSpectators()
	case r.Begins(command):
		r.askBeforeLeaving(r.Room.Code, func() { r.send(command, nil) })
	default:
		r.send(command, nil)
	}
	return err
}

// doing returns a function that carries out a command.
func (r *room) doing(line string) func() { return func() { r.warn(r.slash(line)) } }

func (r *room) press(key tea.KeyPressMsg) {
	switch name := key.String(); {
	case r.shortcuts().run(name):
	case name == "pgup":
		r.chatBack += chatPage
	case name == "pgdown":
		r.chatBack -= chatPage
	case r.Game == nil:
	case name == "/":
		r.ask("command", "/", r.slash)
	case r.Room.Status != proto.Waiting:
		r.pressOnBoard(r.app, key)
	}
}
