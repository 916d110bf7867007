package live

import "github.com/doublecross/doublecross/proto"

// Begins reports whether a command may put the player in a new live game at a server, and so keep them from another.
func (s *State) Begins(command proto.Command) bool {
	sits := command.Type == proto.CmdSit && len(s.Mine) == 0
	return s.Kind == InRoom && s.Room.Days == 0 && (sits || command.Type == proto.CmdRematch && !command.Cancel)
}

// IfAway returns what staying away from this game would come to for the player, or "" if nothing.
func (s *State) IfAway() proto.IdleAction {
	if s.Kind == Local || s.Room.Status != proto.Playing || len(s.Standing()) == 0 {
		return ""
	}
	return s.Room.IfAway
}
