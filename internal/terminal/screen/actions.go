package screen

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/slash"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

// shortcuts returns what can be done just now, the most useful first, but for help and leaving.
func (r *room) shortcuts() shortcuts {
	var all shortcuts
	all.offer(r.Kind == live.OnTV && r.Game == nil, "b", "start a bot match", r.doing("/start"))
	if r.Game != nil {
		r.offerInbox(&all)
		r.offerPlay(&all)
		r.offerRoom(&all)
	}
	all.offer(true, "?", "help", r.openHelp)
	all.offer(true, "q", "leave", r.leave)
	return all
}

func (r *room) offerPlay(all *shortcuts) {
	playing, over := r.canMove(), r.Room.Status == proto.Finished
	asked := r.Any(func(s proto.Seat) bool { return s.Takeback })
	askedOfMe := playing && !asked && slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Takeback })
	all.offer(r.IsIdle(), "s", "take your seat back", r.doing("/sit"))
	all.offer(askedOfMe, "y", "allow takeback", r.doing("/takeback"))
	all.offer(askedOfMe, "d", "decline", r.doing("/takeback no"))
	all.offer(playing && asked, "u", "withdraw takeback", r.doing("/takeback no"))
	all.offer(playing, "←↑↓→", "move", nil)
	all.offer(playing, "space", "draw", func() { r.play(r.cursorEdge()) })

	all.offer(over && r.suggested != "", "p", "play "+describe.Level(r.suggested), r.playSuggested)
	offered := r.Any(func(s proto.Seat) bool { return s.Rematch })
	all.offer(over && offered, "r", "withdraw rematch", r.doing("/rematch no"))
	all.offer(over && !offered && r.canRematch(), "r", "rematch", r.doing("/rematch"))
	awaited := slices.ContainsFunc(r.rematches(), func(offer proto.Need) bool { return offer.Room == r.Room.Code })
	all.offer(over && awaited, "d", "decline", r.doing("/stand"))
	all.offer(over && r.suggested == "" && r.Kind == live.InRoom && r.Room.Quick && len(r.Mine) > 0, "p", "new opponent", r.findNewOpponent)
	all.offer(over && len(r.Room.Moves) > 0, "v", "review", r.openReview)
	handle := r.opponentsHandle()
	all.offer(handle != "", "f", "profile", func() { r.openProfile(handle) })
	all.offer(over && !r.visiting(), "w", "save", func() { r.askToSave(r.Room) })
}

func (r *room) offerRoom(all *shortcuts) {
	status, seated, inRoom := r.Room.Status, len(r.Mine) > 0, r.Kind == live.InRoom
	connected := inRoom || r.Kind == live.OnTV
	mayStart := r.IsHost() || r.Room.Quick && seated && !r.Room.Rated
	casual := r.canMove() && !r.Room.Rated && r.Room.Tournament == ""
	asking := slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Takeback })
	all.offer(inRoom && status == proto.Waiting && mayStart, "b", r.startLabel(), r.doing("/start"))
	all.offer(inRoom && !seated && r.FreeSeat() >= 0, "s", "take a seat", r.doing("/sit"))
	all.offer(connected, "t", "chat", func() { r.ask("say", "", r.say) })
	all.offer(inRoom && r.IsHost(), "o", "host", r.openHostControls)
	all.offer(r.canMove(), "x", "resign", r.confirmResignation)
	all.offer(connected && r.muted, "m", "show spectators", r.doing("/unmute"))
	all.offer(connected && !r.muted && slices.ContainsFunc(r.Chat, r.isSpectators), "m", "hide spectators", r.doing("/mute"))
	all.offer(casual && !asking && len(r.Room.Moves) > r.Room.Inherited, "u", "take back", r.doing("/takeback"))
	all.offer(casual && r.MyTurn() && r.againstBots(), "i", "hint", r.doing("/hint"))
	all.offer(inRoom && seated && status != proto.Playing && r.HasHost(), "s", "stand up", r.doing("/stand"))
	all.offer(r.Link != "", "c", "copy link", r.copyLink)
	all.offer(status == proto.Playing && !r.visiting(), "w", "save", func() { r.askToSave(r.Room) })
	all.offer(connected || seated, "n", "rename", func() { r.ask("your name", "", func(name string) error { return r.slash("/name " + name) }) })
}

// canRematch is false in a tournament, and among matched players once one of them has left.
func (r *room) canRematch() bool {
	deserted := !r.HasHost() && slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Left })
	return r.Kind == live.Local || len(r.Mine) > 0 && r.Room.Tournament == "" && !deserted
}

// againstBots reports whether there is a bot, and no person but this player.
func (r *room) againstBots() bool {
	return slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Bot != "" }) &&
		!slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Bot == "" && s.Player != r.Player })
}

