package describe

import (
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// News lists what has changed that neither the board nor the seats' tags make plain.
func News(before, now *live.State) []string {
	if len(before.Room.Seats) != len(now.Room.Seats) {
		return nil
	}
	if !now.SameGame(before) {
		return notStaying(before, now)
	}
	var news []string
	add := func(holds bool, text string) {
		if holds {
			news = append(news, text)
		}
	}
	was, room := &before.Room, &now.Room
	undone := len(was.Moves) - len(room.Moves)
	add(room.Epoch != was.Epoch && undone > 0, Count(undone, "move")+" taken back")
	add(room.Paused && !was.Paused, "the organiser has paused the game")
	add(!room.Paused && was.Paused && room.Status == proto.Playing, "the game goes on")
	add(before.Down != nil && len(before.Mine) > 0 && len(now.Mine) == 0, "your seat was given up while you were away")
	add(now.IsOwner() && !before.IsOwner(), "the room is now yours")
	add(now.IsActingHost() && !before.IsHost(), "you are host until the owner is back")
	add(before.IsActingHost() && room.Host == room.Owner && !now.IsHost(), "the owner is back, and is host again")
	offers, left := func(seat proto.Seat) bool { return seat.Rematch }, func(seat proto.Seat) bool { return seat.Left }
	deserted := slices.ContainsFunc(was.Seats, offers) && slices.ContainsFunc(room.Seats, left) && !slices.ContainsFunc(room.Seats, offers)
	add(deserted, "a player has left, so there is no rematch")
	for i, seat := range room.Seats {
		old := was.Seats[i]
		if slices.Contains(now.Mine, i) {
			played := seat.StandInMoves - old.StandInMoves
			add(before.Down != nil && played > 0, "a bot played "+Count(played, "move")+" for you while you were away")
			continue
		}
		add(seat.Rematch && !old.Rematch, seat.Label+" wants a rematch")
		add(!seat.Rematch && old.Rematch && !deserted, seat.Label+" no longer wants a rematch")
		add(seat.Takeback && !old.Takeback, seat.Label+" asks for a takeback")
	}
	asked := func(seat proto.Seat) bool { return seat.Takeback }
	add(slices.ContainsFunc(was.Seats, asked) && !slices.ContainsFunc(room.Seats, asked) && room.Epoch == was.Epoch, "the takeback is off")
	return news
}

// notStaying tells a player why their rematch has become a wait for someone new.
func notStaying(before, now *live.State) (news []string) {
	if before.Room.Status != proto.Finished || before.Room.Code != now.Room.Code || len(now.Mine) == 0 {
		return nil
	}
	for i, old := range before.Room.Seats {
		if old.Player != "" && now.Room.Seats[i].Empty() {
			news = append(news, old.Label+" is not staying for a rematch")
		}
	}
	return news
}

// IdleWarning says what will happen if the seat on turn does not move, and when. It is "" if nothing will.
func IdleWarning(s *live.State, now time.Time) string {
	room := &s.Room
	if room.IdleIn <= 0 || room.Turn < 0 || room.Paused {
		return ""
	}
	outcome := "the game is aborted"
	switch room.IdleAction {
	case proto.IdleStandIn:
		outcome = "a bot stands in"
	case proto.IdleForfeit:
		outcome = "the game is forfeited"
	default:
	}
	left := TimeLeft(s.Countdown(room.IdleIn, now))
	if slices.Contains(s.Mine, room.Turn) {
		return fmt.Sprintf("move within %s, or %s", left, outcome)
	}
	return fmt.Sprintf("%s has %s to move, or %s", room.Seats[room.Turn].Label, left, outcome)
}
