package rooms

import (
	"crypto/rand"
	"slices"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

type chatLine struct {
	id string
	table.Line
}

func (l chatLine) event() *proto.Chat {
	return &proto.Chat{Player: l.Player, Name: l.Name, Text: l.Text}
}

// say stores a line of chat. Members hear it when the copy reads it back, so all hear one order.
func (r *room) say(arrival uint64, by table.Actor, cmd *proto.Command) error {
	if err := r.catchUp(arrival); err != nil {
		return err
	}
	now, _ := r.clock().estimate()
	line := chatLine{rand.Text(), table.Line{At: now, Player: by.Player, Name: r.table.NameOf(by), Text: proto.CleanText(cmd.Text)}}
	if cmd.ID != "" {
		// Two nodes that are sent the same command derive the same id, and the store keeps one line.
		line.Sent = table.Digest(by.Player, cmd.ID)
		line.id = line.Sent
		for _, earlier := range r.chat {
			if earlier.Sent != line.Sent {
				continue
			}
			if now-earlier.At < table.ResendWindow {
				return nil
			}
			line.id = table.Digest(by.Player, earlier.id)
		}
	}
	if err := r.table.MayChat(by.Player); err != nil {
		return err
	}
	if err := r.service.store.Say(uncancelled, r.code, store.Line{ID: line.id, Data: line.Encode()}); err != nil {
		return err
	}
	return r.catchUp(r.reads.Load())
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
		chat[i] = chatLine{line.ID, decoded}
		r.audience.send(chat[i].event())
	}
	r.chat = chat
	return nil
}
