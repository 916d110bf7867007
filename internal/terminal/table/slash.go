package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// Slash is a command that a person can type. People count seats from 1.
type Slash struct {
	Name, Args, Help string

	build func(s *State, args string) (proto.Command, error)
}

// Usage returns how the command is typed.
func (c Slash) Usage() string { return strings.TrimSpace("/" + c.Name + " " + c.Args) }

// Slashes returns the commands, the host's last.
func Slashes() []Slash {
	return []Slash{
		{"say", "TEXT", "chat", func(_ *State, text string) (proto.Command, error) {
			return proto.Command{Type: proto.CmdChat, Text: text}, nil
		}},
		{"name", "NAME", "change your name", func(s *State, name string) (proto.Command, error) {
			return proto.Command{Type: proto.CmdName, Name: name, Seat: s.actingSeat()}, nil
		}},
		{"sit", "[SEAT]", "take a seat", sit},
		{"stand", "", "give up your seat", seated(proto.CmdStand)},
		{"resign", "", "give up the game", seated(proto.CmdResign)},
		{"rematch", "", "ask for another game", func(s *State, _ string) (proto.Command, error) {
			return proto.Command{Type: proto.CmdRematch, Game: new(s.Room.Game)}, nil
		}},
		{"start", "", "host: begin, with bots in the empty seats", bare(proto.CmdStart)},
		{"bot", "SEAT LEVEL", "host: seat a bot, or take it out with the level open", seatBot},
		{"order", "SEAT...", "host: reorder the seats, as in /order 2 1 3", reorder},
		{"shuffle", "", "host: put the seats in a random order", bare(proto.CmdShuffle)},
		{"set", "SETTING VALUE", "host: change a setting, as in /set size 7x7", set},
		{"chat", "WHO", "host: open chat to everyone or players, or turn it off", func(s *State, who string) (proto.Command, error) {
			return set(s, "chat "+who)
		}},
		{"remove", "SEAT_OR_NAME", "host: remove someone for good", remove},
	}
}

// ParseSlash turns a line such as "/bot 2 master" into a command for the table.
func (s *State) ParseSlash(line string) (proto.Command, error) {
	name, args, _ := strings.Cut(strings.TrimPrefix(proto.CleanText(strings.ReplaceAll(line, "\t", " ")), "/"), " ")
	args = strings.TrimSpace(args)
	for _, slash := range Slashes() {
		if !strings.EqualFold(slash.Name, name) {
			continue
		}
		if args == "" && slash.Args != "" && !strings.HasPrefix(slash.Args, "[") {
			return proto.Command{}, fmt.Errorf("type %s", slash.Usage())
		}
		command, err := slash.build(s, args)
		if err != nil {
			return command, err
		}
		return command, command.Validate()
	}
	return proto.Command{}, fmt.Errorf("/%s is not a command: /help lists them", name)
}

// actingSeat returns the seat that a command is for: the one on turn where several share the terminal.
func (s *State) actingSeat() *int {
	if slices.Contains(s.Mine, s.Room.Turn) {
		return new(s.Room.Turn)
	}
	if len(s.Mine) == 0 {
		return nil
	}
	standing := slices.IndexFunc(s.Mine, func(seat int) bool { return !s.Room.Seats[seat].Resigned })
	return new(s.Mine[max(standing, 0)])
}

func (s *State) parseSeat(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > len(s.Room.Seats) {
		return 0, fmt.Errorf("%q is not a seat: they are numbered 1 to %d", text, len(s.Room.Seats))
	}
	return number - 1, nil
}

func bare(kind proto.CommandType) func(*State, string) (proto.Command, error) {
	return func(*State, string) (proto.Command, error) { return proto.Command{Type: kind}, nil }
}

func seated(kind proto.CommandType) func(*State, string) (proto.Command, error) {
	return func(s *State, _ string) (proto.Command, error) {
		if len(s.Mine) == 0 {
			return proto.Command{}, errors.New("you have no seat")
		}
		return proto.Command{Type: kind, Game: new(s.Room.Game), Seat: s.actingSeat()}, nil
	}
}

// FreeSeat returns the first seat that a newcomer could take, or -1.
func (s *State) FreeSeat() int {
	return slices.IndexFunc(s.Room.Seats, func(seat proto.Seat) bool {
		return seat.Empty() || seat.Left && s.Room.Status == proto.Finished
	})
}

func sit(s *State, args string) (command proto.Command, err error) {
	seat := s.FreeSeat()
	switch {
	case s.Kind == OnTV:
		err = errors.New("TV is for watching: join the room to play")
	case len(s.Mine) > 0:
		err = errors.New("you have a seat already")
	case args != "":
		seat, err = s.parseSeat(args)
	case seat < 0:
		err = errors.New("the room is full")
	}
	return proto.Command{Type: proto.CmdSit, Seat: &seat}, err
}

func seatBot(s *State, args string) (proto.Command, error) {
	words := setting.Words(strings.ToLower(args))
	if len(words) != 2 {
		return proto.Command{}, errors.New("type a seat and a level, as in /bot 2 master")
	}
	seat, err := s.parseSeat(words[0])
	return proto.Command{Type: proto.CmdBot, Seat: &seat, Level: words[1]}, err
}

func reorder(s *State, args string) (proto.Command, error) {
	command := proto.Command{Type: proto.CmdReorder}
	for _, word := range setting.Words(args) {
		seat, err := s.parseSeat(word)
		if err != nil {
			return command, err
		}
		command.Order = append(command.Order, seat)
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(command.Order))); len(distinct) != len(s.Room.Seats) || len(distinct) != len(command.Order) {
		return command, fmt.Errorf("name each of the seats 1 to %d once", len(s.Room.Seats))
	}
	return command, nil
}

func set(s *State, args string) (proto.Command, error) {
	name, value, _ := strings.Cut(args, " ")
	which, err := setting.Find(name)
	if err != nil {
		return proto.Command{}, err
	}
	settings := setting.Of(&s.Room)
	if err := which.Set(&settings, value); err != nil {
		return proto.Command{}, err
	}
	return which.Command(settings), nil
}

// remove finds a player by seat or by name, and a spectator by the name on their chat.
func remove(s *State, who string) (proto.Command, error) {
	var players []string
	consider := func(player string, matches bool) {
		if matches && player != "" && !slices.Contains(players, player) {
			players = append(players, player)
		}
	}
	if seat, err := s.parseSeat(who); err == nil {
		consider(s.Room.Seats[seat].Player, true)
	} else {
		for _, seat := range s.Room.Seats {
			consider(seat.Player, strings.EqualFold(seat.Name, who))
		}
		for _, line := range s.Chat {
			consider(line.Player, strings.EqualFold(line.Name, who))
		}
	}
	switch len(players) {
	case 0:
		return proto.Command{}, fmt.Errorf("%q is no person in a seat or in the chat", who)
	case 1:
		return proto.Command{Type: proto.CmdRemove, Player: players[0]}, nil
	}
	return proto.Command{}, fmt.Errorf("several people are called %q: give a seat's number", who)
}
