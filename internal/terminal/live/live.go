// Package live gives line mode, the full screen and bots one view of a game, whether it is in a
// server's room, on TV, or in this process.
//
// Every name and chat line in a [State] is safe to print.
package live

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Game is a game to play or watch.
type Game interface {
	// Updates delivers what happens. An update with an Err is the last.
	Updates() <-chan Update
	// Send gives a command. Its outcome arrives after the updates that it caused were queued.
	Send(proto.Command) <-chan error
	// Close leaves the game. A seat in a room is kept, to come back to.
	Close()
}

// Kind says where a game is.
type Kind int

// The kinds.
const (
	InRoom Kind = iota
	Local
	OnTV
	Past
)

// State is a game at one moment. Nothing changes it afterwards.
type State struct {
	Kind Kind
	Room proto.Room // every occupied seat has a label and a mark
	Game *game.Game // the room's moves, played; nil while nothing is on TV
	At   time.Time  // when the room's clocks and countdowns were read

	Player     string
	Name       string // what this player is called
	Mine       []int  // the seats that this terminal plays
	TurnedAway bool   // the player came for a seat and found none
	Kept       bool   // a local game can be left, and resumed

	Server   string          // the address in use, which is the one that the token belongs to
	Link     string          // the invite link, if there is one
	Chat     []proto.Chat    // the latest lines, oldest first
	Watchers []proto.Watcher // as the host last asked for them
	Removed  []proto.Watcher // likewise
	// Dismissed has those whom this terminal asked to remove, under each name that it knew them by.
	Dismissed []proto.Watcher
	Down      error // why the connection is down, while it is
}

// Update is a new state, and what led to it.
type Update struct {
	State
	Event proto.Event // nil unless one caused it
	Err   error       // why the game can no longer be followed
}

// MyTurn reports whether this terminal has a move to make.
func (s *State) MyTurn() bool {
	return slices.Contains(s.Standing(), s.Room.Turn) && !s.Room.Paused && !s.Room.Seats[s.Room.Turn].Idle
}

// Standing returns this terminal's seats that are still in the game under way.
func (s *State) Standing() []int {
	if s.Room.Status != proto.Playing {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Mine), func(seat int) bool { return s.Room.Seats[seat].Resigned })
}

// Any reports whether something holds of one of this terminal's seats.
func (s *State) Any(holds func(proto.Seat) bool) bool {
	return slices.ContainsFunc(s.Mine, func(seat int) bool { return holds(s.Room.Seats[seat]) })
}

// IsIdle reports whether a bot has taken over this terminal's seat because it did not move.
func (s *State) IsIdle() bool {
	return s.Room.Status == proto.Playing && s.Any(func(seat proto.Seat) bool { return seat.Idle })
}

// IsHost reports whether this player is in charge of the room.
func (s *State) IsHost() bool { return s.Player != "" && s.Room.Host == s.Player }

// IsOwner reports whether this player made the room, or was handed it.
func (s *State) IsOwner() bool { return s.Player != "" && s.Room.Owner == s.Player }

// IsActingHost reports whether this player is host only until the owner is back.
func (s *State) IsActingHost() bool { return s.IsHost() && s.Room.Owner != "" && !s.IsOwner() }

// HasHost reports whether the room is of the kind that a host runs.
func (s *State) HasHost() bool {
	return s.Room.Policy != proto.Matched && s.Room.Policy != proto.Reserved
}

// FreeSeat returns the first seat that a newcomer could take, or -1.
func (s *State) FreeSeat() int {
	return slices.IndexFunc(s.Room.Seats, func(seat proto.Seat) bool {
		return seat.Empty() || seat.Left && s.Room.Status == proto.Finished && s.HasHost()
	})
}

// ClockRuns reports whether a seat's clock is running.
func (s *State) ClockRuns(seat int) bool {
	sitter := s.Room.Seats[seat]
	return seat == s.Room.Turn && !s.Room.Paused && sitter.Bot == "" && !sitter.StandIn && !sitter.Resigned
}

// Clock returns the time that a seat has left. The room must have clocks.
func (s *State) Clock(seat int, now time.Time) time.Duration {
	if !s.ClockRuns(seat) {
		now = s.At
	}
	return s.Countdown(s.Room.Clocks[seat], now)
}

// Countdown returns what is left of one of the room's times, which is in milliseconds.
func (s *State) Countdown(ms int, now time.Time) time.Duration {
	return max(time.Duration(ms)*time.Millisecond-now.Sub(s.At), 0)
}

// SameGame reports whether two states are of one game.
func (s *State) SameGame(other *State) bool {
	return s.Game != nil && other.Game != nil && s.Room.Code == other.Room.Code && s.Room.Game == other.Room.Game
}
