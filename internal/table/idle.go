package table

import (
	"cmp"

	"github.com/doublecross/doublecross/proto"
)

// Among strangers, nobody may keep the others waiting by staying connected and not moving.
const (
	firstMoveTime = 30 * second
	idleTime      = 3 * minute // for each move of a game with no clock
	idleWarning   = minute     // how long before that everyone is told
)

// owesFirstMove reports whether a seat's player has yet to show that they mean to play a game that
// others depend on.
func (s *State) owesFirstMove(i int) bool {
	return s.amongStrangers() && !s.moved[i] && (s.competitive() || len(s.Players()) > 1)
}

// idleAt returns when the seat on turn will have taken too long, and what happens then.
func (s *State) idleAt() (Time, proto.IdleAction) {
	if !s.running() || !s.amongStrangers() || s.Slow() || !s.Seats[s.turn].playsInPerson() || s.Seats[s.turn].Idle {
		return Never, ""
	}
	switch inTournament := s.Tournament() != ""; {
	case s.owesFirstMove(s.turn) && inTournament:
		return s.MovedAt + cmp.Or(s.Reserved.FirstMove, firstMoveTime), proto.IdleForfeit
	case s.owesFirstMove(s.turn):
		return s.MovedAt + firstMoveTime, proto.IdleAbort
	case s.Clocks == nil && inTournament:
		return s.MovedAt + idleTime, proto.IdleForfeit
	case s.Clocks == nil && len(s.Players()) > 1:
		return s.MovedAt + idleTime, proto.IdleStandIn
	}
	return Never, ""
}

// warnAt returns when everyone is to be told that the seat on turn must move.
func (s *State) warnAt() Time {
	switch at, _ := s.idleAt(); {
	case at == Never:
		return Never
	case s.owesFirstMove(s.turn):
		return s.MovedAt
	default:
		return at - idleWarning
	}
}

// Warned reports whether the room shows that the seat on turn must move.
func (s *State) Warned(now Time) bool { return now >= s.warnAt() }

// timeoutAborts reports whether the seat on turn has had so little of the game that running out of time would not lose it.
func (s *State) timeoutAborts(p Presence) bool {
	if s.Slow() {
		return s.owesFirstMove(s.turn)
	}
	return s.Reserved == nil && s.unseen(s.turn, p)
}

// settleTurn acts on a seat that has run out of time, or has taken too long.
func (d *draft) settleTurn() {
	idle, action := d.idleAt()
	timeout := d.timeoutAt()
	switch {
	case min(idle, timeout) > d.At:
	case d.Tournament() != "" && d.owesFirstMove(d.turn):
		d.noShow()
	case idle > d.At && d.timeoutAborts(d.world.Presence):
		d.finish(proto.Aborted)
	case idle > d.At:
		d.forfeit(d.turn, proto.Timeout)
	case action == proto.IdleAbort:
		d.finish(proto.Aborted)
	case action == proto.IdleStandIn:
		d.Seats[d.turn].Idle = true
	default:
		d.forfeit(d.turn, proto.Abandoned)
	}
}

// endIdleness gives a player back the seats that a bot took over because they did not move.
func (d *draft) endIdleness(player string) {
	for i, s := range d.Seats {
		if s.Idle && s.Player == player {
			if d.Seats[i].Idle, d.Seats[i].StandIn = false, false; i == d.turn {
				d.MovedAt = d.At
			}
		}
	}
}
