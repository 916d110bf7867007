package live

import (
	"errors"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Check makes a room from a server safe to show, and returns its game. A link may lead to any
// server, so nothing in the room is taken on trust.
func Check(room *proto.Room) (*game.Game, error) {
	room.Code, room.Tournament = proto.CleanText(room.Code), proto.CleanText(room.Tournament)
	room.Opening = game.Opening(proto.CleanName(string(room.Opening)))
	room.Chat = proto.ChatMode(proto.CleanName(string(room.Chat)))
	CleanSeats(room.Seats)
	g, err := room.Replay()
	if err != nil {
		return nil, fmt.Errorf("the server sent an impossible game: %w", err)
	}
	noSeat := func(seat int) bool { return seat < 0 || seat >= len(room.Seats) }
	if slices.ContainsFunc(room.Winners, noSeat) || room.Turn != game.None && room.Turn != g.Turn() ||
		len(room.Clocks) != 0 && len(room.Clocks) != len(room.Seats) {
		return nil, errors.New("the server sent an impossible game: its turn, winners or clocks do not fit")
	}
	room.Scores = g.Scores()
	return g, nil
}

// CleanSeats makes the text in seats from a server safe to print.
func CleanSeats(seats []proto.Seat) {
	for i := range seats {
		seat := &seats[i]
		seat.Name, seat.Bot, seat.Handle = proto.CleanName(seat.Name), proto.CleanName(seat.Bot), proto.CleanName(seat.Handle)
		seat.Label, seat.Mark = proto.CleanText(seat.Label), proto.CleanName(seat.Mark)
	}
}
