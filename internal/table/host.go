package table

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/proto"
)

// maxRemoved is how many people one room keeps out.
const maxRemoved = 500

func (d *draft) makeHost(player string) {
	if player == d.Host {
		return
	}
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

// settleHost gives the room to its owner whenever they are here, and to a player while its host is away.
func (d *draft) settleHost() {
	switch {
	case d.Policy() != proto.Hosted:
	case d.world.Presence.Connected(d.Owner):
		d.makeHost(d.Owner)
	case d.Host == "" || d.world.Now >= d.awayAt(d.Host, d.HostSince, d.world.Presence):
		d.passHost(d.SeatOf(d.Host))
	}
}

// CheckHost refuses anyone but the host.
func (s *State) CheckHost(by Person) error {
	switch {
	case s.Policy() != proto.Hosted:
		return proto.Refuse(proto.NotHost, "rules.no_host")
	case by.Player != s.Host:
		return proto.Refuse(proto.NotHost, "rules.host_only")
	}
	return nil
}

// checkOwner also refuses a host who only acts for an absent owner.
func (s *State) checkOwner(by Person) error {
	if err := s.CheckHost(by); err != nil || s.Owner == "" || s.Owner == by.Player {
		return err
	}
	return proto.Refuse(proto.NotHost, "rules.owner_only")
}

func (d *draft) remove(by Person, cmd *proto.Command) error {
	player := cmd.Player
	if slices.Contains(d.Removed, player) {
		return nil
	}
	switch err := d.CheckHost(by); {
	case err != nil:
		return err
	case player == by.Player:
		return proto.Refuse(proto.BadRequest, "rules.remove_self")
	case player == d.Owner:
		return proto.Refuse(proto.NotHost, "rules.remove_owner")
	case d.SeatOf(player) >= 0 && d.checkOwner(by) != nil:
		return proto.Refuse(proto.NotHost, "rules.owner_only")
	case len(d.Removed) >= maxRemoved:
		return proto.Refuse(proto.TooLarge, "rules.too_many_removed", "count", maxRemoved)
	}
	d.Removed = append(slices.Clip(d.Removed), player)
	for i, s := range d.Seats {
		if s.heldBy(player) {
			d.vacate(i)
		}
	}
	return nil
}

// readmit undoes a removal. A seat that a bot took over in the game that is on is the player's again.
func (d *draft) readmit(by Person, cmd *proto.Command) error {
	if err := d.checkOwner(by); err != nil || !slices.Contains(d.Removed, cmd.Player) {
		return err
	}
	d.Removed = slices.DeleteFunc(slices.Clone(d.Removed), func(player string) bool { return player == cmd.Player })
	for i, s := range d.Seats {
		if d.Status == proto.Playing && s.Replaces != nil && s.Replaces.Player == cmd.Player {
			d.Seats[i] = *s.Replaces
			if d.Seats[i].Removed, d.Seats[i].Since = false, d.At; i == d.turn {
				d.MovedAt = d.At
			}
		}
	}
	return nil
}

// RemovedPeople returns those whom the room keeps out, latest first. Only one who lost a seat in this game has a name.
func (s *State) RemovedPeople() (people []proto.Watcher) {
	for _, player := range slices.Backward(s.Removed) {
		who := proto.Watcher{Player: player}
		for _, one := range s.Seats {
			if held := cmp.Or(one.Replaces, &one); held.Player == player {
				who.Name = held.Name
			}
		}
		people = append(people, who)
	}
	return people
}

func (d *draft) handOver(by Person, cmd *proto.Command) error {
	if d.Owner == cmd.Player && d.Policy() == proto.Hosted {
		return nil
	}
	if err := d.checkOwner(by); err != nil {
		return err
	}
	if slices.Contains(d.Removed, cmd.Player) {
		return proto.Refuse(proto.BadRequest, "rules.hand_to_removed")
	}
	d.Owner = cmd.Player
	d.makeHost(cmd.Player)
	return nil
}

// close ends the room for good. It is no way out of a game against other people.
func (d *draft) close(by Person, _ *proto.Command) error {
	if err := d.checkOwner(by); err != nil {
		return err
	}
	if d.Status == proto.Playing {
		if slices.ContainsFunc(d.Players(), func(player string) bool { return player != by.Player }) {
			return proto.Refuse(proto.StillPlaying, "rules.close_during_game")
		}
		d.finish(proto.Aborted)
	}
	d.Closed, d.FillAt = true, 0
	return nil
}
