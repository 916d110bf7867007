package table

import (
	"crypto/sha256"
	"encoding/base64"
	"reflect"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// draft is a copy of a room that is being changed. Its seats and clocks are its own.
type draft struct {
	Table
	world World
}

// edit returns the change that is made by editing a copy of t and drawing the consequences, or nil
// if the copy ends up the same.
func (t *Table) edit(w World, edit func(*draft) error) (*Change, error) {
	before := t.State
	before.runClock(w.Now)
	d := &draft{Table{before, t.board}, w}
	d.Seats, d.Clocks = slices.Clone(d.Seats), slices.Clone(d.Clocks)
	if err := edit(d); err != nil {
		return nil, err
	}
	d.settle()
	if err := d.admitBots(&before); err != nil {
		return nil, err
	}
	if d.board == t.board && reflect.DeepEqual(&d.State, &before) {
		return nil, nil
	}
	return d.whole(), nil
}

// Decide returns the change that a valid command calls for, or nil if its effect already holds, or a
// *proto.Error. Call [Table.Advance] first if a deadline has passed.
func (t *Table) Decide(by Person, cmd *proto.Command, w World) (*Change, error) {
	if cmd.Type == proto.CmdClose && t.Closed {
		return nil, nil
	}
	if err := t.Admit(by); err != nil {
		return nil, err
	}
	if cmd.Type == proto.CmdMove {
		return t.move(by, cmd, w)
	}
	if cmd.Seat != nil && (*cmd.Seat < 0 || *cmd.Seat >= len(t.Seats)) {
		return nil, proto.Refuse(proto.BadRequest, "rules.no_such_seat", "last", len(t.Seats)-1)
	}
	handle, ok := handlers[cmd.Type]
	if !ok {
		return nil, proto.Refuse(proto.BadRequest, "rules.not_for_a_room", "type", cmd.Type)
	}
	return t.edit(w, func(d *draft) error { return handle(d, by, cmd) })
}

var handlers = map[proto.CommandType]func(*draft, Person, *proto.Command) error{
	proto.CmdSit:      (*draft).sit,
	proto.CmdStand:    (*draft).stand,
	proto.CmdName:     (*draft).rename,
	proto.CmdResign:   (*draft).resign,
	proto.CmdRematch:  (*draft).askRematch,
	proto.CmdTakeback: (*draft).askTakeback,
	proto.CmdHint:     (*draft).askHint,
	proto.CmdStart:    (*draft).start,
	proto.CmdRemove:   (*draft).remove,
	proto.CmdReadmit:  (*draft).readmit,
	proto.CmdHandOver: (*draft).handOver,
	proto.CmdClose:    (*draft).close,
	proto.CmdSettings: (*draft).configure,
	proto.CmdBot:      (*draft).configure,
	proto.CmdReorder:  (*draft).reorder,
	proto.CmdShuffle:  (*draft).reorder,
}

// Admit refuses someone whom the host removed, and everyone once the room is closed.
func (s *State) Admit(who Person) error {
	if who.Player != s.Owner && (slices.Contains(s.Removed, who.Player) || slices.Contains(s.Removed, who.Guest)) {
		return proto.Refuse(proto.Removed, "rules.removed")
	}
	return s.CheckOpen()
}

// CheckOpen refuses a room that its owner has closed.
func (s *State) CheckOpen() error {
	if s.Closed {
		return proto.Refuse(proto.RoomClosed, "rules.room_closed")
	}
	return nil
}

const (
	// ResendWindow is how long a command is known by its id. After it a client may use the id anew.
	ResendWindow = 5 * minute
	maxDone      = 32 // commands that a room knows by their id
)

// isDone reports whether a command with this digest was carried out lately.
func (s *State) isDone(digest string) bool {
	return slices.ContainsFunc(s.Done, func(d done) bool { return d.Digest == digest && s.At-d.At < ResendWindow })
}

func (s *State) markDone(digest string) {
	s.Done = append(slices.Clone(s.Done[max(0, len(s.Done)-maxDone+1):]), done{digest, s.At})
}

// Digest returns a short name for something that a player sent.
func Digest(player, what string) string {
	sum := sha256.Sum256([]byte(player + "\x00" + what))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}

func errWatching() error { return proto.Refuse(proto.NotSeated, "rules.watching") }

func errResigned() error { return proto.Refuse(proto.NotSeated, "rules.seat_resigned") }

func (s *State) errNotPlaying() error {
	if s.Status == proto.Waiting {
		return proto.Refuse(proto.NotPlaying, "rules.not_begun")
	}
	return proto.Refuse(proto.NotPlaying, "rules.game_over")
}

func (s *State) errOtherGame(number int) error {
	return proto.Refuse(proto.Stale, "rules.other_game", "current", s.Game, "game", number)
}
