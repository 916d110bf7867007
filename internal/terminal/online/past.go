package online

import (
	"context"
	"errors"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// past is a game that its room has moved on from. It never changes.
type past struct{ live.Feed }

// Revisit goes back to a game: to its room if that still shows it, and else to its final board.
// The player gets their seat back, whatever they were called then.
func (s *Service) Revisit(ctx context.Context, code string, number int) (live.Game, error) {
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
	g, err := live.Check(&room)
	if err != nil {
		return nil, err
	}
	t := past{make(live.Feed, 1)}
	t.Push(live.Update{State: live.State{Kind: live.Past, Room: room, Game: g, Server: s.Server}})
	return t, nil
}

func (past) Send(proto.Command) <-chan error {
	return live.Outcome(errors.New("this game is in the past"))
}
func (past) Close() {}
