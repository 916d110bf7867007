package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

func (s seat) empty() bool { return s.Player == "" && s.Bot == "" }

// free reports whether a newcomer could take the seat.
func (s seat) free() bool { return s.empty() || s.Left }

// person reports whether somebody holds the seat, and has not left it.
func (s seat) person() bool { return s.Player != "" && !s.Left }

func (s seat) heldBy(player string) bool { return s.person() && s.Player == player }

// usesClock reports whether the seat's own player, not a bot, makes its moves.
func (s seat) usesClock() bool { return s.Player != "" && !s.StandIn && !s.Resigned }

// SeatOf returns the first seat that a player holds, or -1.
func (t *Table) SeatOf(player string) int {
	return slices.IndexFunc(t.Seats, func(s seat) bool { return s.heldBy(player) })
}

// NameOf returns the name that someone goes by in the room: for a player, that on one of their seats.
func (t *Table) NameOf(by Actor) string {
	first := t.SeatOf(by.Player)
	if first < 0 || slices.ContainsFunc(t.Seats, func(s seat) bool { return s.heldBy(by.Player) && s.Name == by.Name }) {
		return by.Name
	}
	return t.Seats[first].Name
}

// People returns those whose presence matters to the room: its players and its host.
func (t *Table) People() []string {
	var people []string
	for _, s := range t.Seats {
		if s.Player != "" && !slices.Contains(people, s.Player) {
			people = append(people, s.Player)
		}
	}
	if t.Host != "" && !slices.Contains(people, t.Host) {
		people = append(people, t.Host)
	}
	return people
}

// Attended reports whether a person is seated, and has not resigned.
func (t *Table) Attended() bool {
	return slices.ContainsFunc(t.Seats, func(s seat) bool { return s.person() && !s.Resigned })
}

func (t *Table) full() bool { return !slices.ContainsFunc(t.Seats, seat.free) }

func (t *Table) checkSeat(i *int) error {
	if i != nil && (*i < 0 || *i >= len(t.Seats)) {
		return proto.Errorf(proto.BadRequest, "seat must be 0 to %d", len(t.Seats)-1)
	}
	return nil
}

// seatBot puts a bot in a seat, under a name that no other seat has.
func (d *draft) seatBot(i int, level string) {
	d.Seats[i] = seat{}
	title := strings.ToUpper(level[:1]) + level[1:]
	name := title
	for n := 2; slices.ContainsFunc(d.Seats, func(s seat) bool { return s.Name == name }); n++ {
		name = title + " " + strconv.Itoa(n)
	}
	d.Seats[i] = seat{Name: name, Bot: level}
}

func (d *draft) sit(by Actor, cmd *proto.Command) error {
	mine := slices.IndexFunc(d.Seats, func(s seat) bool { return s.Player == by.Player })
	i := slices.IndexFunc(d.Seats, seat.free)
	switch {
	case cmd.Seat != nil:
		i = *cmd.Seat
	case d.SeatOf(by.Player) >= 0:
		return nil
	case mine >= 0:
		i = mine
	case i < 0:
		return proto.Errorf(proto.RoomFull, "every seat is taken, but you can watch")
	}

	switch s := d.Seats[i]; {
	case s.Player == by.Player:
		d.Seats[i].Left = false
	case !s.free():
		return proto.Errorf(proto.SeatTaken, "%s has that seat", s.Name)
	default:
		if name := proto.CleanName(cmd.Name); name != "" {
			by.Name = name
		}
		d.Seats[i] = seat{Name: by.Name, Player: by.Player, Since: d.At, Program: by.Program}
		if d.Status == proto.Finished {
			d.nextGame()
		}
		if d.full() {
			d.begin()
		}
	}
	if d.Host == "" {
		d.makeHost(by.Player)
	}
	return nil
}

func (d *draft) stand(by Actor, only *int) error {
	first := d.SeatOf(by.Player)
	if first < 0 || only != nil && !d.Seats[*only].heldBy(by.Player) {
		return nil
	}
	if d.Status == proto.Playing {
		return proto.Errorf(proto.StillPlaying, "the game is still on: resign, or play it out")
	}
	for i, s := range d.Seats {
		if s.heldBy(by.Player) && (only == nil || *only == i) {
			d.vacate(i)
		}
	}
	return nil
}

// vacate takes a person out of a seat. A host who is left without one hands the room on.
func (d *draft) vacate(i int) {
	player := d.Seats[i].Player
	switch d.Status {
	case proto.Waiting:
		d.Seats[i] = seat{}
	case proto.Playing:
		resigned := d.Seats[i].Resigned
		d.seatBot(i, d.Settings.FillWith)
		d.Seats[i].Resigned = resigned
	case proto.Finished:
		d.Seats[i].Left, d.Seats[i].Rematch = true, false
	}
	// Whoever made the room may go on hosting it without playing, if nobody else can.
	if player == d.Host && d.SeatOf(player) < 0 && !d.passHost(i) && player != d.Creator {
		d.makeHost("")
	}
}

func (d *draft) rename(by Actor, cmd *proto.Command) error {
	i := d.SeatOf(by.Player)
	if cmd.Seat != nil {
		if i = *cmd.Seat; !d.Seats[i].heldBy(by.Player) {
			return proto.Errorf(proto.NotSeated, "seat %d is not yours to rename", i)
		}
	}
	if i >= 0 {
		d.Seats[i].Name = proto.CleanName(cmd.Name)
	}
	return nil
}

// TakesQuickPlayers reports whether this is a room of quick play that still waits for its first game.
func (t *Table) TakesQuickPlayers() bool { return t.Quick && t.Status == proto.Waiting && t.Game == 1 }
