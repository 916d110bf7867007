package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

func (d *draft) askRematch(by Person, cmd *proto.Command) error {
	switch number := *cmd.Game; {
	case number >= 1 && number < d.Game:
		return nil
	case d.SeatOf(by.Player) < 0:
		return errWatching()
	case d.Status == proto.Playing:
		return proto.Refuse(proto.StillPlaying, "rules.still_on")
	case d.Status == proto.Waiting:
		return d.errNotPlaying()
	case number != d.Game:
		return d.errOtherGame(number)
	case cmd.Cancel:
	case d.Tournament() != "":
		return proto.Refuse(proto.NotAllowed, "rules.no_rematch_in_tournament")
	case d.rematchImpossible():
		return proto.Refuse(proto.NotAllowed, "rules.opponent_left")
	}
	for i, s := range d.Seats {
		if s.heldBy(by.Player) {
			d.Seats[i].Rematch = !cmd.Cancel
		}
	}
	return nil
}

// rematchImpossible reports whether someone has left a room that takes no newcomers.
func (s *State) rematchImpossible() bool {
	return s.Policy() != proto.Hosted && !s.full()
}

// RematchOffered reports whether someone waits for the others to agree to a rematch.
func (s *State) RematchOffered() bool {
	return slices.ContainsFunc(s.Seats, func(one seat) bool { return one.Rematch })
}

// SlowRematchOffered reports whether there is an offer that waits for players who are elsewhere.
func (s *State) SlowRematchOffered() bool { return s.Slow() && s.RematchOffered() }

// settleRematch drops the offers of those who have gone, except in a slow game, and opens the next game
// once all agree. Among equals everyone must ask. A hosted room frees the seat of someone who is away:
// nobody is put in a game that they did not ask for.
func (d *draft) settleRematch() {
	for i, s := range d.Seats {
		d.Seats[i].Rematch = s.Rematch && (d.Slow() || d.world.Presence.Connected(s.Player)) && !d.rematchImpossible()
	}
	undecided := func(s seat) bool {
		return s.person() && !s.Rematch && (d.Policy() != proto.Hosted || !d.away(s, d.world))
	}
	if !d.RematchOffered() || slices.ContainsFunc(d.Seats, undecided) {
		return
	}
	for i, s := range d.Seats {
		if s.person() && !s.Rematch {
			d.vacate(i)
		}
	}
	if d.nextGame(); d.full() {
		d.begin()
	}
}

// nextGame follows a finished game with a waiting one, which the next seat will begin.
func (d *draft) nextGame() {
	d.Previous = &previous{Seats: d.Played, Moves: d.board.Moves(), Movers: movers(d.board)}
	for i, s := range d.Seats {
		if s.RatingChange != nil {
			s.Rating += *s.RatingChange
		}
		if s.seatInGame = (seatInGame{}); s.Left {
			s = seat{}
		}
		d.Seats[i] = s
	}
	d.gameState = gameState{Status: proto.Waiting}
	d.Game++
	d.First++
	d.clearBoard()
}
