package hub

import (
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/proto"
)

// memberHandler serves a room's socket.
type memberHandler struct {
	hub    *Hub
	member roomapi.Member
}

func (h *Hub) acceptMember(w http.ResponseWriter, r *http.Request) {
	given := strings.Clone(r.PathValue("code")) // A substring would keep the whole request line in memory.
	h.accept(w, r, func(s *socket, hello *proto.Command, by roomapi.Caller) (socketHandler, error) {
		m := &memberHandler{hub: h}
		err := h.withCode(s.address, given, func(code string) (err error) {
			m.member, err = h.rooms.Internal().Join(code, hello, by, s)
			return err
		})
		if err == nil && hello.ID != "" {
			m.member.Do(hello) // This only sends the ok that its id asks for.
		}
		return m, err
	})
}

func (m *memberHandler) handle(frame []byte) {
	limits, player := m.hub.limits, m.member.Player()
	cmd, err := decodeCommand(frame)
	if over := limits.commands.check(player); over != nil {
		m.member.Refuse(cmd.ID, m.hub.refusal(over))
		return
	}
	if err == nil && cmd.Type == proto.CmdChat {
		err = limits.chat.take(player)
	}
	if err != nil {
		m.member.Refuse(cmd.ID, m.hub.refusal(err))
	} else if stored := m.member.Do(cmd); stored && cmd.Type == proto.CmdMove {
		return // the board limits the moves that are played, so a chain of any length may go at any speed
	}
	limits.commands.charge(player, 1)
}

func (m *memberHandler) leave() { m.member.Leave() }
