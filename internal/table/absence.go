package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Presence is the sightings of a room's people, by one node or by several.
type Presence []Sighting

// Connected reports whether a player has a connection open.
func (p Presence) Connected(player string) bool { return p.connectedSince(player) != Never }

// connectedSince returns when a player's present stay began, or Never.
func (p Presence) connectedSince(player string) Time {
	since := Never
	for _, s := range p {
		if s.Player == player && s.Left == 0 {
			since = min(since, s.Came)
		}
	}
	return since
}

// lastSeen returns when a player who is not connected last was, or 0.
func (p Presence) lastSeen(player string) (last Time) {
	for _, s := range p {
		if s.Player == player {
			last = max(last, s.Left)
		}
	}
	return last
}

// after returns the time that is wait after since. Either may be Never.
func after(since, wait Time) Time {
	if since == Never || wait == Never {
		return Never
	}
	return since + wait
}

// awayAt returns when a player who took their place at since becomes away, as things stand.
func (s *State) awayAt(player string, since Time, p Presence) Time {
	if player == "" || p.Connected(player) {
		return Never
	}
	return after(max(since, p.lastSeen(player)), s.awayAfter())
}

func (s *State) away(one seat, w World) bool {
	return w.Now >= s.awayAt(one.Player, one.Since, w.Presence)
}

// waitingSince returns since when some other seated person has been connected, or Never.
func (s *State) waitingSince(one seat, p Presence) Time {
	since := Never
	for _, other := range s.Seats {
		if other.Player != one.Player {
			since = min(since, p.connectedSince(other.Player))
		}
	}
	return since
}

// unseen reports whether a seat's player has not been connected since the game began.
func (s *State) unseen(i int, p Presence) bool {
	one := s.Seats[i]
	return one.person() && !s.moved[i] && !p.Connected(one.Player) && max(one.Since, p.lastSeen(one.Player)) < s.BeganAt
}

// missedAt returns when the game stops waiting for a seat's absent player, as things stand.
func (s *State) missedAt(i int, p Presence) Time {
	one := s.Seats[i]
	away, waiting := s.awayAt(one.Player, one.Since, p), s.waitingSince(one, p)
	switch {
	case !s.running() || one.Resigned || s.Tournament() != "": // in a tournament only the clock decides
		return Never
	case s.Settings.Rated && len(s.Players()) == 1:
		return away
	case waiting == Never, s.unseen(i, p) && !s.owesFirstMove(i):
		return Never
	case one.StandIn || s.Clocks != nil && !s.Settings.Rated:
		return away
	default:
		// Nothing is lost by waiting, so someone who reopens a game does not find it played on at once.
		return max(away, after(waiting, s.awayAfter()))
	}
}

// ifAway returns what a live game comes to for a player who stays away while the others stay, or "" if it waits.
// Every client's question before leaving follows from it.
func (s *State) ifAway() proto.IdleAction {
	switch {
	case s.Status != proto.Playing || s.Slow():
		return ""
	case s.competitive():
		return proto.IdleForfeit
	case len(s.Players()) > 1 && (s.awayAfter() != Never || s.amongStrangers() && s.Clocks == nil):
		return proto.IdleStandIn
	case s.Clocks != nil:
		return proto.IdleForfeit
	}
	return ""
}

// settleAbsences has a bot stand in for each player who is missed, or else ends their game.
func (d *draft) settleAbsences() {
	for i, s := range d.Seats {
		switch missed := d.world.Now >= d.missedAt(i, d.world.Presence); {
		case missed && d.owesFirstMove(i):
			d.finish(proto.Aborted)
		case missed && d.Settings.Rated:
			d.forfeit(i, proto.Abandoned)
		default:
			d.Seats[i].StandIn = missed || s.Idle && d.waitingSince(s, d.world.Presence) != Never
		}
	}
}

// freedAt returns when a waiting room gives up the seat of a player who has gone, as things stand.
func (s *State) freedAt(one seat, p Presence) Time {
	const ownerGrace = 3 * minute // for sending the link from another app
	switch away := s.awayAt(one.Player, one.Since, p); {
	case s.Status != proto.Waiting || !s.Settings.Public || away == Never:
		return Never
	case one.Player == s.Owner:
		return away + max(0, ownerGrace-s.awayAfter())
	default:
		return away
	}
}

// settleWaitingSeats frees the seats of those who have gone from a room that strangers may join.
func (d *draft) settleWaitingSeats() {
	p := d.world.Presence
	for i, s := range d.Seats {
		if d.Quick && s.gone(p) || d.world.Now >= d.freedAt(s, p) {
			d.forgetWithdrawn(s.Player)
			const remembered = 8
			d.Withdrawn = append(slices.Clone(d.Withdrawn[max(0, len(d.Withdrawn)-remembered+1):]), s.Player)
			d.vacate(i)
		}
	}
}

// gone reports whether the seat's player has left since they sat, and is not back.
func (s seat) gone(p Presence) bool {
	return s.person() && !p.Connected(s.Player) && p.lastSeen(s.Player) >= s.Since
}

// beginWhenHere fills the seats, and begins the game as soon as none of its players has gone.
func (d *draft) beginWhenHere() {
	d.fillSeats()
	d.Ready = true
	d.settleReady()
}

func (d *draft) settleReady() {
	d.Ready = d.Ready && d.full()
	gone := func(s seat) bool { return s.gone(d.world.Presence) && s.Since < d.At }
	if d.Ready && (d.Slow() || !slices.ContainsFunc(d.Seats, gone)) {
		d.begin()
	}
}

func (d *draft) forgetWithdrawn(player string) {
	if slices.Contains(d.Withdrawn, player) {
		d.Withdrawn = slices.DeleteFunc(slices.Clone(d.Withdrawn), func(other string) bool { return other == player })
	}
}
