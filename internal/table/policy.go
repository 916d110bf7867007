package table

import (
	"github.com/doublecross/doublecross/proto"
)

// Policy returns who is in charge of the room. A room keeps its policy for good.
func (s *State) Policy() proto.Policy {
	switch {
	case s.Reserved != nil:
		return proto.Reserved
	case s.Quick || s.Settings.Rated:
		return proto.Matched
	default:
		return proto.Hosted
	}
}

// Tournament returns the code of the tournament that the room belongs to, or "".
func (s *State) Tournament() string {
	if s.Reserved == nil {
		return ""
	}
	return s.Reserved.Tournament
}

// Slow reports whether turns are counted in days.
func (s *State) Slow() bool { return s.Settings.Days > 0 }

// competitive reports whether the result counts beyond the room. Nobody is helped in such a game: by
// a stand-in, a takeback, a hint or a spectator.
func (s *State) competitive() bool { return s.Settings.Rated || s.Tournament() != "" }

// amongStrangers reports whether the players may not know each other, so that none may hold up the rest.
func (s *State) amongStrangers() bool { return s.Settings.Public || s.Policy() != proto.Hosted }

// standInLevel returns the level of a bot that plays for a person. Among strangers it is modest, so
// that leaving is no way to win.
func (s *State) standInLevel() string {
	if s.amongStrangers() && proto.Rank(s.Settings.FillWith) > proto.Rank(proto.Classic) {
		return proto.Classic
	}
	return s.Settings.FillWith
}

// awayAfter returns how long a player may be without a connection before they are away.
func (s *State) awayAfter() Time {
	const leastAmongStrangers = 30 * second // where being away loses a rated game
	switch after := Time(s.Settings.AwayAfter) * second; {
	case after == 0 || s.Slow():
		return Never
	case s.Settings.Rated && s.Settings.Public:
		return max(after, leastAmongStrangers)
	default:
		return after
	}
}
