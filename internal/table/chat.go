package table

import (
	"cmp"

	"github.com/doublecross/doublecross/proto"
)

// MayChat refuses someone who may not chat at present.
func (s *State) MayChat(by Person) error {
	switch mode := s.Settings.Chat; {
	case mode == proto.ChatOff:
		return proto.Refuse(proto.ChatClosed, "rules.chat_off")
	case mode == proto.ChatPlayers && s.SeatOf(by.Player) < 0 && by.Player != s.Host:
		return proto.Refuse(proto.ChatClosed, "rules.chat_for_players")
	}
	return s.Admit(by)
}

// NewLine returns what someone says, as it is stored.
func (s *State) NewLine(by Person, text string, now Time) Line {
	line := Line{
		At: now, Player: by.Player, Name: s.NameOf(by), Text: proto.CleanText(text), Spectator: s.SeatOf(by.Player) < 0,
	}
	if !line.Spectator {
		line.Alias = s.Seats[s.SeatOf(by.Player)].Alias
	}
	if line.Name == by.Handle {
		line.Handle = by.Handle
	}
	if line.Spectator && s.competitive() && s.Status == proto.Playing {
		line.HeldIn = s.Game
	}
	return line
}

// Holds reports whether a line is kept from the players for now.
func (s *State) Holds(line Line) bool { return line.HeldIn == s.Game && s.Status != proto.Finished }

// Event returns the line as clients see it.
func (l Line) Event() *proto.Chat {
	return &proto.Chat{Player: cmp.Or(l.Alias, l.Player), Name: l.Name, Handle: l.Handle, Text: l.Text, Spectator: l.Spectator}
}
