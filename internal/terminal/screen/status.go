package screen

import (
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

const reconnecting = "Connection lost. Reconnecting…"

func (r *room) drawStatus(row paint.Canvas) {
	style, text := r.status()
	end := row.Text(0, 0, style, paint.Fit(text, row.W))
	if r.canMove() {
		if edge := r.Game.Size().Edge(r.cursorEdge()).String(); end+len(edge)+2 < row.W {
			row.Right(row.W, 0, paint.Faint, edge)
		}
	}
	if r.MyTurn() && r.Kind != live.Local {
		r.title = yourTurnTitle
	}
}

func (r *room) status() (paint.Style, string) {
	room := &r.Room
	switch {
	case r.Down != nil:
		return paint.Warning, reconnecting
	case room.Status == proto.Finished:
		return r.result()
	case room.Paused:
		return paint.Selected, " Paused by the organiser "
	case r.IsIdle():
		return paint.Warning, "A bot is playing for you: press s to take your seat back"
	case describe.Awaited(room) != "":
		return paint.Plain, describe.Sentence(describe.Awaited(room))
	case room.Status == proto.Waiting && r.FreeSeat() < 0 && r.IsHost():
		return paint.Plain, "Every seat is taken: press b to start"
	case room.Status == proto.Waiting && r.FreeSeat() < 0:
		return paint.Plain, "Waiting for the host to start"
	case room.Turn == game.None && room.Status == proto.Waiting:
		open := len(slices.DeleteFunc(slices.Clone(room.Seats), func(s proto.Seat) bool { return !s.Empty() }))
		return paint.Plain, "Waiting for " + describe.Count(open, "more player")
	case room.Turn == game.None:
		return paint.Plain, ""
	}
	name := room.Seats[room.Turn].Label
	if room.Seats[room.Turn].StandIn {
		name = "A bot, for " + name + ","
	}
	again := len(room.Moves) > 0 && r.Game.DrawnBy(room.Moves[len(room.Moves)-1]) == room.Turn
	switch mine := r.MyTurn() && len(r.Mine) == 1; {
	case mine && again:
		return paint.Fill(room.Turn), " Your box: go again "
	case mine:
		return paint.Fill(room.Turn), " Your turn "
	case again:
		return paint.Ink(room.Turn), name + " goes again"
	}
	return paint.Ink(room.Turn), name + " to move"
}

func (r *room) result() (paint.Style, string) {
	style := paint.Selected
	if len(r.Room.Winners) == 1 {
		style = paint.Fill(r.Room.Winners[0])
	}
	return style, " " + describe.Verdict(&r.Room) + " "
}

// detail returns the line above the status: what is waiting to be sent, what is about to happen,
// or what the result leaves out.
func (r *room) detail() (paint.Style, string) {
	room := &r.Room
	warning := describe.IdleWarning(&r.State, time.Now())
	switch {
	case r.Down != nil && len(r.unsent) > 0:
		var words []string
		for _, command := range r.unsent {
			if word := commandWord(command.Type); !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
		return paint.Bold, "Your " + messages.List(words, "and") + " will be sent when it is back."
	case r.Down != nil:
		return paint.Plain, ""
	case room.Status == proto.Finished:
		notes := describe.Caveats(room)
		if changes := describe.RatingChanges(room); changes != "" {
			notes = append(notes, "ratings: "+changes)
		}
		return paint.Plain, describe.Sentence(strings.Join(notes, "; "))
	case warning != "":
		r.ticking.Store(true)
		return map[bool]paint.Style{false: paint.Faint, true: paint.Bold}[r.MyTurn()], describe.Sentence(warning)
	case !room.Deadline.IsZero():
		return paint.Faint, "This turn ends at " + describe.Date(room.Deadline) + describe.Holiday(room) + "."
	}
	return paint.Plain, ""
}
