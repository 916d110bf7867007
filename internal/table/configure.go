package table

import (
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// reorder carries out the commands that move the seats around.
func (d *draft) reorder(by Person, cmd *proto.Command) error {
	digest := Digest(by.Player, fmt.Sprint(cmd.ID, cmd.Order))
	if cmd.ID != "" && d.isDone(digest) {
		return nil
	}
	if err := d.checkOwner(by); err != nil {
		return err
	}
	order := cmd.Order
	if cmd.Type == proto.CmdShuffle {
		order = d.world.Perm(len(d.Seats))
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(order)))
	if len(order) != len(d.Seats) || len(sorted) != len(order) || sorted[0] != 0 || slices.Max(order) != len(order)-1 {
		return proto.Refuse(proto.BadRequest, "rules.bad_order", "last", len(d.Seats)-1)
	}
	if cmd.Type == proto.CmdReorder && slices.IsSorted(order) {
		return nil
	}
	if cmd.ID != "" {
		d.markDone(digest)
	}
	if err := d.betweenGames(); err != nil {
		return err
	}
	before := slices.Clone(d.Seats)
	for to, from := range order {
		d.Seats[to] = before[from]
	}
	if d.ply == 0 { // the order is the order of play, unless the game starts from a position
		d.First = 0
		d.replay()
	}
	return nil
}

// configure carries out the commands that change the settings, or a seat's bot.
func (d *draft) configure(by Person, cmd *proto.Command) error {
	if err := d.checkOwner(by); err != nil {
		return err
	}
	wanted, err := d.wanted(cmd)
	if err != nil {
		return err
	}
	options := d.shelter(settingsOf(wanted.Options, false))
	if d.Settings.Chat = options.Chat; options == d.Settings && slices.Equal(wanted.Seats, d.plan()) {
		return nil
	}
	// A game begins when its last seat fills. If they were all taken already, the host says when.
	mayBegin := !d.full() && !cmd.Wait
	if err := d.betweenGames(); err != nil {
		return err
	}
	newBoard := options.size() != d.Settings.size() || options.Opening != d.Settings.Opening || len(wanted.Seats) != len(d.Seats)
	if options.FillAfter != d.Settings.FillAfter {
		d.FillAt = 0
	}
	d.Settings = options
	if err := d.reseat(wanted.Seats); err != nil {
		return err
	}
	if newBoard {
		d.clearBoard()
	}
	d.windClocks()
	if mayBegin && d.full() {
		d.beginWhenHere()
	}
	return nil
}

// betweenGames refuses a change during a game, and opens the next game for one that comes after.
func (d *draft) betweenGames() error {
	if d.Status == proto.Playing {
		return proto.Refuse(proto.StillPlaying, "rules.between_games")
	}
	if d.Status == proto.Finished {
		d.nextGame()
	}
	return nil
}

// wanted returns the settings that a command asks for.
func (d *draft) wanted(cmd *proto.Command) (proto.Settings, error) {
	s := proto.Settings{Options: d.Settings.options(), Seats: d.plan()}
	if cmd.Type == proto.CmdBot {
		if d.Seats[*cmd.Seat].person() && d.Status != proto.Playing {
			return s, proto.Refuse(proto.SeatTaken, "rules.seat_taken", "name", d.label(*cmd.Seat))
		}
		s.Seats[*cmd.Seat] = cmd.Level
		return s, nil
	}
	switch err := proto.Decode(cmd.Settings, &s); {
	case err != nil:
		return s, err
	case s.Position != nil:
		return s, proto.Refuse(proto.BadRequest, "rules.position_needs_new_room")
	case s.Rated:
		return s, proto.Refuse(proto.BadRequest, "rules.rated_needs_new_room")
	}
	return s, s.Validate()
}

// plan returns the seats as the settings give them.
func (d *draft) plan() []string {
	plan := slices.Repeat([]string{proto.Open}, len(d.Seats))
	for i, s := range d.Seats {
		if s.Bot != "" {
			plan[i] = s.Bot
		}
	}
	return plan
}

// reseat gives the room the planned seats. People whose seats are gone move to empty ones.
func (d *draft) reseat(plan []string) error {
	before := d.Seats
	d.Seats = make([]seat, len(plan))
	var displaced []seat
	for i, s := range before {
		if i < len(plan) && (s.person() && plan[i] == proto.Open || s.Bot == plan[i]) {
			d.Seats[i] = s
		} else if s.person() {
			displaced = append(displaced, s)
		}
	}
	for i, kind := range plan {
		switch {
		case !d.Seats[i].empty():
		case kind != proto.Open:
			d.seatBot(i, kind)
		case len(displaced) > 0:
			d.Seats[i], displaced = displaced[0], displaced[1:]
		}
	}
	if len(displaced) > 0 {
		return proto.Refuse(proto.SeatTaken, "rules.no_seat_left", "name", displaced[0].Name)
	}
	return nil
}

func settingsOf(o proto.Options, rated bool) settings {
	s := settings{
		Cols: o.Cols, Rows: o.Rows, Public: o.Public, FillAfter: o.FillAfter, FillWith: o.FillWith,
		AwayAfter: o.AwayAfter, Days: o.Days, Opening: o.Opening, Chat: o.Chat, Rated: rated,
	}
	if o.Clock != nil {
		s.Initial, s.Increment = o.Clock.Initial, o.Clock.Increment
	}
	return s
}

func (s settings) options() proto.Options {
	o := proto.Options{
		Cols: s.Cols, Rows: s.Rows, Public: s.Public, FillAfter: s.FillAfter, FillWith: s.FillWith,
		AwayAfter: s.AwayAfter, Days: s.Days, Opening: s.Opening, Chat: s.Chat,
	}
	if s.Initial > 0 {
		o.Clock = &proto.Clock{Initial: s.Initial, Increment: s.Increment}
	}
	return o
}

func (s settings) size() game.Size { return game.Size{Cols: s.Cols, Rows: s.Rows} }
