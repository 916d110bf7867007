// Package slash reads the commands that a person can type in a game, such as /bot 2 master.
// People count seats from 1.
package slash

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// The commands that are not sent to the game. Line mode and the full screen each carry them out.
const (
	Help   = "help"
	Quit   = "quit"
	Room   = "room"
	Save   = "save"
	Mute   = "mute"
	Unmute = "unmute"
)

// Command is a command that a person can type.
type Command struct {
	Name, Args, Help string

	build builder // nil if it is not sent to the game
}

type builder func(s *live.State, args string) (proto.Command, error)

// Usage returns how the command is typed.
func (c Command) Usage() string { return strings.TrimSpace("/" + c.Name + " " + c.Args) }

// All returns the commands, the host's last.
func All() []Command {
	return []Command{
		{"say", "TEXT", "chat", say},
		{Mute, "", "hide what spectators say", nil},
		{Unmute, "", "show it again", nil},
		{"hide", "SEAT_OR_NAME", "hide one person's chat", concern(live.CmdHide, false)},
		{"unhide", "SEAT_OR_NAME", "show it again", concern(live.CmdHide, true)},
		{"block", "SEAT_OR_NAME", "never play or hear them again", concern(live.CmdBlock, false)},
		{"unblock", "SEAT_OR_NAME", "undo that", concern(live.CmdBlock, true)},
		{"report", "NAME REASON", "tell a moderator: abuse, cheating, name or other, then any details", report},
		{"name", "NAME", "change your name", rename},
		{"sit", "[SEAT]", "take a seat, or take yours back from a bot", sit},
		{"stand", "", "give up your seat", stand},
		{"takeback", "[no]", "ask to undo your turn, or agree; no withdraws or declines", takeback},
		{"hint", "", "against bots: show a good move", hint},
		{"resign", "[SEAT_OR_NAME]", "give up the game", resign},
		{"rematch", "[no]", "ask for another game; no withdraws", rematch},
		{Save, "[FILE]", "save the game's record in a new file", nil},
		{Room, "", "show the seats, scores and settings", nil},
		{Help, "", "list the commands", nil},
		{Quit, "", "leave, keeping your seat", nil},
		{"start", "", "host, or in quick play: begin, with bots in the empty seats", bare(proto.CmdStart)},
		{"bot", "SEAT LEVEL", "host: seat a bot, or take it out with the level open", seatBot},
		{"order", "SEAT...", "host: reorder the seats, as in /order 2 1 3", reorder},
		{"shuffle", "", "host: put the seats in a random order", bare(proto.CmdShuffle)},
		{"set", "SETTING VALUE", "host: change a setting, as in /set size 7x7", set},
		{"chat", "WHO", "host: open chat to everyone or players, or turn it off", setChat},
		{"watchers", "", "host: list the spectators", bare(proto.CmdWatchers)},
		{"remove", "SEAT_OR_NAME", "host: keep someone out", aimed(proto.CmdRemove)},
		{"readmit", "NAME", "owner: undo a removal that /watchers lists", aimed(proto.CmdReadmit)},
		{"handover", "SEAT_OR_NAME", "owner: give the room to someone else", aimed(proto.CmdHandOver)},
		{"close", "", "owner: close the room for everyone", bare(proto.CmdClose)},
	}
}

// Split returns a line's command, in lower case and without its slash, and the rest.
func Split(line string) (name, args string) {
	name, args, _ = strings.Cut(strings.TrimPrefix(proto.CleanText(strings.ReplaceAll(line, "\t", " ")), "/"), " ")
	return strings.ToLower(name), strings.TrimSpace(args)
}

// Parse turns a line into a command to send to a game.
func Parse(s *live.State, line string) (proto.Command, error) {
	name, args := Split(line)
	for _, c := range All() {
		if c.Name != name || c.build == nil {
			continue
		}
		if args == "" && c.Args != "" && !strings.HasPrefix(c.Args, "[") || args != "" && c.Args == "" {
			return proto.Command{}, fmt.Errorf("type %s", c.Usage())
		}
		command, err := c.build(s, args)
		if err != nil || live.IsConcern(command) {
			return command, err
		}
		return command, command.Validate()
	}
	return proto.Command{}, fmt.Errorf("/%s is not a command: /help lists them", name)
}

func bare(kind proto.CommandType) builder {
	return func(*live.State, string) (proto.Command, error) { return proto.Command{Type: kind}, nil }
}
