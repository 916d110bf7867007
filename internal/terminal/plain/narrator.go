package plain

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/slash"
	"github.com/doublecross/doublecross/proto"
)

// narrator tells a game line by line.
type narrator struct {
	*Console
	state live.State
	begun bool
}

// tell prints what an update changed.
func (n *narrator) tell(u live.Update) {
	before, begun := n.state, n.begun
	n.state, n.begun = u.State, true
	if (before.Down == nil) != (u.Down == nil) {
		n.Warn("%s", map[bool]string{true: "reconnected", false: "connection lost, reconnecting"}[u.Down == nil])
	}
	if u.Game == nil {
		if !begun || before.Game != nil {
			n.Say("nothing is on: waiting for a public game")
		}
		return
	}
	switch e := u.Event.(type) {
	case *proto.Chat:
		n.sayChat(e)
	case *proto.Watchers:
		n.sayWatchers()
	case *proto.Hint:
		n.Say("hint: %v", u.Game.Size().Edge(e.Edge))
	default:
		n.sayChanges(&before, u.Event)
	}
}

func (n *narrator) sayChanges(before *live.State, cause proto.Event) {
	now, room := &n.state, &n.state.Room
	arrived := before.Game == nil || before.Room.Code != room.Code
	if arrived {
		n.sayRoom()
	} else if settings := setting.Summary(room); settings != setting.Summary(&before.Room) {
		n.Say("settings: %s", settings)
	}
	if now.Kind != live.Local && room.Status != proto.Finished && (arrived || showSeats(now) != showSeats(before)) {
		n.Say("seats: %s", showSeats(now))
	}
	for _, news := range describe.News(before, now) {
		n.Say("%s", news)
	}
	newPhase := !now.SameGame(before) || before.Room.Status != room.Status
	if room.Status == proto.Waiting {
		n.sayWaiting(newPhase, before)
		return
	}
	if move, ok := cause.(*proto.Move); ok {
		n.sayMove(move)
	}
	if newPhase && room.Status == proto.Playing || arrived || before.Game.Ply() != now.Game.Ply() {
		n.sayBoard(now.Game, describe.Marks(room.Seats))
	}
	n.sayDeadlines(before)
	if newPhase && room.Status == proto.Finished {
		n.sayResult()
	}
}

// sayChat puts a spectator's mark before the name, where no name can imitate or hide it.
func (n *narrator) sayChat(line *proto.Chat) {
	switch {
	case !line.Spectator:
		n.Say("<%s> %s", line.Name, line.Text)
	case !n.muted || line.Player == n.state.Player:
		n.Say("spectator <%s> %s", line.Name, line.Text)
	}
}

func (n *narrator) sayWatchers() {
	list := func(people []proto.Watcher) string {
		var names []string
		for _, person := range people {
			names = append(names, strings.TrimSpace(person.Name+" "+slash.ShortID(person.Player)))
		}
		return strings.Join(names, ", ")
	}
	n.Say("watching: %s", cmp.Or(list(n.state.Watchers), "nobody"))
	if len(n.state.Removed) > 0 {
		n.Say("removed: %s", list(n.state.Removed))
	}
}

func (n *narrator) sayRoom() {
	room := &n.state.Room
	if n.state.Kind != live.Local {
		n.Say("room %s", room.Code)
		n.Say("link %s", n.state.Link)
	}
	n.Say("%s", describe.RoomRules(room))
	if room.Status == proto.Waiting && !room.Quick && address.IsLoopback(n.state.Link) {
		n.Say("the link works on this machine only: to invite others, give --server an address that they can reach")
	}
}

func (n *narrator) sayWaiting(newly bool, before *live.State) {
	if newly {
		n.Say("waiting for the game to start")
	}
	if awaited := describe.Awaited(&n.state.Room); awaited != "" && awaited != describe.Awaited(&before.Room) {
		n.Say("%s", awaited)
	}
	if n.awaitsStart() && (newly || before.FreeSeat() >= 0) {
		n.Say("every seat is taken: /start begins the game")
	}
	if fillIn := n.state.Room.FillIn; fillIn > 0 && (newly || before.Room.FillIn == 0) {
		n.Say("bots fill the empty seats in %d s", (fillIn+999)/1000)
	}
}

// awaitsStart reports whether only this host's word is lacking.
func (n *narrator) awaitsStart() bool {
	return n.state.Room.Status == proto.Waiting && n.state.FreeSeat() < 0 && n.state.IsHost() && describe.Awaited(&n.state.Room) == ""
}

func (n *narrator) sayMove(move *proto.Move) {
	mover := n.state.Room.Seats[move.Seat].Label
	if move.StandIn {
		mover = "a bot, for " + mover + ","
	}
	text := fmt.Sprintf("%s draws %v", mover, n.state.Game.Size().Edge(move.Edge))
	if len(move.Boxes) > 0 {
		text += " and takes " + describe.Count(len(move.Boxes), "box")
	}
	n.Say("%s", text)
	if !n.state.Game.Over() && (len(move.Boxes) > 0 || len(n.state.Room.Clocks) > 0) {
		n.Say("%s", describe.Scores(&n.state))
	}
}

// sayDeadlines announces each limit on the turn once, as it begins.
func (n *narrator) sayDeadlines(before *live.State) {
	now, room := &n.state, &n.state.Room
	if warning := describe.IdleWarning(now, time.Now()); warning != "" && (before.Room.IdleIn == 0 || before.Room.Turn != room.Turn) {
		n.Say("%s", warning)
	}
	if now.IsIdle() && !before.IsIdle() {
		n.Say("a bot is playing for you, since you did not move: /sit takes your seat back")
	}
	if room.Turn >= 0 && !room.Deadline.IsZero() && (room.Turn != before.Room.Turn || !room.Deadline.Equal(before.Room.Deadline)) {
		n.Say("%s is to move by %s", room.Seats[room.Turn].Label, describe.Date(room.Deadline)+describe.Holiday(room))
	}
}

// sayResult ends with who won, which is what a script looks for.
func (n *narrator) sayResult() {
	room := &n.state.Room
	if ending := describe.Ending(room); ending != "" {
		n.Say("%s", ending)
	}
	for _, caveat := range describe.Caveats(room) {
		n.Say("%s", caveat)
	}
	if room.Game > 1 {
		n.Say("seats: %s", showSeats(&n.state))
	}
	n.Say("scores: %s", describe.Scores(&n.state))
	n.Say("%s", describe.Result(room))
}

func showSeats(s *live.State) string {
	seats := describe.Names(s.Room.Seats)
	for seat, name := range seats {
		seats[seat] = fmt.Sprintf("%d %s", seat+1, name)
		if tags := describe.Tags(s, seat); len(tags) > 0 {
			seats[seat] += " (" + strings.Join(tags, ", ") + ")"
		}
	}
	return strings.Join(seats, ", ")
}
