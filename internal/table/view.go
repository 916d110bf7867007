package table

import (
	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// View returns the room as clients see it.
func (t *Table) View(code string, w World, spectators int) *proto.Room {
	room := &proto.Room{
		Code: code, Options: t.Settings.options(), Status: t.Status, Game: t.Game, First: t.First, Host: t.Host,
		Seats: t.SeatViews(w), Drawn: append([]int{}, t.Drawn...), Moves: t.board.Moves(), Movers: movers(t.board),
		Owners: make([]int, t.board.Size().Boxes()), Scores: t.board.Scores(), Turn: game.None,
		Winners: append([]int{}, t.Winners...), Reason: t.Reason, Spectators: spectators,
		Clocks: t.clocksAt(w.Now), Quick: t.Quick, Imported: t.Imported, StandInPlies: []int{},
	}
	for box := range room.Owners {
		room.Owners[box] = t.board.Owner(box)
	}
	if t.Status == proto.Playing {
		room.Turn = t.board.Turn()
	}
	if t.FillAt != 0 {
		room.FillIn = int(max(1, t.FillAt-w.Now))
	}
	return room
}

// SeatViews returns the seats as clients see them.
func (t *Table) SeatViews(w World) []proto.Seat {
	seats := make([]proto.Seat, len(t.Seats))
	for i, s := range t.Seats {
		seats[i] = proto.Seat{
			Name: s.Name, Bot: s.Bot, Wins: s.Wins, Player: s.Player, Program: s.Program,
			Connected: w.Presence.Connected(s.Player), Away: t.away(s, w),
			StandIn: s.StandIn, Resigned: s.Resigned, Rematch: s.Rematch, Left: s.Left,
		}
	}
	return seats
}

// Summary returns the room as the public lists show it.
func (t *Table) Summary(code string, w World, spectators int) proto.Summary {
	o := t.Settings.options()
	return proto.Summary{
		Code: code, Status: t.Status, Game: t.Game, Cols: o.Cols, Rows: o.Rows, Clock: o.Clock, Opening: o.Opening,
		Seats: t.SeatViews(w), Spectators: spectators,
	}
}

// SummaryFor returns the game as it is shown among a player's own.
func (t *Table) SummaryFor(player, code string, w World, spectators int) proto.Summary {
	summary := t.Summary(code, w, spectators)
	summary.Scores, summary.Winners, summary.Reason = t.board.Scores(), t.Winners, t.Reason
	if t.Status == proto.Playing {
		onTurn := t.Seats[t.board.Turn()]
		summary.YourTurn = onTurn.Player == player && !onTurn.Resigned
	}
	return summary
}

// Listing returns what the public list keeps of the room, for [LoadListing]: nil if it is not listed.
func (t *Table) Listing() []byte {
	if !t.Listed() {
		return nil
	}
	return encodeJSON(kindRoom, state{Created: t.Created, Settings: t.Settings, Status: t.Status, Game: t.Game, Seats: t.Seats})
}

// Listed reports whether the room belongs in the public list.
func (t *Table) Listed() bool { return t.Settings.Public && t.Status != proto.Finished }

// LoadListing reads a listing. The result has no board: it is good only for [Table.Summary].
func LoadListing(data []byte) (Table, error) {
	s, err := decodeJSON[state](kindRoom, data)
	return Table{state: s}, err
}

func settingsOf(o proto.Options) settings {
	s := settings{
		Cols: o.Cols, Rows: o.Rows, Public: o.Public, FillAfter: o.FillAfter, FillWith: o.FillWith,
		AwayAfter: o.AwayAfter, Opening: o.Opening, Chat: o.Chat,
	}
	if o.Clock != nil {
		s.Initial, s.Increment = o.Clock.Initial, o.Clock.Increment
	}
	return s
}

func (s settings) options() proto.Options {
	o := proto.Options{
		Cols: s.Cols, Rows: s.Rows, Public: s.Public, FillAfter: s.FillAfter, FillWith: s.FillWith,
		AwayAfter: s.AwayAfter, Opening: s.Opening, Chat: s.Chat,
	}
	if s.Initial > 0 {
		o.Clock = &proto.Clock{Initial: s.Initial, Increment: s.Increment}
	}
	return o
}

func (s settings) size() game.Size { return game.Size{Cols: s.Cols, Rows: s.Rows} }