// isSpectators reports whether a chat line is from a spectator other than this player.
func (r *room) isSpectators(line proto.Chat) bool { return line.Spectator && line.Player != r.Player }

func (r *room) startLabel() string {
	if r.FreeSeat() >= 0 {
		return "start with bots"
	}
	return "start"
}

// confirmResignation asks who resigns, where several share the terminal.
func (r *room) confirmResignation() {
	standing := r.Standing()
	if len(standing) == 1 {
		r.confirm("Resign this game?", "Resign", r.doing("/resign"))
		return
	}
	var choices []item
	for _, seat := range standing {
		choices = append(choices, item{label: r.Room.Seats[seat].Label + " resigns", run: r.doing(fmt.Sprint("/resign ", seat+1))})
	}
	r.choose("Who resigns?", choices...)
}

func (r *room) findNewOpponent() {
	terms, server := setting.Of(&r.Room), r.Server
	r.askBeforeLeaving(r.Room.Code, func() {
		r.close(r)
		r.visit(server, func(ctx context.Context, s *online.Service) (live.Game, error) { return s.Play(ctx, terms) })
	})
}

func (r *room) playSuggested() {
	terms, name := r.Room.Options, r.Room.Seats[r.Mine[0]].Name
	r.close(r)
	r.playBot(terms, name, r.suggested)
}

func (r *room) openReview() {
	played, err := study.FromRoom(r.Room)
	if r.warn(err); err == nil {
		r.openReplay(played, played.Game.Ply())
	}
}

func (a *app) askToSave(room proto.Room) {
	a.ask("save as", save.DefaultPath(), func(path string) error { return a.saveGame(path, &room) })
}

func (a *app) saveGame(path string, room *proto.Room) error {
	if a.visiting() {
		return errNoFiles
	}
	path, err := save.Room(path, room)
	if err == nil {
		a.tell("Saved as " + path)
	}
	return err
}

func (r *room) say(text string) error {
	if r.Room.Chat == proto.ChatOff {
		return errors.New("chat is off in this room")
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
	case !r.canMove(), r.Room.Days > 0:
		leave()
	case r.Kept:
		r.game.Close() // now, so that the menu finds it as it is
		leave()
		r.tell("The game is kept, for you to resume.")
	case r.Kind == live.Local && r.Game.Ply() > r.Room.Inherited:
		r.confirm("Abandon this game?", "Abandon it", leave)
	case r.Kind == live.Local:
		leave()
	case r.IfAway() == proto.IdleForfeit:
		r.confirm("Leave? If you stay away, you lose this game.", "Leave", leave)
	case r.IfAway() == proto.IdleStandIn:
		r.confirm("Leave? If you stay away, a bot plays for you.", "Leave", leave)
	default:
		r.confirm("Leave? Your seat is kept, and the game waits.", "Leave", leave)
	}
}

// cursorHelp explains the keys of a board that is played on.
func cursorHelp() []item {
	return []item{
		{label: "arrows, hjkl", value: "move the cursor; with shift, five at a time"},
		{label: "tab", value: "go to the next free edge"},
		{label: "space, enter", value: "draw the edge"},
		{label: "mouse", value: "click near an edge to draw it; the wheel scrolls"},
		{label: "0 1 1 1", value: "type two points, each x then y, to join them"},
		{label: "═══", value: "marks the last turn"},
	}
}

func (r *room) openHelp() {
	items := slices.Concat([]item{
		{value: "Take turns to join two dots. Whoever draws a box's fourth side"},
		{value: "wins the box and goes again. Most boxes wins."},
		{},
	}, cursorHelp(), []item{
		{},
		{label: "t, pgup, pgdown", value: "chat, and scroll it"},
		{label: "m", value: "hide or show what spectators say"},
		{label: "u, y, d, i", value: "ask for a takeback, allow one, decline one; a hint"},
		{label: "x, r, p", value: "resign, rematch, find a new opponent"},
		{label: "v, w", value: "review the game, save it"},
		{label: "f, a, g", value: "the opponent's profile, your challenges, your next slow game"},
		{label: "s, n, c", value: "sit or stand, rename yourself, copy the link"},
		{label: "b, o", value: "start with bots, open the host's controls"},
		{label: "q, ctrl+c", value: "leave the game, quit"},
		{},
	})
	for _, command := range slash.All() {
		items = append(items, item{label: command.Usage(), value: command.Help})
	}
	r.showHelp(items)
}

func (a *app) showHelp(items []item) {
	a.open(&menu{app: a, heading: "Help", width: listWidth, items: func() []item { return items }}, true)
}
