package rooms

import (
	"crypto/rand"
	"slices"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

type chatLine struct {
	table.Line
	id   string
	held bool // the players on this node have not been sent it
}

func newID() string { return rand.Text() }

// say stores a line of chat. Members hear it when the copy reads it back, so all hear one order.
func (r *room) say(since arrival, m *Member, cmd *proto.Command) (err error) {
	defer func() { r.noteFailure(err) }()
	switch {
	case r.service.config.ChatOff:
		return proto.Refuse(proto.ChatClosed, "rooms.chat_off")
	case m.person.Muted:
		return proto.Refuse(proto.ChatClosed, "rooms.muted")
	}
	if err := r.catchUp(since); err != nil {
		return err
	}
	now, _ := r.clock().estimate()
	line, id := r.table.NewLine(m.person, cmd.Text, now), newID()
	if cmd.ID != "" {
		// Two nodes that are sent the same command derive the same id, and the store keeps one line.
		line.Sent = table.Digest(line.Player, cmd.ID)
		id = line.Sent
		for _, earlier := range r.chat {
			if earlier.Sent != line.Sent {
				continue
			}
			if now-earlier.At < table.ResendWindow {
				return nil
			}
			id = table.Digest(line.Player, earlier.id)
		}
	}
	if err := r.table.MayChat(m.person); err != nil {
		return err
	}
	data := line.Encode()
	if len(r.chat) < store.ChatLines { // later lines replace earlier ones
		if err := r.chargeBytes(len(data)); err != nil {
			return err
		}
	}
	if err := r.service.store.Say(uncancelled, r.code, store.Line{ID: id, Data: data}); err != nil {
		return err
	}
	r.bill.Keep()
	return r.catchUp(r.arrive())
}

// readChat takes in the stored lines, and announces those that are new.
func (r *room) readChat(stored []store.Line) error {
	chat := make([]chatLine, len(stored))
	for i, line := range stored {
		if known := slices.IndexFunc(r.chat, func(l chatLine) bool { return l.id == line.ID }); known >= 0 {
			chat[i] = r.chat[known]
			continue
		}
		decoded, err := table.DecodeLine(line.Data)
		if err != nil {
			return err
		}
		chat[i] = chatLine{decoded, line.ID, r.table.Holds(decoded)}
		r.audience.send(decoded.Event(), chat[i].recipients())
	}
	r.chat = chat
	return nil
}

func (l chatLine) recipients() recipients {
	if l.held {
		return toSpectators
	}
	return toPeople
}

// releaseHeldChat sends the players what spectators said during a game that is now over.
func (r *room) releaseHeldChat() {
	for i, line := range r.chat {
		if line.held && !r.table.Holds(line.Line) {
			r.chat[i].held = false
			r.audience.send(line.Event(), toPlayers)
		}
	}
}

// chatFor returns the lines that a newcomer may read.
func (r *room) chatFor(m *Member) []proto.Chat {
	lines := []proto.Chat{}
	for _, line := range r.chat {
		if line.recipients()&m.role() != 0 {
			lines = append(lines, *line.Event())
		}
	}
	return lines
}
