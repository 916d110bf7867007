package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// DeletedName stands in a seat whose account has been deleted.
func DeletedName() string { return messages.English("app.anonymous", nil) }

const deletedPrefix = "deleted-"

// DeletedPlayer returns the id that is shown in a seat whose account has been deleted.
func DeletedPlayer(seat int) string { return deletedPrefix + strconv.Itoa(seat) }

// IsDeleted reports whether an id is one of DeletedPlayer's, and so nobody's.
func IsDeleted(player string) bool {
	return strings.HasPrefix(player, deletedPrefix) && len(player) == len(DeletedPlayer(0))
}

// News is what has become of someone whom rooms may hold a copy of.
type News struct {
	Player string    // as rooms know them
	Now    Person    // who they are today: an account, if a guest has passed to one; zero if deleted
	At     time.Time // a room made after this does not pass from a guest to an account
}

func (n News) deleted() bool { return n.Now.Player == "" }

func (n News) adopted() bool { return !n.deleted() && n.Now.Player != n.Player }

// name returns the name that they must go by, or "" if they choose it.
func (n News) name() string { return cmp.Or(n.Now.Handle, n.Now.Name) }

// Leave returns the change that ends whatever a closed or deleted person is doing in the room. It comes
// before [Table.Follow], so that the result is theirs. A tournament sees to its own rooms.
func (t *Table) Leave(n News, w World) *Change {
	if !n.deleted() && !n.Now.Closed || n.adopted() || t.Tournament() != "" {
		return nil
	}
	return t.adjust(w, func(d *draft) {
		d.forgetWithdrawn(n.Player)
		for i := range d.Seats {
			if d.Status == proto.Playing && d.Seats[i].heldBy(n.Player) && !d.Seats[i].Resigned {
				d.forfeit(i, proto.Resigned)
			}
		}
		offered := d.Status == proto.Waiting && slices.Contains(d.People(), n.Player)
		for i, s := range d.Seats {
			if d.Status != proto.Playing && s.heldBy(n.Player) {
				d.vacate(i)
			}
		}
		if d.Owner == n.Player {
			d.Owner = ""
		}
		if d.Host == n.Player && !d.passHost(0) {
			d.makeHost("")
		}
		if offered && d.Game == 1 && !d.Quick && len(d.People()) == 0 {
			d.Closed, d.FillAt = true, 0
		}
	})
}

// Follow returns the change that brings the room's copy of a person up to date.
func (t *Table) Follow(n News, w World) *Change {
	change := t.adjust(w, func(d *draft) {
		for i, s := range d.Seats {
			if s.Player == n.Player {
				d.Seats[i].restUntil(n.Now.Holiday)
			}
		}
		switch {
		case d.Tournament() != "":
		case n.deleted():
			d.eachSeatOf(n.Player, func(i int, s *seat) {
				s.giveTo(Person{Player: DeletedPlayer(i), Name: DeletedName(), Rating: s.Rating, Provisional: s.Provisional})
			})
		case n.adopted():
			if d.passes(n) {
				d.transfer(n.Player, n.Now)
			}
		default:
			d.renameAll(n)
			d.keepApart(n.Now)
		}
	})
	if change == nil && n.deleted() {
		change = t.whole() // an earlier entry may still name them
	}
	if change != nil {
		change.erases = true
	}
	return change
}

// passes reports whether a guest's place in the room goes to their account. It does not if the two play each other.
func (s *State) passes(n News) bool {
	players := s.Players()
	return s.Created <= n.At.UnixMicro() && (!slices.Contains(players, n.Player) || !slices.Contains(players, n.Now.Player))
}

// eachSeatOf changes a player's seats wherever the room has them: today, and in its games as they ended.
func (d *draft) eachSeatOf(player string, change func(i int, s *seat)) {
	each := func(seats []seat) []seat {
		seats = slices.Clone(seats)
		for i := range seats {
			s := &seats[i]
			if s.Replaces != nil {
				s.Replaces = new(*s.Replaces)
				s = s.Replaces
			}
			if s.Player == player {
				change(i, s)
			}
		}
		return seats
	}
	d.Seats, d.Played = each(d.Seats), each(d.Played)
	if p := d.Previous; p != nil {
		d.Previous = &previous{Seats: each(p.Seats), Moves: p.Moves, Movers: p.Movers}
	}
}

// transfer gives a guest's seats and standing in the room to their account. Those who shared the guest's
// device keep their names.
func (d *draft) transfer(guest string, to Person) {
	if d.Owner == guest {
		d.Owner = to.Player
	}
	if d.Host == guest {
		d.makeHost(to.Player)
	}
	first := slices.IndexFunc(d.Seats, func(s seat) bool { return s.Player == guest })
	to.Name = to.Handle
	d.eachSeatOf(guest, func(i int, s *seat) {
		if s.Player, s.Since = to.Player, d.At; i == first && !d.fixedNames() {
			s.giveTo(to)
		}
	})
}

func (d *draft) renameAll(n News) {
	var old string
	d.eachSeatOf(n.Player, func(_ int, s *seat) { old = cmp.Or(old, s.Handle) })
	d.eachSeatOf(n.Player, func(_ int, s *seat) {
		if s.Handle != "" && n.Now.Handle != "" {
			s.Handle = n.Now.Handle
		}
		if n.name() != "" && (n.Now.Handle == "" || s.Name == old) {
			s.Name = n.name()
		}
	})
}

// keepApart stops a game from beginning between someone and those whom they have blocked. One that is on goes on.
func (d *draft) keepApart(who Person) {
	mine := d.SeatOf(who.Player)
	for i, s := range d.Seats {
		switch {
		case mine < 0 || !s.person() || !slices.Contains(who.Blocks, s.Player):
		case d.Status == proto.Finished:
			d.Seats[i].Rematch, d.Seats[mine].Rematch = false, false
		case d.Status == proto.Waiting && s.Player == d.Owner:
			d.vacate(mine)
		case d.Status == proto.Waiting:
			d.vacate(i)
		}
	}
}

// FollowLine returns a line of chat as it should be after some news, and whether it stays at all.
func (s *State) FollowLine(line Line, n News) (_ Line, stays bool) {
	if line.Player != n.Player || n.adopted() && !s.passes(n) {
		return line, true
	}
	if n.deleted() {
		return line, false
	}
	if n.name() != "" && (line.Spectator || !s.fixedNames()) {
		line.Name, line.Handle = n.name(), n.Now.Handle
	}
	line.Player = n.Now.Player
	return line, true
}
