package hub

import (
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// memberHandler serves a room's socket.
type memberHandler struct {
	hub    *Hub
	member *rooms.Member
}

func (h *Hub) acceptMember(w http.ResponseWriter, r *http.Request) {
	given := strings.Clone(r.PathValue("code")) // A substring would keep the whole request line in memory.
	h.accept(w, r, func(s *socket, hello *proto.Command, by table.Person) (socketHandler, error) {
		m := &memberHandler{hub: h}
		err := h.withCode(s.address, given, func(code string) (err error) {
			m.member, err = h.joinRoom(code, hello, by, s)
			return err
		})
		if err == nil && hello.ID != "" {
			_, _ = m.member.Do(hello) // This only sends the ok that its id asks for.
		}
		return m, err
	})
}

func (m *memberHandler) handle(frame []byte) {
	limits, player := m.hub.limits, m.member.Player()
	cmd, err := decodeCommand(frame)
	if over := limits.commands.Check(player); over != nil {
		m.member.Refuse(cmd.ID, counted(m.hub.refusal(over)))
		return
	}
	if err == nil && cmd.Type == proto.CmdChat {
		err = limits.chat.Take(player, 1)
	}
	if err != nil {
		m.member.Refuse(cmd.ID, counted(m.hub.refusal(err)))
	} else if stored, err := m.member.Do(cmd); err != nil {
		_ = counted(m.hub.refusal(err)) // The member has sent it.
	} else if stored && cmd.Type == proto.CmdMove {
		return // the board limits the moves that are played, so a chain of any length may go at any speed
	}
	limits.commands.Charge(player, 1)
}

func (m *memberHandler) leave() { m.member.Leave() }
