package table

import (
	"time"

	"github.com/doublecross/doublecross/proto"
)

// A holiday stops a seat's clock in a slow game. It is given as a date, and runs on the store's clock,
// so that an outage lengthens it as it does a turn.

// restUntil gives a seat its player's holiday, which the next settleHolidays begins.
func (s *seat) restUntil(until time.Time) {
	var date int64
	if !until.IsZero() {
		date = until.UnixMilli()
	}
	if s.Holiday != date {
		s.Holiday, s.ClockFrom = date, 0
	}
}

// settleHolidays follows runClock, so a holiday neither gives back nor takes time that has passed.
func (d *draft) settleHolidays() {
	for i := range d.Seats {
		s := &d.Seats[i]
		switch left := s.Holiday - d.world.Wall.UnixMilli(); {
		case s.Holiday == 0:
		case !d.Slow() || s.ClockFrom == 0 && left <= 0:
			s.Holiday, s.ClockFrom = 0, 0
		case s.ClockFrom == 0:
			s.ClockFrom = d.At + left
		}
	}
}

// chargedFrom returns the time from which the seat on turn has yet to be charged.
func (s *State) chargedFrom() Time { return max(s.At, s.Seats[s.turn].ClockFrom) }

// holidayAt returns the end of a seat's holiday as clients see it, or the zero time.
func (s *State) holidayAt(one seat, w World) time.Time {
	if one.ClockFrom <= w.Now || s.Status == proto.Finished {
		return time.Time{}
	}
	return date(one.Holiday)
}
