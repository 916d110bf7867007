package rooms

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Conn is a member's connection. Its methods must not block, nor call into this package.
type Conn interface {
	// Send writes frames in order. It may keep the frames, but not the list, and must change neither.
	Send(frames [][]byte)
	// Dismiss tells the client why it cannot stay, and closes the connection.
	Dismiss(why *proto.Error)
	// Silence is called as the member leaves. It returns how long ago the last sign of life came, if
	// the link was lost, and 0 if it was closed.
	Silence() time.Duration
}

// Member is one connection to a room. Do, Refuse and Leave are to be called one at a time.
type Member struct {
	// These do not change, except for the person's name, which room.mu guards.
	room     *room
	conn     Conn
	person   table.Person
	listener table.Person // the person as they joined, for use without the lock
	observer bool

	seated atomic.Bool
	place  int // in audience.members, counted from 1; guarded by audience.mu

	mu   sync.Mutex
	next *frame // the next frame to deliver; nil before the welcome and after the end
}

// Player returns the member's public id.
func (m *Member) Player() string { return m.person.Player }

// Do carries out a command and answers it on the member's connection. It reports whether the
// command added to the room's log, and returns the refusal that was sent, if any.
func (m *Member) Do(cmd *proto.Command) (stored bool, refused error) {
	if err := cmd.Validate(); err != nil || cmd.Type == proto.CmdPing || cmd.Type == proto.CmdHello {
		m.deliver(reply(cmd.ID, err)) // a second hello is one sent again
		return false, err
	}
	r := m.room
	var answer func() (proto.Event, error) // worked out without the room's lock
	dismissals, err := r.workAndSchedule(r.arrive(), func(since arrival) (err error) {
		r.caller = &m.person
		switch cmd.Type {
		case proto.CmdChat:
			return r.say(since, m, cmd)
		case proto.CmdWatchers:
			answer, err = r.askWatchers(since, m)
		case proto.CmdMove:
			stored, err = r.carryOutMove(since, m, cmd)
		case proto.CmdHint:
			if stored, err = r.carryOut(since, m, cmd); err == nil {
				answer = r.hintFor(cmd)
			}
		default:
			stored, err = r.carryOut(since, m, cmd)
		}
		return err
	})
	if answer != nil {
		r.audience.flush(nil, nil)
		var event proto.Event
		if event, err = answer(); err == nil {
			m.deliver(proto.EncodeEvent(event))
		}
	}
	refused = r.service.refusal(r.code, err)
	r.deliver(m, reply(cmd.ID, refused), dismissals)
	return stored, refused
}

// maxSentMoves is how many moves without an epoch a room remembers. If one is taken back and its
// client then sends it again, it must not be played a second time.
const maxSentMoves = 8

// carryOut has the table decide a member's command, and stores the change.
func (r *room) carryOut(since arrival, m *Member, cmd *proto.Command) (stored bool, err error) {
	if cmd, err = r.applyServerRules(since, m, cmd); err != nil {
		return false, err
	}
	stored, err = r.change(since, func(w table.World) (*table.Change, error) {
		change, err := r.table.Decide(m.person, cmd, w)
		if change != nil && change.Epoch > r.table.Epoch {
			change.NoteUndone(r.sentMoves)
		}
		if change != nil && err == nil && !change.IsMove() {
			err = r.checkCompany(m.person, change)
		}
		if change != nil && err == nil {
			err = r.chargeForPairing(cmd, change)
		}
		return change, err
	})
	switch {
	case err != nil:
	case cmd.Type == proto.CmdName && cmd.Seat == nil && m.person.Handle == "":
		m.person.Name, r.shown.watchersChanged = proto.CleanName(cmd.Name), true
	case cmd.Type == proto.CmdMove && cmd.Epoch == nil && cmd.ID != "":
		sent := table.SentMove{Player: m.person.Player, ID: cmd.ID, Ply: *cmd.Ply, Edge: *cmd.Edge}
		if len(r.sentMoves) == maxSentMoves {
			r.sentMoves = slices.Delete(r.sentMoves, 0, 1)
		}
		r.sentMoves = append(r.sentMoves, sent)
	}
	return stored, err
}

// applyServerRules applies the rules that depend on more than the table knows, and returns the command to decide.
func (r *room) applyServerRules(since arrival, m *Member, cmd *proto.Command) (*proto.Command, error) {
	switch {
	case m.person.GeneratedName && cmd.Type == proto.CmdName:
		return nil, proto.Refuse(proto.NotAllowed, "rooms.names_generated")
	case m.person.GeneratedName && cmd.Type == proto.CmdSit:
		unnamed := *cmd
		unnamed.Name = ""
		return &unnamed, nil
	case cmd.Type == proto.CmdHandOver:
		return cmd, r.checkPresent(since, m, cmd.Player)
	}
	return cmd, nil
}

// Refuse answers a command that was not carried out, in order with the room's events.
func (m *Member) Refuse(id string, why *proto.Error) { m.deliver(reply(id, why)) }

func reply(id string, err error) []byte {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		event := *refused
		event.ID = id
		return proto.EncodeEvent(&event)
	}
	if id == "" {
		return nil
	}
	return proto.EncodeEvent(&proto.OK{ID: id})
}
