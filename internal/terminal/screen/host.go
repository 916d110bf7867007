package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/slash"
	"github.com/doublecross/doublecross/proto"
)

// openHostControls offers what the host can do just now. Each change takes effect at once.
// An acting host cannot change what the owner set.
func (r *room) openHostControls() {
	m := &menu{app: r.app, heading: map[bool]string{false: "Host", true: "Acting host"}[r.IsActingHost()]}
	m.items = func() []item {
		if !r.IsHost() {
			return remarks("You are no longer the host.")
		}
		var items []item
		for seat, name := range describe.Names(r.Room.Seats) {
			items = append(items, item{
				label: fmt.Sprintf("Seat %d", seat+1), value: name, hint: "What can be done with this seat or its player.",
				run: func() { r.openSeatControls(seat) },
			})
		}
		if r.mayArrange() {
			items = append(items, item{label: "Shuffle the seats", run: r.doing("/shuffle")})
		}
		items = append(items, item{label: "Spectators", value: strconv.Itoa(r.Room.Spectators), hint: "See who is watching.", run: r.openSpectators})
		if r.IsOwner() {
			items = append(items, item{label: "Close the room", hint: "Everyone is sent away. Its finished games are kept.", run: func() {
				r.confirm("Close this room for everyone?", "Close it", r.doing("/close"))
			}})
		}
		if r.IsActingHost() {
			return slices.Concat(items, []item{{}}, remarks("Only the owner can change the settings."))
		}
		items = append(items, item{})
		for _, s := range setting.All() {
			if r.mayArrange() && s.Name != setting.Rated.Name || s.Name == setting.Chat.Name {
				items = append(items, r.settingItem(s, setting.Of(&r.Room), func(changed proto.Settings) { r.send(s.Command(changed), nil) }))
			}
		}
		return items
	}
	r.open(m, true)
}

// mayArrange reports whether the host can change the seats and settings just now.
func (r *room) mayArrange() bool { return r.Room.Status != proto.Playing && !r.IsActingHost() }

func (r *room) openSeatControls(seat int) {
	m := &menu{app: r.app, heading: fmt.Sprintf("Seat %d", seat+1), width: 44}
	m.items = func() []item {
		if seat >= len(r.Room.Seats) {
			return remarks("This seat is gone.")
		}
		var items []item
		offer := func(possible bool, label string, run func()) {
			if possible && r.mayArrange() {
				items = append(items, item{label: label, run: run})
			}
		}
		sitter := r.Room.Seats[seat]
		person := sitter.Player != "" && !sitter.Left
		for _, level := range proto.Levels() {
			offer(!person && sitter.Bot != level, "Seat a bot: "+level, r.doing(fmt.Sprintf("/bot %d %s", seat+1, level)))
		}
		offer(!person, "Seat a bot: another level", func() {
			r.ask("level (1 to 12)", "", func(level string) error { return r.slash(fmt.Sprintf("/bot %d %s", seat+1, level)) })
		})
		offer(sitter.Bot != "", "Take the bot out", r.doing(fmt.Sprintf("/bot %d open", seat+1)))
		offer(seat > 0, "Move up", func() { r.swapSeats(seat, seat-1) })
		offer(seat < len(r.Room.Seats)-1, "Move down", func() { r.swapSeats(seat, seat+1) })
		if person {
			items = append(items, r.personItems(sitter.Player, sitter.Label)...)
		}
		if len(items) == 0 {
			return remarks("It cannot be changed just now.")
		}
		return m.closing(items)
	}
	r.open(m, true)
}

func (r *room) swapSeats(a, b int) {
	order := make([]int, len(r.Room.Seats))
	for seat := range order {
		order[seat] = seat
	}
	order[a], order[b] = b, a
	r.send(proto.Command{Type: proto.CmdReorder, Order: order}, nil)
}

// personItems lists what the host can do about someone.
func (r *room) personItems(player, name string) []item {
	seated := slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Player == player && !s.Left })
	if player == r.Player || player == r.Room.Owner || seated && r.IsActingHost() {
		return nil
	}
	confirming := func(question, yes string, kind proto.CommandType, done string) func() {
		return func() {
			r.confirm(question, yes, func() { r.send(proto.Command{Type: kind, Player: player}, func() { r.tell(done) }) })
		}
	}
	items := []item{{label: "Remove " + name, run: confirming("Remove "+name+" from the room?", "Remove", proto.CmdRemove, name+" is removed.")}}
	if r.IsOwner() {
		items = append(items, item{
			label: "Hand the room to " + name,
			run:   confirming("Make "+name+" the owner, in your place?", "Hand it over", proto.CmdHandOver, "The room is now "+name+"'s."),
		})
	}
	return items
}

// openSpectators lists everyone who is watching, then those who have chatted and gone, and then the removed.
func (r *room) openSpectators() {
	r.send(proto.Command{Type: proto.CmdWatchers}, nil)
	m := &menu{app: r.app, heading: "Spectators"}
	m.items = func() []item {
		people := slices.Clone(r.Watchers)
		said := map[string]string{}
		for _, line := range r.Chat {
			if said[line.Player] = line.Text; line.Spectator {
				people = append(people, proto.Watcher{Player: line.Player, Name: line.Name})
			}
		}
		var items []item
		for _, person := range people {
			removed := slices.ContainsFunc(r.Removed, func(w proto.Watcher) bool { return w.Player == person.Player })
			if person.Player != r.Player && !removed && !slices.ContainsFunc(items, func(i item) bool { return i.id == person.Player }) {
				items = append(items, item{id: person.Player, label: person.Name, value: said[person.Player], run: func() {
					r.choose(person.Name, r.personItems(person.Player, person.Name)...)
				}})
			}
		}
		for _, person := range r.Removed {
			if id := slash.ShortID(person.Player); !r.IsActingHost() {
				items = append(items, item{label: cmp.Or(person.Name, id), value: "removed: let them back in", run: r.doing("/readmit " + id)})
			}
		}
		if len(items) == 0 {
			return remarks("Nobody else is watching.")
		}
		return m.closing(items)
	}
	r.open(m, true)
}
