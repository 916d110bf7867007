package table

import "github.com/doublecross/doublecross/proto"

// A finished game's log is cut down to one entry if it is long, once other nodes have had time to read it.
const (
	longGame  = 256 // moves
	trimAfter = 5 * second
)

// Advance returns the change that the time and people's presence call for, or nil.
func (t *Table) Advance(w World) *Change { return t.adjust(w, func(*draft) {}) }

// adjust is edit, for what is never refused.
func (t *Table) adjust(w World, adjust func(*draft)) *Change {
	change, _ := t.edit(w, func(d *draft) error { adjust(d); return nil }) // only a command begins a game of bots
	return change
}

// settle draws the consequences of an edit, of the time, and of who is here.
func (d *draft) settle() {
	if d.Closed {
		return
	}
	if d.Status == proto.Finished {
		d.Trimmed = d.Trimmed || d.trimAt() <= d.At
		d.settleRematch()
	}
	if d.Status == proto.Waiting {
		d.settleWaitingSeats()
		d.settleReady()
	}
	if d.Status == proto.Waiting {
		d.settleFilling()
	}
	d.settleHolidays()
	d.settleTurn()
	if d.Takeback != nil && !d.Slow() && !d.world.Presence.Connected(d.Takeback.Agreed[0]) {
		d.Takeback = nil
	}
	if d.Status == proto.Playing {
		d.settleAbsences()
	}
	d.settleHost()
	d.showRatings()
}

func (d *draft) settleFilling() {
	switch {
	case d.Settings.FillAfter == 0 || !d.Attended() || d.full():
		d.FillAt = 0
	case d.FillAt == 0:
		d.FillAt = d.At + Time(d.Settings.FillAfter)*second
	case d.FillAt <= d.At:
		d.beginWhenHere()
	}
}

func (s *State) trimAt() Time {
	if s.Status != proto.Finished || s.Trimmed || s.Closed || s.ply < longGame {
		return Never
	}
	return s.MovedAt + trimAfter
}

// TimeUp returns when the room next changes by itself, whoever is connected.
func (s *State) TimeUp() Time {
	if s.FillAt != 0 {
		return s.FillAt
	}
	idle, _ := s.idleAt()
	return min(s.timeoutAt(), idle, s.trimAt())
}

// TurnDeadline is the part of [State.Deadline] that a move can bring forward.
func (s *State) TurnDeadline() Time { return min(s.TimeUp(), s.warnAt()) }

// Deadline returns when, after an Advance at w.Now, the next one may have something to do, or the
// room will begin to look different.
func (s *State) Deadline(w World) Time {
	next := s.TimeUp()
	consider := func(at Time) {
		if at > w.Now {
			next = min(next, at)
		}
	}
	for i, one := range s.Seats {
		consider(s.awayAt(one.Player, one.Since, w.Presence))
		consider(s.freedAt(one, w.Presence))
		consider(s.missedAt(i, w.Presence))
	}
	consider(s.awayAt(s.Host, s.HostSince, w.Presence))
	consider(s.warnAt())
	return next
}

// Due returns when the room must be looked at even if no node holds it. Going away matters to a
// room that nobody is connected to only where it frees a listed seat. botGrace is how long a bot's
// move may take before another node makes it.
func (s *State) Due(w World, botGrace Time) Time {
	due := s.TimeUp()
	if _, ok := s.BotTurn(); ok {
		due = s.At + botGrace
	}
	if s.Status == proto.Waiting && s.Listed() {
		for _, one := range s.Seats {
			if one.person() {
				// A node that is killed tells nobody that its players have left.
				due = min(due, s.freedAt(one, w.Presence), after(w.Now, s.awayAfter()))
			}
		}
	}
	return due
}
