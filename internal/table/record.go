package table

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// record returns a finished game as it ended, without what has happened in its room since.
func (t *Table) record() *Table {
	return &Table{board: t.board, State: State{
		At: t.At, Created: t.Created, Settings: t.Settings, Quick: t.Quick, Imported: t.Imported, Reserved: t.Reserved,
		Owner: t.Owner, Class: t.Class, Game: t.Game, First: t.First, Drawn: t.Drawn, Seats: t.Played, gameState: t.gameState, progress: t.progress,
	}}
}

// Record returns a finished game as it is kept apart from its room, for [Load].
func (t *Table) Record() []byte {
	r := t.record()
	r.Played = nil
	return r.whole().Encode()
}

// Result is [Table.Record] for the archive, from the change that ends a game. It says which seats are
// accounts' but gives no handle, so that it need not follow a change of one.
func (c *Change) Result() []byte {
	const anyHandle = "@"
	t := &Table{c.State, c.board}
	t.Played = slices.Clone(t.Played)
	for i, s := range t.Played {
		if s.Handle != "" && s.Name == s.Handle {
			t.Played[i].Name = anyHandle
		}
		if s.Handle != "" {
			t.Played[i].Handle = anyHandle
		}
	}
	return t.Record()
}

// GameView is [Table.View], except that a finished game is shown as it ended.
func (t *Table) GameView(code string, w World, spectators int) *proto.Room {
	if t.Status == proto.Finished {
		view := t.record().View(code, World{}, 0)
		if len(t.MoveTimes) == t.ply {
			view.MoveTimes = t.MoveTimes
		}
		return view
	}
	return t.View(code, w, spectators)
}

// PlayedByPeople reports whether a finished game had a person in it.
func (s *State) PlayedByPeople() bool {
	return slices.ContainsFunc(s.Played, func(one seat) bool { return one.Player != "" })
}

// Archive returns the change that follows from the archive having kept one of the room's games. It
// shows what the game did to the players' ratings.
func (t *Table) Archive(kept *proto.Room, w World) *Change {
	return t.adjust(w, func(d *draft) {
		current := kept.Game == d.Game && d.Status == proto.Finished
		if current {
			d.Archived, d.Played = true, slices.Clone(d.Played)
		}
		for i, counted := range kept.Seats {
			switch {
			case counted.RatingChange == nil || d.Reason == proto.Decided || i >= len(d.Seats):
			case current:
				d.Seats[i].Rating, d.Seats[i].RatingChange = counted.Rating, counted.RatingChange
				d.Played[i].Rating, d.Played[i].RatingChange = counted.Rating, counted.RatingChange
			case kept.Game == d.Game-1:
				d.Seats[i].Rating = counted.Rating + *counted.RatingChange
			}
		}
	})
}

// Import returns a game that was played elsewhere, for [Load]. None of its seats is anybody's.
func Import(room *proto.Room) ([]byte, error) {
	t, err := fromView(room)
	if err != nil {
		return nil, err
	}
	t.Imported, t.Game, t.Settings.Rated = true, 1, false
	return t.whole().Encode(), nil
}

// Restore returns the first change of a new log for a room that has left the store, from the
// archive's copy of its last game.
func Restore(room *proto.Room, w World) (*Change, error) {
	if room.Imported {
		return nil, proto.Refuse(proto.NotFound, "rooms.not_found", "code", room.Code)
	}
	t, err := fromView(room)
	if err != nil {
		return nil, err
	}
	t.At, t.Created, t.Quick, t.Owner, t.Class = w.Now, w.Wall.UnixMicro(), room.Quick, room.Owner, room.Class
	t.Archived, t.Trimmed, t.Voided, t.MoveTimes = true, true, room.Voided, room.MoveTimes
	t.Settings.Rated = room.Rated || room.Unrated != "" || room.Policy == proto.Matched && !room.Quick
	if room.Policy == proto.Reserved {
		t.Reserved = &Reservation{Tournament: room.Tournament, FixedNames: room.Tournament != "", Public: room.PublicTournament}
	}
	if t.windClocks(); len(room.Clocks) == len(room.Seats) {
		t.Clocks = room.Clocks
	}
	for i, s := range room.Seats {
		one := &t.Seats[i]
		one.giveTo(Person{Player: s.Player, Alias: s.Alias, Name: s.Name, Program: s.Program, Handle: s.Handle, Rating: s.Rating, Provisional: s.Provisional})
		one.Wins, one.RatingChange = s.Wins, s.RatingChange
	}
	t.Played = slices.Clone(t.Seats)
	for i, s := range t.Seats {
		if t.Seats[i].Left = s.Removed || s.empty(); s.Removed {
			t.Removed = append(t.Removed, s.Player)
		}
	}
	return t.whole(), nil
}

// fromView takes a game's terms, moves and result from the shape in which clients see it.
func fromView(room *proto.Room) (*Table, error) {
	board, err := room.Replay()
	if err != nil {
		return nil, proto.Refuse(proto.BadRequest, "rules.bad_game", "cause", err.Error())
	}
	t := &Table{State: State{
		Settings: settingsOf(room.Options, room.Rated), Game: room.Game, First: room.First, Drawn: room.Drawn,
		gameState: gameState{
			Status: room.Status, GameID: room.GameID, Winners: room.Winners, Reason: room.Reason, Helped: room.Helped, Epoch: room.Epoch,
			StartedAt: unixMilli(room.StartedAt), EndedAt: unixMilli(room.EndedAt), Inherited: min(max(0, room.Inherited), board.Ply()),
			StandInPlies: slices.DeleteFunc(slices.Clone(room.StandInPlies), func(ply int) bool { return ply < 0 || ply >= board.Ply() }),
		},
	}}
	for _, s := range room.Seats {
		t.Seats = append(t.Seats, seat{
			Name: proto.CleanName(s.Name), Bot: s.Bot, seatInGame: seatInGame{Resigned: s.Resigned, TimedOut: s.TimedOut, Removed: s.Removed},
		})
	}
	t.setBoard(board)
	return t, nil
}

func unixMilli(date time.Time) int64 {
	if date.IsZero() {
		return 0
	}
	return date.UnixMilli()
}
