package table

import (
	"slices"
	"time"
)

// A slow game has clocks too. Each holds one turn's days, and is wound again as that turn ends.

// windClocks gives each seat its starting time.
func (s *State) windClocks() {
	s.Clocks = nil
	if initial := Time(s.Settings.Initial)*second + Time(s.Settings.Days)*day; initial > 0 {
		s.Clocks = slices.Repeat([]int{int(initial)}, len(s.Seats))
	}
}

// runClock brings the room up to a time, at the cost of the seat on turn. Afterwards s shares its
// clocks with no other State.
func (s *State) runClock(now Time) {
	s.Clocks = s.clocksAt(now)
	s.At = max(s.At, now)
}

// endTurn passes the turn to the next seat. It follows runClock.
func (s *State) endTurn() {
	if s.Slow() {
		s.windClocks()
	} else if s.Clocks != nil && s.Seats[s.turn].playsInPerson() {
		s.Clocks[s.turn] += s.Settings.Increment * int(second)
	}
	s.turn, s.captures = (s.turn+1)%len(s.Seats), 0
}

func (s *State) clocksAt(now Time) []int {
	clocks := slices.Clone(s.Clocks)
	if s.timeoutAt() != Never {
		clocks[s.turn] = max(0, clocks[s.turn]-int(max(0, now-s.chargedFrom())))
	}
	return clocks
}

// timeoutAt returns when the seat on turn runs out of time.
func (s *State) timeoutAt() Time {
	if !s.running() || s.Clocks == nil || !s.Seats[s.turn].playsInPerson() {
		return Never
	}
	return s.chargedFrom() + Time(s.Clocks[s.turn])
}

// shownClocks returns the clocks as clients see them. A slow game shows turnEnds instead.
func (s *State) shownClocks(now Time) []int {
	if s.Slow() {
		return nil
	}
	return s.clocksAt(now)
}

// turnEnds returns the date by which a slow game's turn must be over, or the zero time.
func (s *State) turnEnds(w World) time.Time {
	if !s.Slow() || s.timeoutAt() == Never {
		return time.Time{}
	}
	return w.Wall.Add(time.Duration(s.timeoutAt()-w.Now) * time.Millisecond).Round(time.Second).UTC()
}
