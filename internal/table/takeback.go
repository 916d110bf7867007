package table

import (
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// maxTakebacks is how often in one game a player may ask other people for a takeback.
const maxTakebacks = 3

func (d *draft) askTakeback(by Person, cmd *proto.Command) error {
	digest := Digest(by.Player, fmt.Sprint("takeback ", cmd.ID))
	mine := slices.IndexFunc(d.Seats, func(s seat) bool { return s.heldBy(by.Player) && !s.Resigned })
	switch {
	case d.competitive():
		return proto.Refuse(proto.NotAllowed, "rules.no_takebacks")
	case cmd.ID != "" && d.isDone(digest), cmd.Epoch != nil && *cmd.Epoch != d.Epoch && *cmd.Game == d.Game:
		return nil
	case d.SeatOf(by.Player) < 0:
		return errWatching()
	case d.Status != proto.Playing:
		return d.errNotPlaying()
	case mine < 0:
		return errResigned()
	case *cmd.Game != d.Game:
		return d.errOtherGame(*cmd.Game)
	case cmd.Cancel && d.Takeback == nil, !cmd.Cancel && d.agreedToTakeback(by.Player):
		return nil
	case cmd.Cancel:
		d.Takeback = nil
	case d.Takeback != nil:
		d.Takeback = &takeback{d.Takeback.Ply, append(slices.Clip(d.Takeback.Agreed), by.Player)}
	default:
		if err := d.openTakeback(by.Player, &d.Seats[mine]); err != nil {
			return err
		}
	}
	if cmd.ID != "" {
		d.markDone(digest)
	}
	if d.Takeback != nil && !slices.ContainsFunc(d.Seats, d.undecidedOnTakeback) {
		d.takeBack(d.Takeback.Ply)
	}
	return nil
}

func (s *State) agreedToTakeback(player string) bool {
	return s.Takeback != nil && slices.Contains(s.Takeback.Agreed, player)
}

func (s *State) undecidedOnTakeback(one seat) bool {
	return one.person() && !one.Resigned && !s.agreedToTakeback(one.Player)
}

// openTakeback asks to undo a player's last turn, and whatever has followed it.
func (d *draft) openTakeback(player string, theirs *seat) error {
	seats := movers(d.board)
	ply := len(seats) - 1
	for ply >= d.Inherited && !d.Seats[seats[ply]].heldBy(player) {
		ply--
	}
	if ply < d.Inherited {
		return proto.Refuse(proto.NotAllowed, "rules.nothing_to_take_back")
	}
	for ply > d.Inherited && seats[ply-1] == seats[ply] {
		ply--
	}
	d.Takeback = &takeback{ply, []string{player}}
	if !slices.ContainsFunc(d.Seats, d.undecidedOnTakeback) {
		return nil
	}
	if theirs.Takebacks++; theirs.Takebacks > maxTakebacks {
		return proto.Refuse(proto.NotAllowed, "rules.too_many_takebacks", "count", maxTakebacks)
	}
	return nil
}

// takeBack undoes the moves from a ply on. Time that was used stays used, and the increments of the
// turns undone are given back, so that nobody gains time by it.
func (d *draft) takeBack(ply int) {
	seats := append(movers(d.board), d.turn)
	for undone := ply; undone < d.ply && d.Clocks != nil; undone++ {
		seat := seats[undone]
		if seats[undone+1] != seat && d.Seats[seat].Player != "" && !slices.Contains(d.StandInPlies, undone) {
			left := d.Clocks[seat]
			d.Clocks[seat] = max(left-d.Settings.Increment*int(second), min(left, int(second)))
		}
	}
	if d.Slow() {
		d.windClocks()
	}
	d.StandInPlies = slices.DeleteFunc(slices.Clone(d.StandInPlies), func(p int) bool { return p >= ply })
	d.replay(d.board.Moves()[:ply]...)
	d.Takeback, d.MovedAt = nil, d.At
	d.Epoch++
}

// SentMove is a move that a client sent with an id, but with no epoch.
type SentMove struct {
	Player, ID string
	Ply, Edge  int
}

func (m SentMove) digest() string { return Digest(m.Player, fmt.Sprint("move ", m.ID, m.Ply, m.Edge)) }

// NoteUndone makes a change that takes moves back remember which of the given ones it undoes, so
// that they are refused if they are sent again.
func (c *Change) NoteUndone(sent []SentMove) {
	for _, m := range sent {
		if m.Ply >= c.ply && !c.isDone(m.digest()) {
			c.markDone(m.digest())
		}
	}
}

// takenBack reports whether a command was first sent before the latest takeback.
func (s *State) takenBack(by Person, cmd *proto.Command) bool {
	if cmd.Epoch != nil {
		return *cmd.Epoch != s.Epoch
	}
	return s.Epoch > 0 && cmd.Edge != nil && s.isDone(SentMove{by.Player, cmd.ID, *cmd.Ply, *cmd.Edge}.digest())
}

// askHint records that help was used. The caller works out the hint.
func (d *draft) askHint(by Person, cmd *proto.Command) error {
	if d.competitive() || slices.ContainsFunc(d.Seats, func(s seat) bool { return s.Player != "" && s.Player != by.Player }) {
		return proto.Refuse(proto.NotAllowed, "rules.no_hints")
	}
	if err := d.checkTurn(by, cmd); err != nil {
		return err
	}
	d.Helped = true
	return nil
}
