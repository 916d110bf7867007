// Package table gives the line mode, the full-screen mode and bots one view of a game, whether it
// is in a server's room, on its TV, or in this process.
//
// Every name and chat line that comes out of it is safe to print.
package table

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Table is a game to play or watch.
type Table interface {
	// Updates delivers what happens. An update with an Err is the last.
	Updates() <-chan Update
	// Send gives a command. Its outcome arrives after the updates that it caused were queued.
	Send(proto.Command) <-chan error
	// TurnedAway reports whether the player came for a seat and found none.
	TurnedAway() bool
	// Close leaves the table. A seat in a room is kept, to come back to.
	Close()
}

// Kind says where a table is.
type Kind int

// The kinds.
const (
	InRoom Kind = iota
	Local
	OnTV
	Past
)

// State is a table at one moment. Nothing changes it afterwards.
type State struct {
	Kind   Kind
	Room   proto.Room
	Game   *game.Game   // the room's moves, played; nil while nothing is on TV
	Chat   []proto.Chat // the latest lines, oldest first
	Link   string       // the invite link, if there is one
	Return string       // the link by the address in use, which is the one that the token belongs to
	Player string
	Name   string    // what this player is called
	Mine   []int     // the seats that this terminal plays
	At     time.Time // when the room's clocks were read
	Down   error     // why the link is down, while it is
}

// Update is a new state, and what led to it.
type Update struct {
	State
	Event proto.Event // nil unless one caused it
	Err   error       // why the table has ended
}

// MyTurn reports whether this terminal has a move to make.
func (s *State) MyTurn() bool {
	return s.Room.Status == proto.Playing && slices.Contains(s.Mine, s.Room.Turn) && !s.Room.Seats[s.Room.Turn].Resigned
}

// IsHost reports whether this player is in charge of the room.
func (s *State) IsHost() bool { return s.Player != "" && s.Room.Host == s.Player }

// Clock returns the time that a seat has left. The room must have clocks.
func (s *State) Clock(seat int, now time.Time) time.Duration {
	left := time.Duration(s.Room.Clocks[seat]) * time.Millisecond
	if sitter := s.Room.Seats[seat]; seat == s.Room.Turn && sitter.Bot == "" && !sitter.StandIn && !sitter.Resigned {
		left -= now.Sub(s.At)
	}
	return max(left, 0)
}

// feedLength is how far a reader may fall behind: further than all the moves of a 10x10 game.
const feedLength = 256

// feed is a queue of updates for one writer at a time. When it is full the oldest is dropped,
// which costs only narration, since each holds the whole state.
type feed chan Update

func (f feed) Updates() <-chan Update { return f }

func (f feed) push(u Update) {
	for {
		select {
		case f <- u:
			return
		default:
		}
		select {
		case <-f:
		default:
		}
	}
}

// outcome returns a channel that already holds a command's result.
func outcome(err error) <-chan error {
	reply := make(chan error, 1)
	reply <- err
	return reply
}
