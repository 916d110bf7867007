package plain

import (
	"fmt"
	"io"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
)

// Narrator tells a game line by line.
type Narrator struct {
	out, progress io.Writer
	state         table.State
	begun         bool
	prompt        string // the one that the cursor is at, or ""
}

// NewNarrator returns a narrator that writes the game to out, and news of the connection to progress.
func NewNarrator(out, progress io.Writer) *Narrator { return &Narrator{out: out, progress: progress} }

// Tell prints what an update changed.
func (n *Narrator) Tell(u table.Update) {
	before, begun := n.state, n.begun
	n.state, n.begun = u.State, true
	if (before.Down == nil) != (u.Down == nil) {
		n.endPrompt()
		_, _ = fmt.Fprintln(n.progress, map[bool]string{true: "reconnected", false: "connection lost, reconnecting"}[u.Down == nil])
	}
	if u.Game == nil {
		if !begun || before.Game != nil {
			n.say("nothing is on: waiting for a public game")
		}
		return
	}
	if line, ok := u.Event.(*proto.Chat); ok {
		n.say("<%s> %s", line.Name, line.Text)
		return
	}

	room, arrived := &u.Room, before.Game == nil || before.Room.Code != u.Room.Code
	if arrived {
		n.sayRoom()
	} else if settings := showSettings(room); settings != showSettings(&before.Room) {
		n.say("settings: %s", settings)
	}
	if u.Kind != table.Local && room.Status != proto.Finished && (arrived || showSeats(&u.State) != showSeats(&before)) {
		n.say("seats: %s", showSeats(&u.State))
	}
	newPhase := arrived || before.Room.Game != room.Game || before.Room.Status != room.Status
	if room.Status == proto.Waiting {
		n.sayWaiting(newPhase, before.Room.FillIn)
		return
	}
	if move, ok := u.Event.(*proto.Move); ok {
		n.sayMove(move)
	}
	if newPhase && room.Status == proto.Playing || arrived || before.Game.Ply() != u.Game.Ply() {
		n.sayBoard()
	}
	if newPhase && room.Status == proto.Finished {
		n.sayResult()
	}
}

func (n *Narrator) sayRoom() {
	room := &n.state.Room
	if n.state.Kind != table.Local {
		n.say("room %s", room.Code)
		n.say("link %s", n.state.Link)
	}
	n.say("%s", table.Rules(room.Size(), room.Opening, room.Clock))
	if room.Status == proto.Waiting && !room.Quick && address.IsLoopback(n.state.Link) {
		n.say("the link works on this machine only: to invite others, give --server an address that they can reach")
	}
}

func (n *Narrator) sayWaiting(newly bool, fillInBefore int) {
	if newly {
		n.say("waiting for the game to start")
	}
	if fillIn := n.state.Room.FillIn; fillIn > 0 && (newly || fillInBefore == 0) {
		n.say("bots fill the empty seats in %d s", (fillIn+999)/1000)
	}
}

func (n *Narrator) sayMove(move *proto.Move) {
	text := fmt.Sprintf("%s draws %v", n.state.Room.Seats[move.Seat].Name, n.state.Game.Size().Edge(move.Edge))
	if len(move.Boxes) > 0 {
		text += " and takes " + table.Count(len(move.Boxes), "box")
	}
	n.say("%s", text)
	if !n.state.Game.Over() && (len(move.Boxes) > 0 || len(n.state.Room.Clocks) > 0) {
		n.say("%s", n.state.Scores())
	}
}

func (n *Narrator) sayBoard() {
	n.say("\n%s", strings.TrimSuffix(board.Text(n.state.Game, table.Names(n.state.Room.Seats)), "\n"))
}

func (n *Narrator) sayResult() {
	room := &n.state.Room
	if ending := table.Ending(room); ending != "" {
		n.say("%s", ending)
	}
	if room.Game > 1 {
		n.say("seats: %s", showSeats(&n.state))
	}
	n.say("scores: %s", n.state.Scores())
	n.say("%s", table.Result(room))
}

func (n *Narrator) say(format string, args ...any) {
	n.endPrompt()
	_, _ = fmt.Fprintf(n.out, format+"\n", args...)
}

// ask shows a prompt, unless the cursor is at it already.
func (n *Narrator) ask(prompt string) {
	if n.prompt != prompt {
		n.endPrompt()
		n.prompt = prompt
		_, _ = io.WriteString(n.out, prompt)
	}
}

func (n *Narrator) endPrompt() {
	if n.prompt != "" {
		n.prompt = ""
		_, _ = io.WriteString(n.out, "\n")
	}
}

func showSeats(s *table.State) string {
	seats := table.Names(s.Room.Seats)
	for seat, name := range seats {
		seats[seat] = fmt.Sprintf("%d %s", seat+1, name)
		if tags := s.Tags(seat); len(tags) > 0 {
			seats[seat] += " (" + strings.Join(tags, ", ") + ")"
		}
	}
	return strings.Join(seats, ", ")
}

func showSettings(room *proto.Room) string {
	parts := []string{room.Size().String()}
	for _, s := range setting.All() {
		if s.Name != setting.Size.Name && s.Name != setting.Seats.Name {
			parts = append(parts, s.Name+" "+proto.CleanText(s.Show(setting.Of(room))))
		}
	}
	return strings.Join(parts, ", ")
}
