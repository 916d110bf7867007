package table

import (
	"context"
	"errors"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// past is a game that its room has moved on from. It never changes.
type past struct{ feed }

// Revisit goes back to a game: to its room if that still shows it, and else to its final board.
// The player gets their seat back, whatever they were called then.
func (s *Service) Revisit(ctx context.Context, code string, number int) (Table, error) {
	if room, err := s.Room(ctx, code); err == nil && room.Game == number {
		returning := *s
		returning.Named = false
		// Taking a seat that was left would open the next game, and hide this one.
		seated := slices.ContainsFunc(room.Seats, func(seat proto.Seat) bool { return seat.Player == s.Player() && !seat.Left })
		return returning.enter(ctx, code, seated)
	}
	room, err := s.Game(ctx, code, number)
	if err != nil {
		return nil, s.Explain(err)
	}
	g, err := Check(&room)
	if err != nil {
		return nil, err
	}
	t := past{make(feed, 1)}
	t.push(Update{State: State{Kind: Past, Room: room, Game: g}})
	return t, nil
}

func (past) Send(proto.Command) <-chan error { return outcome(errors.New("this game is in the past")) }
func (past) TurnedAway() bool                { return false }
func (past) Close()                          {}
