package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/proto"
)

// RecordOf returns the record of a room's game, as far as it has gone.
func RecordOf(room *proto.Room) (record.Record, error) {
	g, err := room.Replay()
	if err != nil {
		return record.Record{}, err
	}
	rec := record.Record{Game: g, Ending: record.Ending(room.Reason), Winners: room.Winners}
	for _, seat := range room.Seats {
		rec.Players = append(rec.Players, seat.Name)
	}
	return rec, nil
}

// Names returns a record's players by names that are safe to show, never empty, and numbered where shared.
func Names(rec record.Record) []string {
	names := make([]string, len(rec.Players))
	for seat, name := range rec.Players {
		names[seat] = cmp.Or(proto.CleanName(name), fmt.Sprintf("Player %d", seat+1))
	}
	given := slices.Clone(names)
	for seat, name := range given {
		if slices.Contains(given[:seat], name) || slices.Contains(given[seat+1:], name) {
			names[seat] = fmt.Sprintf("%.*s %d", proto.MaxNameLength-2, name, seat+1)
		}
	}
	return names
}

// RoomOf returns a record as a room to import.
func RoomOf(rec record.Record) *proto.Room {
	setup := rec.Game.Setup()
	room := &proto.Room{
		Options: proto.DefaultSettings().Options,
		Status:  proto.Playing, First: setup.First, Drawn: setup.Drawn, Moves: rec.Game.Moves(),
		Winners: rec.Winners, Reason: proto.Reason(rec.Ending),
	}
	room.Cols, room.Rows = setup.Size.Cols, setup.Size.Rows
	if rec.Ending != record.Unfinished {
		room.Status = proto.Finished
	}
	for _, name := range Names(rec) {
		room.Seats = append(room.Seats, proto.Seat{Name: name})
	}
	return room
}
