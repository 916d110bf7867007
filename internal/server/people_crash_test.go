package server_test

import (
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestAnEventThatNoNodeSawReachesTheRoomsAfterARestart(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	node := testkit.StartServer(t, "--data", data)
	s := &scene{T: t}
	s.subject, _ = register(t, node, "Susan")
	s.other, _ = register(t, node, "Owen")
	code, subject := s.seatBoth()
	subject.Close()

	node.Kill()
	command(t, 0, "Suzy", "admin", "rename", "Susan", "Suzy", "--data", data)
	command(t, 0, "closed", "admin", "close", "Suzy", "--data", data)
	node.Restart()
	testkit.Eventually(t, "the room to follow", func() bool {
		room := s.room(code)
		return room.Reason == proto.Resigned && room.Seats[0].Name == "Suzy"
	})
}
