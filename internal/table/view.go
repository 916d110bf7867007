package table

import (
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// View returns the room as clients see it.
func (t *Table) View(code string, w World, spectators int) *proto.Room {
	room := &proto.Room{
		Code: code, Class: t.Class, Options: t.Settings.options(), Rated: t.Settings.Rated, Quick: t.Quick, Imported: t.Imported,
		Policy: t.Policy(), Owner: t.Owner, Host: t.Host, Tournament: t.Tournament(), PublicTournament: t.inPublicTournament(), Spectators: spectators,
		Status: t.Status, Paused: t.Paused, Game: t.Game, GameID: t.gameID(code), First: t.First, Seats: t.seatViews(w),
		Drawn: append([]int{}, t.Drawn...), Moves: t.board.Moves(), Movers: movers(t.board),
		Owners: make([]int, t.board.Size().Boxes()), Scores: t.board.Scores(), Turn: game.None,
		StandInPlies: append([]int{}, t.StandInPlies...), Inherited: t.Inherited, Epoch: t.Epoch, Helped: t.Helped,
		Clocks: t.shownClocks(w.Now), Deadline: t.turnEnds(w), StartedAt: date(t.StartedAt), EndedAt: t.endedAt(),
		Winners: append([]int{}, t.Winners...), Reason: t.Reason, IfAway: t.ifAway(),
	}
	room.NoteUnrated()
	room.Rated, room.Voided = t.rated(), t.Voided
	for box := range room.Owners {
		room.Owners[box] = t.board.Owner(box)
	}
	if t.Status == proto.Playing {
		room.Turn = t.turn
	}
	if t.FillAt != 0 {
		room.FillIn = int(max(1, t.FillAt-w.Now))
	}
	if at, action := t.idleAt(); t.Warned(w.Now) {
		room.IdleIn, room.IdleAction = int(max(1, at-w.Now)), action
	}
	room.Result = room.Tell()
	return room
}

func date(unixMilli int64) time.Time {
	if unixMilli == 0 {
		return time.Time{}
	}
	return time.UnixMilli(unixMilli).UTC()
}

// gameID makes up an id, always the same, for a game that the first release began.
func (s *State) gameID(code string) string {
	if s.GameID != "" || s.Status == proto.Waiting || s.Imported {
		return s.GameID
	}
	return Digest(code, fmt.Sprint(s.Created, "/", s.Game))
}

// endedAt dates a game that the first release ended by the store's clock, which outages have set back.
func (s *State) endedAt() time.Time {
	if s.EndedAt != 0 || s.Status != proto.Finished || s.Imported {
		return date(s.EndedAt)
	}
	return date(max(s.At, s.StartedAt, s.Created/1000))
}

func (t *Table) seatViews(w World) []proto.Seat {
	seats := t.State.seatViews(w)
	for i, count := range t.standInMoves() {
		seats[i].StandInMoves = count
	}
	return seats
}

func (s *State) seatViews(w World) []proto.Seat {
	seats := make([]proto.Seat, len(s.Seats))
	for i, one := range s.Seats {
		seats[i] = proto.Seat{
			Name: one.Name, Bot: one.Bot, Player: one.Player, Alias: one.Alias, Program: one.Program,
			Handle: one.Handle, Rating: one.Rating, Provisional: one.Provisional, RatingChange: one.RatingChange,
			Connected: w.Presence.Connected(one.Player), Away: s.away(one, w), StandIn: one.StandIn, Idle: one.Idle,
			Wins: one.Wins, Resigned: one.Resigned, TimedOut: one.TimedOut, Removed: one.Removed, Left: one.Left,
			Rematch: one.Rematch, Takeback: s.agreedToTakeback(one.Player), HolidayUntil: s.holidayAt(one, w),
		}
	}
	LabelSeats(seats)
	return seats
}

// Appearance is what clients see of a room that can change with no entry in its log.
type Appearance struct {
	connected, away [game.MaxSeats]bool
	warnedAtPly     int // 0 if there is no warning, and otherwise counted from 1
}

// Appearance returns a value that differs whenever clients should be sent the room again.
func (s *State) Appearance(w World) (a Appearance) {
	for i, one := range s.Seats {
		a.connected[i], a.away[i] = w.Presence.Connected(one.Player), s.away(one, w)
	}
	if s.Warned(w.Now) {
		a.warnedAtPly = s.ply + 1
	}
	return a
}

// Moved returns the appearance after a move, which ends any warning.
func (a Appearance) Moved() Appearance {
	a.warnedAtPly = 0
	return a
}

// SummaryFor returns the game as it is shown among a player's own, and whether it is one of those.
func (t *Table) SummaryFor(player, code string, w World, spectators int) (proto.Summary, bool) {
	mine := slices.Contains(t.People(), player) && t.Admit(Person{Player: player}) == nil
	present := t.Seats
	if t.Status == proto.Finished {
		t, w, spectators = t.record(), World{}, 0
		mine = mine || slices.Contains(t.Players(), player)
	}
	summary := t.Summary(code, w, spectators)
	summary.Seats, summary.Deadline = t.seatViews(w), t.turnEnds(w)
	for i, s := range present {
		summary.Seats[i].Rematch = s.Rematch
	}
	summary.Scores, summary.Winners, summary.Reason = t.board.Scores(), t.Winners, t.Reason
	summary.Tournament, summary.Helped, summary.Epoch, summary.Voided = t.Tournament(), t.Helped, t.Epoch, t.Voided
	if t.Status == proto.Finished {
		summary.Result = t.View(code, w, spectators).Result
	}
	if t.running() {
		summary.Turn = new(t.turn)
	}
	summary.YourTurn = t.running() && t.Seats[t.turn].Player == player && !t.Seats[t.turn].Resigned
	return summary, mine
}
