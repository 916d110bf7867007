package table

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// These changes are the server's own, on behalf of a tournament.

// Pause returns the change that stops a game that is on, and its clocks, or lets them go on.
func (t *Table) Pause(paused bool, w World) *Change {
	return t.adjust(w, func(d *draft) {
		if d.Status == proto.Playing && d.Paused != paused {
			d.Paused, d.MovedAt = paused, d.At
		}
	})
}

// Verdict is how a tournament ends a game: aborted, resigned by the seat that is not among the winners, or decided.
type Verdict struct {
	Reason  proto.Reason
	Winners []int
}

// Rule returns the change that gives the game a verdict. Only a decision changes a game that is over.
func (t *Table) Rule(v Verdict, w World) *Change {
	return t.adjust(w, func(d *draft) {
		switch {
		case v.Reason == proto.Decided:
			d.decide(v.Winners)
		case d.Status != proto.Playing:
		case v.Reason == proto.Resigned:
			d.forfeit(1-v.Winners[0], proto.Resigned)
		default:
			d.finish(proto.Aborted)
		}
	})
}

func (d *draft) decide(winners []int) {
	if d.Status == proto.Playing {
		d.finish(proto.Aborted)
	}
	d.countWins(-1)
	d.Reason, d.Winners = proto.Decided, slices.Clone(winners)
	d.countWins(1)
	d.Played = slices.Clone(d.Played)
	for i := range d.Seats {
		for _, s := range []*seat{&d.Seats[i], &d.Played[i]} {
			s.Resigned, s.TimedOut, s.RatingChange, s.Wins = false, false, nil, d.Seats[i].Wins
		}
	}
}

// Reseat returns the change that gives a player's seat to someone else, or to them under another name.
// The seat keeps its rating, which the opponent is rated against.
func (t *Table) Reseat(player string, to Person, w World) *Change {
	change := t.adjust(w, func(d *draft) {
		d.eachSeatOf(player, func(_ int, s *seat) {
			to.Rating, to.Provisional = s.Rating, s.Provisional
			s.giveTo(to)
		})
	})
	if change != nil {
		change.erases = true
	}
	return change
}

// ShownAs returns the id under which a player appears in the room.
func (s *State) ShownAs(player string) string {
	if i := s.SeatOf(player); i >= 0 {
		return cmp.Or(s.Seats[i].Alias, player)
	}
	return player
}

// HidesTournament reports whether a game's tournament is named only to its players. Anyone can find a
// rated or public game, and a private tournament's code is all that it takes to join.
func HidesTournament(room *proto.Room) bool {
	return room.Tournament != "" && !room.PublicTournament && (room.Rated || room.Public || room.Voided || room.Unrated != "")
}

// ShownTo returns a game as one person may see it.
func ShownTo(room *proto.Room, player string) *proto.Room {
	if !HidesTournament(room) || player != "" && slices.ContainsFunc(room.Seats, func(s proto.Seat) bool { return s.Player == player }) {
		return room
	}
	shown := *room
	shown.Tournament = ""
	return &shown
}

func (s *State) inPublicTournament() bool { return s.Reserved != nil && s.Reserved.Public }
