package live

import "github.com/doublecross/doublecross/proto"

// Begins reports whether a command may put the player in a new live game at a server, and so keep them from another.
func (s *State) Begins(command proto.Command) bool {
	sits := command.Type == proto.CmdSit && len(s.Mine) == 0
	return s.Kind == InRoom && s.Room.Days == 0 && (sits || command.Type == proto.CmdRematch && !command.Cancel)
}

// AtStake reports whether staying away would lose the player this game.
func (s *State) AtStake() bool {
	room := &s.Room
	return room.Status == proto.Playing && room.Days == 0 && (room.Rated || room.Tournament != "") && len(s.Standing()) > 0
}
