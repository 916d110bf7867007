package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Presence is the sightings of a room's people, by one node or by several.
type Presence []Sighting

// Connected reports whether a player has a connection open.
func (p Presence) Connected(player string) bool {
	return slices.Contains(p, Sighting{Player: player})
}

// awayAt returns when a player who took their place at since becomes away, as things stand.
func (t *Table) awayAt(player string, since Time, p Presence) Time {
	if t.Settings.AwayAfter == 0 || player == "" || p.Connected(player) {
		return Never
	}
	for _, sighting := range p {
		if sighting.Player == player {
			since = max(since, sighting.Left)
		}
	}
	return since + Time(t.Settings.AwayAfter)*second
}

func (t *Table) away(s seat, w World) bool { return w.Now >= t.awayAt(s.Player, s.Since, w.Presence) }

// Advance returns the entry that the time and people's presence call for, or nil.
func (t *Table) Advance(w World) []byte {
	entry, _ := t.edit(w, func(*draft) error { return nil })
	return entry
}

// settle draws the consequences of a change, of the time, and of who is here.
func (d *draft) settle() {
	if d.Status == proto.Finished {
		d.settleRematch()
	}
	if d.Status == proto.Waiting {
		d.settleWaiting()
	}
	if d.flagFalls() <= d.At {
		d.forfeit(d.board.Turn(), proto.Timeout)
	}
	if d.Status == proto.Playing {
		d.settleStandIns()
	}
	if d.Host == "" || d.world.Now >= d.awayAt(d.Host, d.HostSince, d.world.Presence) {
		d.passHost(d.SeatOf(d.Host))
	}
}

func (d *draft) settleRematch() {
	asked := func(s seat) bool { return s.Rematch && !d.away(s, d.world) }
	undecided := func(s seat) bool { return s.person() && !s.Rematch && !d.away(s, d.world) }
	if !slices.ContainsFunc(d.Seats, asked) || slices.ContainsFunc(d.Seats, undecided) {
		return
	}
	if d.nextGame(); d.full() {
		d.begin()
	}
}

func (d *draft) settleWaiting() {
	for i, s := range d.Seats {
		if d.Settings.Public && d.away(s, d.world) {
			d.vacate(i)
		}
	}
	switch {
	case d.Settings.FillAfter == 0 || !d.Attended() || d.full():
		d.FillAt = 0
	case d.FillAt == 0:
		d.FillAt = d.At + Time(d.Settings.FillAfter)*second
	case d.FillAt <= d.At:
		d.begin()
	}
}

func (d *draft) settleStandIns() {
	someoneWaits := slices.ContainsFunc(d.Seats, func(s seat) bool { return d.world.Presence.Connected(s.Player) })
	for i, s := range d.Seats {
		d.Seats[i].StandIn = someoneWaits && !s.Resigned && d.away(s, d.world)
	}
}

// Deadline returns when, after an Advance at w.Now, the next one may have something to do, or a
// player will begin to be shown as away.
func (t *Table) Deadline(w World) Time {
	next := t.TimeUp()
	consider := func(player string, since Time) {
		if at := t.awayAt(player, since, w.Presence); at > w.Now {
			next = min(next, at)
		}
	}
	for _, s := range t.Seats {
		consider(s.Player, s.Since)
	}
	consider(t.Host, t.HostSince)
	return next
}

// Due returns when the room must be looked at even if no node holds it. Going away matters to a
// room that nobody is connected to only where it frees a listed seat. botGrace is how long a bot's
// move may take before another node makes it.
func (t *Table) Due(w World, botGrace Time) Time {
	due := t.TimeUp()
	if _, ok := t.BotTurn(); ok {
		due = t.At + botGrace
	}
	if t.Status == proto.Waiting && t.Settings.Public && t.Settings.AwayAfter > 0 {
		for _, s := range t.Seats {
			if s.person() {
				// A node that is killed tells nobody that its players have left.
				due = min(due, t.awayAt(s.Player, s.Since, w.Presence), w.Now+Time(t.Settings.AwayAfter)*second)
			}
		}
	}
	return due
}

// TimeUp returns when bots fill the waiting room, or the seat on turn runs out of time.
func (t *Table) TimeUp() Time {
	if t.FillAt != 0 {
		return t.FillAt
	}
	return t.flagFalls()
}
