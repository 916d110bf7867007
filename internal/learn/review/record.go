package review

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// RecordOf returns the record of a room's game, as far as it has gone.
func RecordOf(room *proto.Room) (record.Record, error) {
	g, err := room.Replay()
	if err != nil {
		return record.Record{}, err
	}
	rec := record.Record{
		Game: g, Ending: record.Ending(room.Reason), Winners: room.Winners,
		ID: room.GameID, Started: room.StartedAt, Ended: room.EndedAt,
		Inherited: room.Inherited, StandIns: room.StandInPlies, Helped: room.Helped,
	}
	for i, seat := range room.Seats {
		rec.Players = append(rec.Players, seat.Name)
		switch {
		case seat.TimedOut:
			rec.Departures = append(rec.Departures, record.Departure{Seat: i, Cause: record.RanOutOfTime})
		case seat.Removed:
			rec.Departures = append(rec.Departures, record.Departure{Seat: i, Cause: record.WasRemoved})
		case seat.Resigned:
			rec.Departures = append(rec.Departures, record.Departure{Seat: i, Cause: record.GaveUp})
		}
	}
	return rec, nil
}

// WriteRecord writes a room's game as a .dots record.
func WriteRecord(w io.Writer, room *proto.Room) error {
	rec, err := RecordOf(room)
	if err != nil {
		return err
	}
	return record.Write(w, rec)
}

// cleanNames returns a record's players by names that are safe to show, and never empty.
func cleanNames(rec record.Record) []string {
	names := make([]string, len(rec.Players))
	for seat, name := range rec.Players {
		names[seat] = cmp.Or(proto.CleanName(name), fmt.Sprintf("Player %d", seat+1))
	}
	return names
}

// Names returns a record's players by names that are safe to show, never empty, and distinct.
func Names(rec record.Record) []string {
	labels, _ := table.Labels(cleanNames(rec))
	return labels
}

// RoomOf returns a record as a room to import.
func RoomOf(rec record.Record) *proto.Room {
	setup := rec.Game.Setup()
	room := &proto.Room{
		Options: proto.DefaultSettings().Options,
		Status:  proto.Playing, First: setup.First, Drawn: setup.Drawn, Moves: rec.Game.Moves(),
		Scores: rec.Game.Scores(), Winners: rec.Winners, Reason: proto.Reason(rec.Ending),
		GameID: rec.ID, StartedAt: rec.Started, EndedAt: rec.Ended,
		Inherited: rec.Inherited, StandInPlies: slices.Clone(rec.StandIns), Helped: rec.Helped,
	}
	room.Cols, room.Rows = setup.Size.Cols, setup.Size.Rows
	if rec.Ending != record.Unfinished {
		room.Status = proto.Finished
	}
	names := cleanNames(rec)
	labels, marks := table.Labels(names)
	for seat, name := range names {
		room.Seats = append(room.Seats, proto.Seat{Name: name, Label: labels[seat], Mark: marks[seat]})
	}
	for _, ply := range rec.StandIns {
		room.Seats[rec.Game.DrawnBy(room.Moves[ply])].StandInMoves++
	}
	for _, d := range rec.Departures {
		seat := &room.Seats[d.Seat]
		seat.Resigned, seat.TimedOut, seat.Removed = d.Cause != record.WasRemoved, d.Cause == record.RanOutOfTime, d.Cause == record.WasRemoved
	}
	return room
}
