package slash

import (
	"errors"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

var errNobodyElse = errors.New("that is for people in a room on a server")

// concern builds a command that hides or blocks someone, or with cancel undoes that.
func concern(kind proto.CommandType, cancel bool) builder {
	return func(s *live.State, who string) (proto.Command, error) {
		if s.Kind != live.InRoom {
			return proto.Command{}, errNobodyElse
		}
		player, err := findPerson(s, who)
		return proto.Command{Type: kind, Player: player, Cancel: cancel}, err
	}
}

// report finds the reason among the words, since a name may have several.
func report(s *live.State, args string) (proto.Command, error) {
	words := strings.Fields(args)
	reason := 1 + slices.IndexFunc(words[1:], func(word string) bool {
		return slices.Contains(proto.ReportReasons(), proto.ReportReason(strings.ToLower(word)))
	})
	if reason == 0 {
		return proto.Command{}, errors.New("give a reason after the name: abuse, cheating, name or other")
	}
	command, err := concern(live.CmdReport, false)(s, strings.Join(words[:reason], " "))
	command.Name, command.Text = strings.ToLower(words[reason]), strings.Join(words[reason+1:], " ")
	return command, err
}
