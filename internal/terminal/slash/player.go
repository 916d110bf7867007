package slash

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

var errNoSeat = errors.New("you have no seat")

func parseSeat(s *live.State, text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > len(s.Room.Seats) {
		return 0, fmt.Errorf("%q is not a seat: they are numbered 1 to %d", text, len(s.Room.Seats))
	}
	return number - 1, nil
}

// findSeat returns the seat of a number or a label, or -1.
func findSeat(s *live.State, who string) int {
	if seat, err := parseSeat(s, who); err == nil {
		return seat
	}
	return slices.IndexFunc(s.Room.Seats, func(seat proto.Seat) bool { return strings.EqualFold(seat.Label, who) })
}

// actingSeat returns the seat that a command is for: the one on turn where several share the terminal.
func actingSeat(s *live.State) *int {
	switch standing := s.Standing(); {
	case slices.Contains(standing, s.Room.Turn):
		return new(s.Room.Turn)
	case len(standing) > 0:
		return &standing[0]
	case len(s.Mine) > 0:
		return new(s.Mine[0])
	}
	return nil
}

func say(_ *live.State, text string) (proto.Command, error) {
	return proto.Command{Type: proto.CmdChat, Text: text}, nil
}

func rename(s *live.State, name string) (proto.Command, error) {
	if proto.CleanName(name) == "" {
		return proto.Command{}, errors.New("a name needs at least one character that can be seen")
	}
	return proto.Command{Type: proto.CmdName, Name: name, Seat: actingSeat(s)}, nil
}

func sit(s *live.State, args string) (command proto.Command, err error) {
	seat := s.FreeSeat()
	switch {
	case s.Kind == live.OnTV:
		err = errors.New("TV is for watching: join the room to play")
	case s.IsIdle():
		seat = s.Mine[0]
	case len(s.Mine) > 0:
		err = errors.New("you have a seat already")
	case args != "":
		seat, err = parseSeat(s, args)
	case seat < 0:
		err = errors.New("the room is full")
	}
	return proto.Command{Type: proto.CmdSit, Seat: &seat}, err
}

func stand(s *live.State, _ string) (proto.Command, error) {
	if len(s.Mine) == 0 {
		return proto.Command{}, errNoSeat
	}
	return proto.Command{Type: proto.CmdStand, Seat: actingSeat(s)}, nil
}

func resign(s *live.State, who string) (proto.Command, error) {
	seat := actingSeat(s)
	if seat == nil {
		return proto.Command{}, errNoSeat
	}
	if who != "" {
		if *seat = findSeat(s, who); !slices.Contains(s.Mine, *seat) {
			return proto.Command{}, fmt.Errorf("%q is not a seat that this terminal plays", who)
		}
	}
	return proto.Command{Type: proto.CmdResign, Game: new(s.Room.Game), Seat: seat}, nil
}

func rematch(s *live.State, answer string) (proto.Command, error) {
	cancel, err := isNo(answer)
	return proto.Command{Type: proto.CmdRematch, Game: new(s.Room.Game), Cancel: cancel}, err
}

func takeback(s *live.State, answer string) (proto.Command, error) {
	cancel, err := isNo(answer)
	return proto.Command{Type: proto.CmdTakeback, Game: new(s.Room.Game), Epoch: new(s.Room.Epoch), Cancel: cancel}, err
}

func isNo(answer string) (bool, error) {
	switch strings.ToLower(answer) {
	case "", "yes":
		return false, nil
	case "no", "cancel":
		return true, nil
	}
	return false, fmt.Errorf("%q is neither yes nor no", answer)
}

func hint(s *live.State, _ string) (proto.Command, error) {
	return proto.Command{Type: proto.CmdHint, Game: new(s.Room.Game), Ply: new(len(s.Room.Moves))}, nil
}
