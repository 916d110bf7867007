package table

import (
	"bytes"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Actor is who gives a command.
type Actor struct {
	Player  string
	Name    string
	Program bool
}

// draft is a copy of a room that is being changed.
type draft struct {
	Table
	world    World
	original *Table
}

// edit returns the entry that a change to a copy of t calls for: nil if it changed nothing.
func (t *Table) edit(w World, change func(*draft) error) ([]byte, error) {
	d := &draft{Table: *t, world: w, original: t}
	d.Seats = slices.Clone(t.Seats)
	d.runClock(w.Now)
	unchanged := d.Snapshot()
	if err := change(d); err != nil {
		return nil, err
	}
	d.settle()
	if entry := d.Snapshot(); !bytes.Equal(entry, unchanged) {
		return entry, nil
	}
	return nil, nil
}

// Decide returns the entry that a valid command calls for, or nil if its effect already holds,
// or a *proto.Error. It does not change t. Call [Table.Advance] first if a deadline has passed.
func (t *Table) Decide(by Actor, cmd *proto.Command, w World) ([]byte, error) {
	if err := t.Admit(by.Player); err != nil {
		return nil, err
	}
	if cmd.Type == proto.CmdMove {
		return t.move(by, *cmd.Game, *cmd.Ply, *cmd.Edge, w.Now)
	}
	if err := t.checkSeat(cmd.Seat); err != nil {
		return nil, err
	}
	return t.edit(w, func(d *draft) error {
		switch cmd.Type {
		case proto.CmdSit:
			return d.sit(by, cmd)
		case proto.CmdStand:
			return d.stand(by, cmd.Seat)
		case proto.CmdName:
			return d.rename(by, cmd)
		case proto.CmdResign:
			return d.resign(by, *cmd.Game, cmd.Seat)
		case proto.CmdRematch:
			return d.askRematch(by, *cmd.Game)
		case proto.CmdStart:
			return d.start(by)
		case proto.CmdRemove:
			return d.remove(by, cmd.Player)
		case proto.CmdSettings, proto.CmdBot:
			return d.configure(by, cmd)
		case proto.CmdReorder, proto.CmdShuffle:
			return d.reorder(by, cmd)
		default:
			return proto.Errorf(proto.BadRequest, "%s is not a command to a room", cmd.Type)
		}
	})
}

// Admit refuses a player whom the host removed.
func (t *Table) Admit(player string) error {
	if slices.Contains(t.Removed, player) {
		return proto.Errorf(proto.Removed, "the host removed you from this room")
	}
	return nil
}

// MayChat refuses a player who may not chat at present.
func (t *Table) MayChat(player string) error {
	switch mode := t.Settings.Chat; {
	case mode == proto.ChatOff:
		return proto.Errorf(proto.ChatClosed, "the host has switched chat off")
	case mode == proto.ChatPlayers && t.SeatOf(player) < 0 && player != t.Host:
		return proto.Errorf(proto.ChatClosed, "the host has kept chat to the players")
	}
	return t.Admit(player)
}
