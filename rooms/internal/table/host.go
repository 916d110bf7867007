package table

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/doublecross/doublecross/internal/strictjson"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxRemoved = 500 // people that one room keeps out
	maxRecent  = 16  // commands of the host's that are recognised when sent again
)

func (d *draft) makeHost(player string) {
	d.Host, d.HostSince = player, d.At
	if player == "" {
		d.HostSince = 0
	}
}

// passHost makes the next connected player after a seat the host, if there is one.
func (d *draft) passHost(after int) bool {
	for step := range d.Seats {
		if s := d.Seats[(after+1+step)%len(d.Seats)]; s.person() && d.world.Presence.Connected(s.Player) {
			d.makeHost(s.Player)
			return true
		}
	}
	return false
}

func (d *draft) needHost(by Actor) error {
	if by.Player != d.Host {
		return proto.Errorf(proto.NotHost, "only the host can do that")
	}
	return nil
}

func (d *draft) start(by Actor) error {
	if d.Status != proto.Waiting {
		return nil
	}
	if err := d.needHost(by); err != nil {
		return err
	}
	d.begin()
	return nil
}

func (d *draft) remove(by Actor, player string) error {
	if slices.Contains(d.Removed, player) {
		return nil
	}
	if err := d.needHost(by); err != nil {
		return err
	}
	if player == by.Player {
		return proto.Errorf(proto.BadRequest, "you cannot remove yourself: stand up instead")
	}
	if len(d.Removed) >= maxRemoved {
		return proto.Errorf(proto.TooLarge, "a room keeps out at most %d people: make a new room", maxRemoved)
	}
	d.Removed = append(slices.Clip(d.Removed), player)
	for i, s := range d.Seats {
		if s.heldBy(player) {
			d.vacate(i)
		}
	}
	return nil
}

// arrange carries out the host's commands that change the settings or the seats.
func (d *draft) arrange(by Actor, cmd *proto.Command) error {
	// A second shuffle would not be the same as the first, so these commands are known by their ids.
	described, _ := json.Marshal(cmd) // it was read from JSON
	digest := Digest(by.Player, string(described))
	if cmd.ID != "" && slices.Contains(d.Recent, digest) {
		return nil
	}
	if err := d.needHost(by); err != nil {
		return err
	}
	wanted, order, err := d.wanted(cmd)
	if err != nil {
		return err
	}
	options := settingsOf(wanted.Options)
	chatChanged := options.Chat != d.Settings.Chat
	d.Settings.Chat = options.Chat

	switch {
	case options != d.Settings || !slices.Equal(wanted.Seats, d.plan()) || !slices.IsSorted(order):
		err = d.rearrange(options, wanted.Seats, order)
	case !chatChanged && cmd.Type != proto.CmdShuffle:
		return nil
	}
	if cmd.ID != "" {
		d.Recent = append(slices.Clone(d.Recent[max(0, len(d.Recent)-maxRecent+1):]), digest)
	}
	return err
}

// wanted returns the settings that a command asks for, and the new order of the seats, if any.
func (d *draft) wanted(cmd *proto.Command) (s proto.Settings, order []int, err error) {
	s = proto.Settings{Options: d.Settings.options(), Seats: d.plan()}
	switch cmd.Type {
	case proto.CmdSettings:
		if err := strictjson.Decode(cmd.Settings, &s); err != nil {
			return s, nil, err
		}
		if s.Position != nil {
			return s, nil, proto.Errorf(proto.BadRequest, "only a new room can start from a position")
		}
		return s, nil, s.Validate()
	case proto.CmdBot:
		if held := d.Seats[*cmd.Seat]; held.person() && d.Status != proto.Playing {
			return s, nil, proto.Errorf(proto.SeatTaken, "%s has that seat", held.Name)
		}
		s.Seats[*cmd.Seat] = cmd.Level
	case proto.CmdShuffle:
		if d.Status == proto.Playing {
			return s, nil, errGameOn()
		}
		order = d.world.Perm(len(d.Seats))
	default:
		order = cmd.Order
		sorted := slices.Compact(slices.Sorted(slices.Values(order)))
		if len(order) != len(d.Seats) || len(sorted) != len(order) || sorted[0] != 0 || slices.Max(order) != len(order)-1 {
			return s, nil, proto.Errorf(proto.BadRequest, "order must name each seat from 0 to %d once", len(d.Seats)-1)
		}
	}
	return s, order, nil
}

func errGameOn() error {
	return proto.Errorf(proto.StillPlaying, "seats and settings, other than chat, can change only between games")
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

func (d *draft) rearrange(options settings, plan []string, order []int) error {
	if d.Status == proto.Playing {
		return errGameOn()
	}
	// Between games the seats are usually all taken. That is no reason to begin: the host says when.
	mayBegin := d.Status == proto.Waiting && !d.full()
	if d.Status == proto.Finished {
		d.nextGame()
	}
	newBoard := options.size() != d.Settings.size() || options.Opening != d.Settings.Opening || len(plan) != len(d.Seats)
	if options.FillAfter != d.Settings.FillAfter {
		d.FillAt = 0
	}
	d.Settings, d.Quick = options, false
	if err := d.reseat(plan); err != nil {
		return err
	}
	if order != nil {
		before := slices.Clone(d.Seats)
		for to, from := range order {
			d.Seats[to] = before[from]
		}
		if d.ply == 0 {
			d.First = 0
		}
	}
	if newBoard {
		d.clearBoard()
	} else {
		d.setBoard(d.board.Moves()...)
	}
	if mayBegin && d.full() {
		d.begin()
	}
	return nil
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
		return proto.Errorf(proto.SeatTaken, "that would leave no seat for %s", displaced[0].Name)
	}
	return nil
}

// Digest returns a short name for something that a player sent.
func Digest(player, what string) string {
	sum := sha256.Sum256([]byte(player + "\x00" + what))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}
