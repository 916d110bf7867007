package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// These changes make up for the service's own failures.

// Lockout is a stretch of time in which the service kept a player from moving.
type Lockout struct {
	Player   string
	From, To Time
}

// WhileAbsent cuts a lockout down to its player's present absence, if there is one.
func (p Presence) WhileAbsent(l Lockout) Lockout {
	if l.From = max(l.From, p.lastSeen(l.Player)); p.Connected(l.Player) {
		l.To = l.From
	}
	return l
}

// leastExcused keeps a lockout that goes on from causing one entry after another.
const leastExcused = second

// Excuse returns the change that gives back what lockouts have cost since the latest entry, or nil. It
// comes before [Table.Advance], which would charge it.
func (t *Table) Excuse(lockouts []Lockout, w World) *Change {
	if !t.running() || t.Slow() {
		return nil
	}
	next := t.whole()
	next.Seats, next.Clocks = slices.Clone(t.Seats), slices.Clone(t.Clocks)
	var owed Time
	due := false
	for _, l := range lockouts {
		if l.Player == t.Seats[t.turn].Player {
			owed = max(owed, t.owedFor(l, w.Now))
		}
		// Only in a rated game does an absence cost the game.
		if i, to := t.SeatOf(l.Player), min(l.To, w.Now); i >= 0 && t.Settings.Rated && to-max(l.From, t.Seats[i].Since) >= leastExcused {
			next.Seats[i].Since, due = max(next.Seats[i].Since, to), true
		}
	}
	if !due && owed < leastExcused && (owed == 0 || t.TimeUp() > w.Now) {
		return nil
	}
	if next.MovedAt += owed; t.timeoutAt() != Never {
		next.Clocks[t.turn] += int(owed)
	}
	next.runClock(w.Now)
	return next
}

// owedFor returns how much of the turn's time a lockout of its player has taken.
func (t *Table) owedFor(l Lockout, now Time) Time {
	from, up := max(l.From, t.At), t.TimeUp()
	switch {
	case up == Never || up <= from || min(l.To, now) <= from:
		return 0
	case l.To > now && up <= now:
		return max(now-from, now+leastExcused-up)
	default:
		return min(l.To, now) - from
	}
}

// Resume returns the room as a change, for a store that has lost it or holds an older state of it.
// That store's clock may read anything, so every wait begins again.
func (t *Table) Resume(w World) *Change {
	next := t.whole()
	next.Seats, next.Done = slices.Clone(t.Seats), slices.Clone(t.Done)
	times := []*Time{&next.MovedAt, &next.HostSince}
	for i := range next.Seats {
		times = append(times, &next.Seats[i].Since)
	}
	for i := range next.Done {
		times = append(times, &next.Done[i].At)
	}
	for _, at := range times {
		if *at != 0 {
			*at = w.Now
		}
	}
	next.At, next.FillAt = w.Now, 0
	return next
}

// Progress orders the states of one room: it grows with each game, start, takeback and move.
func (s *State) Progress() int64 {
	progress := int64(s.Game)<<40 | int64(s.Epoch)<<20 | int64(s.ply)
	if s.Status != proto.Waiting {
		progress++
	}
	return progress
}

// Predates reports whether the room is from before the end of a game that the archive has, as after a
// store was restored from a backup. It may have ended that game a second time.
func (s *State) Predates(kept *proto.Room) bool {
	switch ended := unixMilli(kept.EndedAt); {
	case ended < s.Created/1000 || s.Closed: // another room had this code, or this one came from the archive
		return false
	case s.Game != kept.Game:
		return s.Game < kept.Game
	default:
		return s.Status != proto.Finished || s.EndedAt != 0 && s.EndedAt != ended
	}
}
