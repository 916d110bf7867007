package table

import "github.com/doublecross/doublecross/proto"

// TakesQuickPlayers reports whether this is a room of quick play that still waits for its first game.
func (s *State) TakesQuickPlayers() bool { return s.Quick && s.Status == proto.Waiting && s.Game == 1 }

// AnswersRequest reports whether the room is still the answer to a player's request for a quick
// game: they are seated in its first game, and have yet to move.
func (s *State) AnswersRequest(player string) bool {
	i := s.SeatOf(player)
	return s.Quick && s.Game == 1 && s.Status != proto.Finished && i >= 0 && !s.moved[i] && !s.Seats[i].Resigned
}

// Withdraw returns the change that ends a player's request for a quick game. If the game has begun
// and they have not moved, it is aborted, unless evenIfBegun is false.
func (t *Table) Withdraw(player string, evenIfBegun bool, w World) *Change {
	return t.adjust(w, func(d *draft) {
		d.forgetWithdrawn(player)
		switch {
		case !d.AnswersRequest(player):
		case d.Status == proto.Waiting:
			d.vacate(d.SeatOf(player))
		case evenIfBegun:
			d.finish(proto.Aborted)
		}
	})
}
