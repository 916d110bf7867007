package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

func (d *draft) resign(by Person, cmd *proto.Command) error {
	number, only, seats := *cmd.Game, cmd.Seat, d.Seats
	if number == d.Game-1 && d.Previous != nil {
		seats = d.Previous.Seats
	}
	var meant []int
	for i, s := range seats {
		if s.Player == by.Player && (only == nil || *only == i) {
			meant = append(meant, i)
		}
	}
	switch {
	case len(meant) > 1:
		return proto.Refuse(proto.BadRequest, "rules.which_seat_resigns")
	case len(meant) == 1 && seats[meant[0]].Resigned && (number == d.Game || number == d.Game-1):
		return nil
	case d.SeatOf(by.Player) < 0:
		return errWatching()
	case only != nil && !d.Seats[*only].heldBy(by.Player):
		return proto.Refuse(proto.NotSeated, "rules.not_your_seat", "seat", *only)
	case d.Status != proto.Playing:
		return d.errNotPlaying()
	case number != d.Game:
		return d.errOtherGame(number)
	}
	d.forfeit(meant[0], proto.Resigned)
	return nil
}

// forfeit takes a seat out of the running, and ends the game if that leaves only one.
func (d *draft) forfeit(i int, reason proto.Reason) {
	s := &d.Seats[i]
	s.Resigned, s.TimedOut, s.StandIn, s.Idle = true, reason == proto.Timeout, false, false
	d.Takeback = nil
	if len(slices.DeleteFunc(slices.Clone(d.Seats), func(s seat) bool { return s.Resigned })) == 1 {
		d.finish(reason)
	}
}

// finish ends the game, and fixes its result.
func (d *draft) finish(reason proto.Reason) {
	d.Status, d.Reason, d.Paused, d.Takeback = proto.Finished, reason, false, nil
	if !d.world.Wall.IsZero() {
		d.EndedAt = max(d.StartedAt, d.world.Wall.UnixMilli())
	}
	if reason != proto.Aborted {
		d.Winners = d.leaders()
	}
	d.countWins(1)
	for i, s := range d.Seats {
		if s.Replaces != nil { // the bot played for someone who was removed, and the result is of that seat
			s = *s.Replaces
		}
		s.StandIn, s.Idle = false, false
		d.Seats[i] = s
	}
	d.Played = slices.Clone(d.Seats)
	for i, s := range d.Seats {
		d.Seats[i].Left = s.Removed
	}
}

// countWins adds to each winner's tally in the room, unless a bot moved for them.
func (d *draft) countWins(times int) {
	standInMoves := d.standInMoves()
	for _, winner := range d.Winners {
		if standInMoves[winner] == 0 && d.Seats[winner].Replaces == nil {
			d.Seats[winner].Wins += times
		}
	}
}

// noShow ends a tournament's game whose seat on turn has missed its first move. An opponent who
// never came either does not win by it.
func (d *draft) noShow() {
	for i, s := range d.Seats {
		// Nobody need look at a slow game before their turn.
		came := s.Player == "" || d.Slow() || d.moved[i] || d.world.Presence.Connected(s.Player) || d.world.Presence.lastSeen(s.Player) != 0
		d.Seats[i].Resigned = i == d.turn || !came
	}
	d.finish(proto.NoShow)
}

// leaders returns the seats with the most boxes, among those that have not resigned.
func (t *Table) leaders() (seats []int) {
	best := -1
	for i, score := range t.board.Scores() {
		if t.Seats[i].Resigned || score < best {
			continue
		}
		if score > best {
			best, seats = score, nil
		}
		seats = append(seats, i)
	}
	return seats
}

// standInMoves returns, for each seat, how many of its moves a bot made for a person.
func (t *Table) standInMoves() []int {
	counts := make([]int, len(t.Seats))
	if len(t.StandInPlies) > 0 {
		seats := movers(t.board)
		for _, ply := range t.StandInPlies {
			counts[seats[ply]]++
		}
	}
	return counts
}
