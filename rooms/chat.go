package rooms

import (
	"bytes"
	"crypto/rand"
	"slices"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

type chatLine struct {
	table.Line
	id   string
	data []byte // as it is stored
	held bool   // the players on this node have not been sent it
}

func newID() string { return rand.Text() }

// say stores a line of chat. Members hear it when the copy reads it back, so all hear one order.
func (r *room) say(since arrival, m *Member, cmd *proto.Command) (err error) {
	defer func() { r.noteFailure(err) }()
	if r.service.config.ChatOff {
		return proto.Refuse(proto.ChatClosed, "rooms.chat_off")
	}
	if err := table.Allow(table.Talk, m.person, table.Person{}); err != nil {
		return err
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
	if line.Spectator && !slices.ContainsFunc(r.chat, func(l chatLine) bool { return l.Player == line.Player && l.Spectator }) {
		r.remember([]string{namedIn(line.Player)}, 0)
	}
	if err := r.service.store.Say(uncancelled, r.code, store.Line{ID: id, Data: data}); err != nil {
		return err
	}
	r.bill.Keep()
	return r.catchUp(r.arrive())
}

// readChat takes in the stored lines, and announces those that are new. If any has been amended or
// removed, the members get the whole chat again.
func (r *room) readChat(stored []store.Line) error {
	chat, amended, kept := make([]chatLine, len(stored)), false, 0
	for i, line := range stored {
		known := slices.IndexFunc(r.chat, func(l chatLine) bool { return l.id == line.ID })
		if known >= 0 {
			if chat[i], kept = r.chat[known], kept+1; bytes.Equal(chat[i].data, line.Data) {
				continue
			}
		}
		decoded, err := table.DecodeLine(line.Data)
		if err != nil {
			return err
		}
		chat[i] = chatLine{decoded, line.ID, line.Data, r.table.Holds(decoded)}
		if known >= 0 {
			amended = true
		} else {
			r.sendLine(chat[i], chat[i].recipients())
		}
	}
	// Only a full chat loses lines by itself.
	if amended || kept < len(r.chat) && len(chat) < store.ChatLines {
		lines := slices.Clone(chat)
		r.audience.sendEach(toPeople, func(m *Member) []byte { return proto.EncodeEvent(&proto.ChatLog{Chat: m.heardOf(lines)}) })
	}
	r.chat = chat
	return nil
}

func (r *room) sendLine(line chatLine, to recipients) {
	data := proto.EncodeEvent(line.Event())
	r.audience.sendEach(to, func(m *Member) []byte {
		if !m.hears(line) {
			return nil
		}
		return data
	})
}

// amendChat stores each line as amend returns it, and removes those that do not stay.
func (r *room) amendChat(amend func(table.Line) (_ table.Line, stays bool)) error {
	var amended []store.Line
	for _, line := range r.chat {
		if next, stays := amend(line.Line); !stays {
			amended = append(amended, store.Line{ID: line.id})
		} else if next != line.Line {
			amended = append(amended, store.Line{ID: line.id, Data: next.Encode()})
		}
	}
	if len(amended) == 0 {
		return nil
	}
	if err := r.service.store.Amend(uncancelled, r.code, amended); err != nil {
		return err
	}
	return r.catchUp(r.arrive())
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
			r.sendLine(line, toPlayers)
		}
	}
}

func (m *Member) hears(line chatLine) bool {
	return table.Allow(table.Talk, table.Person{Player: line.Player}, m.listener) == nil
}

// heardOf returns those of some lines that the member may read.
func (m *Member) heardOf(chat []chatLine) []proto.Chat {
	lines := []proto.Chat{}
	for _, line := range chat {
		if line.recipients()&m.role() != 0 && m.hears(line) {
			lines = append(lines, *line.Event())
		}
	}
	return lines
}
