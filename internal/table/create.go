package table

import (
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// Origin is how a room comes to be.
type Origin struct {
	Settings proto.Settings // valid
	Owner    string         // or ""
	Quick    bool
	Class    string // of the pupils for whom it is made, or ""

	// A reserved room has Occupants for those of its seats that are open, in order.
	Reserved  *Reservation
	Occupants []Person
	Paused    bool
}

// Create returns the first change of a room's log.
func Create(o Origin, w World) (*Change, error) {
	d := &draft{world: w}
	d.State = State{
		At: w.Now, Created: w.Wall.UnixMicro(), Settings: settingsOf(o.Settings.Options, o.Settings.Rated),
		Quick: o.Quick, Reserved: o.Reserved, Game: 1, Seats: make([]seat, len(o.Settings.Seats)),
	}
	d.Status, d.Paused = proto.Waiting, o.Paused
	d.Owner, d.Class = o.Owner, o.Class
	d.Settings = d.shelter(d.Settings)
	if d.Policy() == proto.Hosted {
		d.makeHost(o.Owner)
	}
	for i, kind := range o.Settings.Seats {
		if kind != proto.Open {
			d.seatBot(i, kind)
		}
	}
	for _, occupant := range o.Occupants {
		d.Seats[slices.IndexFunc(d.Seats, seat.empty)] = d.seatFor(occupant)
	}
	if d.Settings.Rated && d.Reserved == nil {
		d.First = w.Perm(len(d.Seats))[0]
	}
	if p := o.Settings.Position; p != nil {
		d.First, d.Drawn, d.Inherited = p.First, p.Drawn, len(p.Moves)
		d.replay(p.Moves...)
		d.windClocks()
	} else {
		d.clearBoard()
	}
	d.settleHolidays()
	if d.full() {
		d.begin()
	}
	d.showRatings()
	return d.whole(), d.admitBots(&State{})
}

// clearBoard lays out the opening afresh.
func (d *draft) clearBoard() {
	drawn, err := d.Settings.Opening.Edges(d.Settings.size(), d.world.Perm)
	if err != nil {
		panic(err) // the settings were validated
	}
	d.Drawn, d.Inherited = drawn, 0
	d.First %= len(d.Seats)
	d.replay()
	d.windClocks()
}

func (d *draft) start(by Person, _ *proto.Command) error {
	switch {
	case d.Status != proto.Waiting:
		return nil
	case d.Policy() == proto.Hosted:
		if err := d.CheckHost(by); err != nil {
			return err
		}
	case d.SeatOf(by.Player) < 0:
		return proto.Refuse(proto.NotHost, "rules.only_players_start")
	}
	if d.checkOwner(by) == nil { // only they may begin without someone
		d.begin()
	} else {
		d.beginWhenHere()
	}
	return nil
}

func (d *draft) fillSeats() {
	for i, s := range d.Seats {
		if s.empty() {
			d.seatBot(i, d.Settings.FillWith)
		}
	}
	d.FillAt = 0
}

// begin starts the waiting game, with bots in any empty seats.
func (d *draft) begin() {
	d.fillSeats()
	d.Status, d.Ready, d.BeganAt, d.Withdrawn = proto.Playing, false, d.At, nil
	d.GameID, d.StartedAt, d.MovedAt = d.world.NewID(), d.world.Wall.UnixMilli(), d.At
}

// admitBots asks the world before a change leaves bots to play alone. If they may not, a game that
// would begin is refused, and one that its last person has just left ends there.
func (d *draft) admitBots(before *State) error {
	wasOn := before.Status == proto.Playing
	if d.Status != proto.Playing || d.Attended() || wasOn && !before.Attended() || d.world.AdmitBots == nil {
		return nil
	}
	err := d.world.AdmitBots()
	if err != nil && wasOn {
		d.finish(proto.Abandoned)
		return nil
	}
	return err
}
