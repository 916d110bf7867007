package table

import "github.com/doublecross/doublecross/proto"

// These changes are the server's own, on behalf of a tournament. They do nothing to a room that is
// not reserved, or whose game is over.

func (t *Table) direct(w World, adjust func(*draft)) *Change {
	if t.Reserved == nil || t.Status != proto.Playing {
		return nil
	}
	return t.adjust(w, adjust)
}

// Pause returns the change that stops the game and its clocks, or lets them go on.
func (t *Table) Pause(paused bool, w World) *Change {
	return t.direct(w, func(d *draft) {
		if d.Paused != paused {
			d.Paused, d.MovedAt = paused, d.At
		}
	})
}

// Abort returns the change that ends the game with no result.
func (t *Table) Abort(w World) *Change {
	return t.direct(w, func(d *draft) { d.finish(proto.Aborted) })
}

// Reseat returns the change that gives a player's seat to someone else, or to them under another name.
func (t *Table) Reseat(player string, to Person, w World) *Change {
	return t.direct(w, func(d *draft) {
		if i := d.SeatOf(player); i >= 0 {
			d.Seats[i].giveTo(to)
		}
	})
}
