package table

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Contact is a way in which one person can reach another.
type Contact int

// The kinds of contact.
const (
	Meet Contact = iota // by playing, or asking to
	Talk                // by a line of chat
)

// Allow decides whether one person may reach another. Quick play, seats, rematches, challenges and chat
// all ask it. With the zero Person for to, it decides whether from may do such a thing at all.
//
// A block keeps two people from meeting, whichever of them made it, and the refusal does not say which.
// A pupil meets only classmates, and neither writes nor reads chat.
func Allow(c Contact, from, to Person) error {
	switch {
	case from.Closed:
		return cmp.Or(from.WhyClosed, proto.Refuse(proto.NotAllowed, "accounts.closed"))
	case c == Talk && from.Muted:
		return cmp.Or(from.WhyMuted, proto.Refuse(proto.ChatClosed, "rooms.muted"))
	case c == Talk && (from.Class != "" || to.Class != ""):
		return proto.Refuse(proto.ChatClosed, "groups.notForPupils")
	case c == Meet && to.Player != "" && from.Class != to.Class:
		return classmatesOnly()
	case slices.Contains(to.Blocks, from.Player), c == Meet && (to.Closed || slices.Contains(from.Blocks, to.Player)):
		return proto.Refuse(proto.NotAllowed, "people.keptApart")
	}
	return nil
}

func classmatesOnly() error { return proto.Refuse(proto.NotAllowed, "groups.classmatesOnly") }

// CheckClass refuses a player whose class is not the room's. The room keeps its own, so that no
// stranger is seated with a pupil while who is who cannot be looked up.
func (s *State) CheckClass(by Person) error {
	if by.Class != s.Class {
		return classmatesOnly()
	}
	return nil
}

// ClassOnly reports whether a room is a game of a class's tournament, and the person no pupil of that class.
// It then does not exist for them, unless the tournament says otherwise.
func ClassOnly(tournament, class string, by Person) bool {
	return tournament != "" && class != "" && class != by.Class
}

// shelter keeps a class's room from strangers' eyes and words, whatever was asked for.
func (s *State) shelter(options settings) settings {
	if s.Class != "" {
		options.Public, options.Rated, options.Chat = false, false, proto.ChatOff
	}
	return options
}

// Company returns the others whom a player would play, if a change newly seats the player or has them
// ask for a rematch. Otherwise ok is false.
func (s *State) Company(next *Change, player string) (others []string, ok bool) {
	before, after := s.SeatOf(player), next.SeatOf(player)
	if after < 0 || before >= 0 && next.Game == s.Game && (s.Seats[before].Rematch || !next.Seats[after].Rematch) {
		return nil, false
	}
	for _, one := range next.Seats {
		if one.person() && one.Player != player {
			others = append(others, one.Player)
		}
	}
	if next.Owner != "" && next.Owner != player {
		others = append(others, next.Owner)
	}
	return others, true
}
