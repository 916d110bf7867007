package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

func (s seat) empty() bool { return s.Player == "" && s.Bot == "" }

// free reports whether a newcomer could take the seat.
func (s seat) free() bool { return s.empty() || s.Left }

// person reports whether somebody holds the seat, and has not left it.
func (s seat) person() bool { return s.Player != "" && !s.Left }

func (s seat) heldBy(player string) bool { return s.person() && s.Player == player }

// playsInPerson reports whether the seat's own player, not a bot, makes its moves.
func (s seat) playsInPerson() bool { return s.Player != "" && !s.StandIn && !s.Resigned }

// playedForPerson reports whether a bot makes the moves of a seat that is, or was, a person's.
func (s seat) playedForPerson() bool {
	return s.Player != "" && !s.playsInPerson() || s.Replaces != nil
}

// SeatOf returns the first seat that a player holds, or -1.
func (s *State) SeatOf(player string) int {
	return slices.IndexFunc(s.Seats, func(one seat) bool { return one.heldBy(player) })
}

// People returns those whose presence matters to the room: its players, its host and its owner.
func (s *State) People() []string {
	people := s.Players()
	for _, player := range []string{s.Host, s.Owner} {
		if player != "" && !slices.Contains(people, player) {
			people = append(people, player)
		}
	}
	return people
}

// Players returns the people whose names are on the seats, each once.
func (s *State) Players() (players []string) {
	for _, one := range s.Seats {
		if one.Player != "" && !slices.Contains(players, one.Player) {
			players = append(players, one.Player)
		}
	}
	return players
}

// Attended reports whether a person is seated, and has not resigned.
func (s *State) Attended() bool {
	return slices.ContainsFunc(s.Seats, func(one seat) bool { return one.person() && !one.Resigned })
}

func (s *State) full() bool { return !slices.ContainsFunc(s.Seats, seat.free) }

// seatBot puts a bot in a seat, under a name that no other seat has.
func (d *draft) seatBot(i int, level string) {
	d.Seats[i] = seat{}
	title, again := proto.BotName(level).Text, "%s %d"
	if numbered(level) {
		again = "%s (%d)"
	}
	name := title
	for n := 2; slices.ContainsFunc(d.Seats, func(s seat) bool { return s.Name == name }); n++ {
		name = fmt.Sprintf(again, title, n)
	}
	d.Seats[i] = seat{Name: name, Bot: level}
}

func (d *draft) seatFor(by Person) seat {
	s := seat{Since: d.At}
	s.giveTo(by)
	return s
}

// giveTo changes whose a seat is, and keeps what has happened in it.
func (s *seat) giveTo(to Person) {
	s.Player, s.Alias, s.Name, s.Program = to.Player, to.Alias, to.Name, to.Program
	s.Handle, s.Rating, s.Provisional = to.Handle, to.Rating, to.Provisional
	if s.Ratings = nil; to.Ratings != (proto.Ratings{}) {
		s.Ratings = &to.Ratings
	}
	s.restUntil(to.Holiday)
}

func (d *draft) sit(by Person, cmd *proto.Command) error {
	d.endIdleness(by.Player)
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
		return proto.Refuse(proto.RoomFull, "rules.room_full")
	}
	if d.Seats[i].Player == by.Player {
		d.Seats[i].Left = false
	} else if err := d.takeSeat(i, by, proto.CleanName(cmd.Name)); err != nil {
		return err
	}
	if d.Host == "" && d.Policy() == proto.Hosted {
		d.makeHost(by.Player)
	}
	return nil
}

func (d *draft) takeSeat(i int, by Person, name string) error {
	secondSeat := d.SeatOf(by.Player) >= 0
	switch {
	case !d.Seats[i].free():
		return proto.Refuse(proto.SeatTaken, "rules.seat_taken", "name", d.label(i))
	case d.Policy() != proto.Hosted && d.Status != proto.Waiting:
		return proto.Refuse(proto.RoomFull, "rules.no_newcomers")
	case d.Policy() != proto.Hosted && secondSeat:
		return proto.Refuse(proto.NotAllowed, "rules.one_seat_each")
	case d.Settings.Rated && by.Handle == "":
		return proto.Refuse(proto.SignInNeeded, "rules.rated_needs_account")
	}
	if secondSeat { // someone who shares the device, and not the account
		by = Person{Player: by.Player, Name: by.Name, Program: by.Program}
	}
	if by.Handle == "" {
		if err := CheckName(name); err != nil {
			return err
		}
		by.Name = cmp.Or(name, by.Name)
	}
	if d.Status == proto.Finished {
		d.nextGame()
	}
	if d.Seats[i] = d.seatFor(by); d.full() {
		d.beginWhenHere()
	}
	return nil
}

func (d *draft) stand(by Person, cmd *proto.Command) error {
	only := cmd.Seat
	if d.SeatOf(by.Player) < 0 || only != nil && !d.Seats[*only].heldBy(by.Player) {
		return nil
	}
	if d.Status == proto.Playing {
		return proto.Refuse(proto.StillPlaying, "rules.resign_to_stand")
	}
	for i, s := range d.Seats {
		if s.heldBy(by.Player) && (only == nil || *only == i) {
			d.vacate(i)
		}
	}
	if d.SlowRematchOffered() { // Its makers are elsewhere, and did not offer a game to whoever sits down next.
		for i := range d.Seats {
			d.Seats[i].Rematch = false
		}
	}
	return nil
}

// vacate takes a person out of a seat. A host who is left without one stops hosting, unless they own the room.
func (d *draft) vacate(i int) {
	held := d.Seats[i]
	switch d.Status {
	case proto.Waiting:
		d.Seats[i] = seat{}
	case proto.Playing:
		d.seatBot(i, d.standInLevel())
		held.Removed, held.StandIn, held.Idle = true, false, false
		d.Seats[i].Resigned, d.Seats[i].Replaces, d.Takeback = held.Resigned, &held, nil
	case proto.Finished:
		d.Seats[i].Left, d.Seats[i].Rematch = true, false
	}
	if held.Player == d.Host && d.Host != d.Owner && d.SeatOf(d.Host) < 0 && !d.passHost(i) {
		d.makeHost("")
	}
}

// Greet returns the change that someone's hello calls for, if any. They get back a seat that they
// lost by leaving or by not moving, and take over what they held as a guest.
func (t *Table) Greet(by Person, w World) *Change {
	idle := slices.ContainsFunc(t.Seats, func(s seat) bool { return s.Idle && s.Player == by.Player })
	returning := slices.Contains(t.Withdrawn, by.Player)
	wasGuest := slices.Contains(t.People(), by.Guest)
	if !idle && !returning && !wasGuest {
		return nil
	}
	return t.adjust(w, func(d *draft) {
		if wasGuest {
			d.transfer(by.Guest, by)
		}
		if returning {
			d.forgetWithdrawn(by.Player)
			_ = d.sit(by, &proto.Command{}) // if their seat has gone, they watch
		}
		d.endIdleness(by.Player)
	})
}

func numbered(level string) bool { return level != "" && level[0] <= '9' }
