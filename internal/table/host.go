package table

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/internal/strictjson"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxRemoved  = 500 // people that one room keeps out
	maxShuffles = 16  // that are recognised when sent again

	// ResendWindow is how long a command is known by its id. After it a client may use the id anew.
	ResendWindow = 5 * 60 * second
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

// reorder carries out the host's commands that move the seats around.
func (d *draft) reorder(by Actor, cmd *proto.Command) error {
	digest := Digest(by.Player, fmt.Sprint(cmd.ID, cmd.Order))
	if cmd.ID != "" && slices.ContainsFunc(d.Shuffles, func(s sent) bool { return s.Digest == digest && d.At-s.At < ResendWindow }) {
		return nil
	}
	if err := d.needHost(by); err != nil {
		return err
	}
	order := cmd.Order
	if cmd.Type == proto.CmdShuffle {
		order = d.world.Perm(len(d.Seats))
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(order)))
	if len(order) != len(d.Seats) || len(sorted) != len(order) || sorted[0] != 0 || slices.Max(order) != len(order)-1 {
		return proto.Errorf(proto.BadRequest, "order must name each seat from 0 to %d once", len(d.Seats)-1)
	}
	if cmd.Type == proto.CmdReorder && slices.IsSorted(order) {
		return nil
	}
	if cmd.ID != "" {
		d.Shuffles = append(slices.Clone(d.Shuffles[max(0, len(d.Shuffles)-maxShuffles+1):]), sent{digest, d.At})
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
		d.setBoard()
	}
	return nil
}

// configure carries out the host's commands that change the settings, or a seat's bot.
func (d *draft) configure(by Actor, cmd *proto.Command) error {
	if err := d.needHost(by); err != nil {
		return err
	}
	wanted, err := d.wanted(cmd)
	if err != nil {
		return err
	}
	options := settingsOf(wanted.Options)
	if d.Settings.Chat = options.Chat; options == d.Settings && slices.Equal(wanted.Seats, d.plan()) {
		return nil
	}
	// A game begins when its last seat fills. If they were all taken already, the host says when.
	mayBegin := !d.full()
	if err := d.betweenGames(); err != nil {
		return err
	}
	newBoard := options.size() != d.Settings.size() || options.Opening != d.Settings.Opening || len(wanted.Seats) != len(d.Seats)
	if options.FillAfter != d.Settings.FillAfter {
		d.FillAt = 0
	}
	d.Settings, d.Quick = options, false
	if err := d.reseat(wanted.Seats); err != nil {
		return err
	}
	if newBoard {
		d.clearBoard()
	}
	d.windClocks()
	if mayBegin && d.full() {
		d.begin()
	}
	return nil
}

// betweenGames refuses a change during a game, and opens the next game for one that comes after.
func (d *draft) betweenGames() error {
	if d.Status == proto.Playing {
		return proto.Errorf(proto.StillPlaying, "seats and settings, other than chat, can change only between games")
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
		if held := d.Seats[*cmd.Seat]; held.person() && d.Status != proto.Playing {
			return s, proto.Errorf(proto.SeatTaken, "%s has that seat", held.Name)
		}
		s.Seats[*cmd.Seat] = cmd.Level
		return s, nil
	}
	if err := strictjson.Decode(cmd.Settings, &s); err != nil {
		return s, err
	}
	if s.Position != nil {
		return s, proto.Errorf(proto.BadRequest, "only a new room can start from a position")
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
		return proto.Errorf(proto.SeatTaken, "that would leave no seat for %s", displaced[0].Name)
	}
	return nil
}

// Digest returns a short name for something that a player sent.
func Digest(player, what string) string {
	sum := sha256.Sum256([]byte(player + "\x00" + what))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}
