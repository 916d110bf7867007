package screen

import (
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
)

// openHostControls offers what the host can do just now. Each change takes effect at once.
func (r *room) openHostControls() {
	m := &menu{app: r.app, heading: "Host"}
	m.items = func() []item {
		var items []item
		between := r.Room.Status != proto.Playing
		for seat, name := range table.Names(r.Room.Seats) {
			items = append(items, item{
				label: fmt.Sprintf("Seat %d", seat+1), value: name, hint: "Seat a bot here, move this seat, or remove its player.",
				run: func() { r.openSeatControls(seat) },
			})
		}
		if between {
			items = append(items, item{label: "Shuffle the seats", run: r.doing("/shuffle")})
		}
		items = append(items, item{label: "Remove a spectator", hint: "Anyone who has chatted can be removed.", run: r.openChatters}, item{})
		for _, s := range setting.All() {
			if between || s.Name == setting.Chat.Name {
				items = append(items, r.settingItem(s, setting.Of(&r.Room), func(changed proto.Settings) { r.send(s.Command(changed), nil) }))
			}
		}
		return items
	}
	r.open(m, true)
}

func (r *room) openSeatControls(seat int) {
	m := &menu{app: r.app, heading: fmt.Sprintf("Seat %d", seat+1), width: 44}
	m.items = func() []item {
		var items []item
		if seat >= len(r.Room.Seats) {
			return remarks("This seat is gone.")
		}
		offer := func(possible bool, label string, run func()) {
			if possible {
				items = append(items, item{label: label, run: func() { r.close(m); run() }})
			}
		}
		sitter, between := r.Room.Seats[seat], r.Room.Status != proto.Playing
		person := sitter.Player != "" && !sitter.Left
		for _, level := range proto.Levels() {
			offer(between && !person && sitter.Bot != level, "Seat a bot: "+level, r.doing(fmt.Sprintf("/bot %d %s", seat+1, level)))
		}
		offer(between && sitter.Bot != "", "Take the bot out", r.doing(fmt.Sprintf("/bot %d open", seat+1)))
		offer(between && seat > 0, "Move up", func() { r.swapSeats(seat, seat-1) })
		offer(between && seat < len(r.Room.Seats)-1, "Move down", func() { r.swapSeats(seat, seat+1) })
		offer(person && sitter.Player != r.Player, "Remove "+sitter.Name, func() { r.confirmRemoval(sitter.Player, sitter.Name) })
		if len(items) == 0 {
			return remarks("It cannot change during the game.")
		}
		return items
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

// openChatters lists the spectators who have chatted, the latest first.
func (r *room) openChatters() {
	m := &menu{app: r.app, heading: "Remove a spectator"}
	m.items = func() []item {
		var items []item
		for _, line := range slices.Backward(r.Chat) {
			seated := slices.ContainsFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Player == line.Player })
			if !seated && line.Player != r.Player && !slices.ContainsFunc(items, func(i item) bool { return i.id == line.Player }) {
				items = append(items, item{id: line.Player, label: line.Name, value: line.Text, run: func() {
					r.close(m)
					r.confirmRemoval(line.Player, line.Name)
				}})
			}
		}
		if len(items) == 0 {
			return remarks("No spectator has chatted.")
		}
		return items
	}
	r.open(m, true)
}

func (r *room) confirmRemoval(player, name string) {
	r.confirm("Remove "+name+" for good?", "Remove", func() {
		r.send(proto.Command{Type: proto.CmdRemove, Player: player}, func() { r.tell(name + " is removed.") })
	})
}
