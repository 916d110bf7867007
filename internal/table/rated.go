package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// showRatings has each seat of a rated room show the rating that its game moves. That depends on who
// else sits down, so a seat keeps all three until the game begins.
func (d *draft) showRatings() {
	bots := slices.ContainsFunc(d.Seats, func(s seat) bool { return s.Bot != "" || s.Program })
	for i := range d.Seats {
		s := &d.Seats[i]
		if s.Ratings != nil && d.Settings.Rated {
			shown := s.Ratings.Of(proto.KindOfRating(d.Settings.Days, bots))
			s.Rating, s.Provisional = shown.Value, shown.Provisional
		}
		if d.Status != proto.Waiting || !d.Settings.Rated {
			s.Ratings = nil
		}
	}
}

// rated reports whether the room's game is shown as rated.
func (s *State) rated() bool {
	unmeasured := !s.Settings.options().RatesLevels() && slices.ContainsFunc(s.Seats, func(one seat) bool { return one.Bot != "" })
	return s.Settings.Rated && !unmeasured && !s.Voided
}

// timeMove notes how long the move that is being made took. Only a rated game keeps that, for moderators.
func (s *State) timeMove() {
	// A game that began before times were kept has too few, and gets no more.
	if s.Settings.Rated && len(s.MoveTimes) == s.ply {
		s.MoveTimes = append(slices.Clip(s.MoveTimes), int(s.At-s.MovedAt))
	}
}

// ShowVoided returns the change that shows whether the archive counts one of the room's games, or nil.
func (t *Table) ShowVoided(kept *proto.Room, w World) *Change {
	return t.adjust(w, func(d *draft) {
		if kept.Game != d.Game || d.Status != proto.Finished {
			return
		}
		d.Voided, d.Played = kept.Voided, slices.Clone(d.Played)
		for i, counted := range kept.Seats[:min(len(kept.Seats), len(d.Seats))] {
			d.Seats[i].RatingChange, d.Played[i].RatingChange = counted.RatingChange, counted.RatingChange
		}
	})
}

// SetClosed returns a moderator's change that closes the room and aborts its game, or that opens it again.
func (t *Table) SetClosed(closed bool, w World) *Change {
	return t.adjust(w, func(d *draft) {
		if closed && d.Status == proto.Playing {
			d.finish(proto.Aborted)
		}
		d.Closed, d.FillAt = closed, 0
	})
}
