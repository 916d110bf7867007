package rooms

import (
	"cmp"
	"errors"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Reservation is a game between known players: a tournament's pairing, or an accepted challenge.
type Reservation struct {
	Code     string
	Settings proto.Settings // Seats is ignored
	Seats    []table.Person // the first mover first
	Bot      string         // the level that takes a seat with no Player

	Tournament string        // its code, or ""
	FirstMove  time.Duration // how long each player has for their first move; 0 means 30 s
	FixedNames bool          // the players cannot rename themselves
	Public     bool          // the tournament is listed
	Paused     bool
}

// Reserve makes a room whose seats are taken and whose game has begun, unless that room exists or is
// in the archive. It returns the room as it is now.
func (s *Service) Reserve(wanted Reservation) (*proto.Room, error) {
	origin := table.Origin{
		Settings: wanted.Settings, Paused: wanted.Paused,
		Reserved: &table.Reservation{Tournament: wanted.Tournament, FirstMove: millis(wanted.FirstMove), FixedNames: wanted.FixedNames, Public: wanted.Public},
	}
	origin.Settings.Seats = nil
	for _, person := range wanted.Seats {
		seat := wanted.Bot
		if person.Player != "" {
			origin.Class = person.Class
			seat, origin.Occupants = proto.Open, append(origin.Occupants, named(person))
		}
		origin.Settings.Seats = append(origin.Settings.Seats, seat)
	}
	if err := origin.Settings.Validate(); err != nil {
		return nil, err
	}
	view, err := s.findRoom(wanted.Code)
	if errors.Is(err, store.ErrNotFound) {
		err = s.withRoom(wanted.Code, func(r *room, since arrival) error {
			if err := r.readOrCreate(since, origin); err != nil {
				return err
			}
			view = r.view(r.estimatedWorld())
			return nil
		})
	}
	return view, s.refusal(wanted.Code, err)
}

func named(p table.Person) table.Person {
	p.Name = cmp.Or(proto.CleanName(p.Name), p.Handle, table.MadeUpName(p.Player))
	return p
}

// Pause stops a reserved room's game and clocks, or lets them go on.
func (s *Service) Pause(code string, paused bool) error {
	return s.refusal(code, s.adjust(code, func(t *table.Table, w table.World) *table.Change { return t.Pause(paused, w) }))
}

// Rule gives a reserved room's game a verdict. It does nothing to a room that has left the store.
func (s *Service) Rule(code string, verdict table.Verdict) error {
	return s.unlessGone(code, s.adjust(code, func(t *table.Table, w table.World) *table.Change { return t.Rule(verdict, w) }))
}

// Reseat gives a player's seat in a reserved room to a person, who may be that player under another
// name, and puts that name to their chat. It does nothing to a room that has left the store.
func (s *Service) Reseat(code, player string, to table.Person) error {
	to = named(to)
	return s.unlessGone(code, s.withRoom(code, func(r *room, since arrival) error {
		if err := r.catchUp(since); err != nil {
			return err
		}
		// The chat comes first: once the seat is right, nobody asks again.
		err := r.amendChat(func(line table.Line) (table.Line, bool) {
			if line.Player == player {
				line.Alias, line.Name, line.Handle = to.Alias, to.Name, to.Handle
			}
			return line, true
		})
		if err == nil {
			_, err = r.change(since, func(w table.World) (*table.Change, error) { return r.table.Reseat(player, to, w), nil })
		}
		return err
	}))
}

func (s *Service) unlessGone(code string, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return s.refusal(code, err)
}

// adjust stores a change that the server itself makes to a room.
func (s *Service) adjust(code string, decide func(*table.Table, table.World) *table.Change) error {
	return s.withRoom(code, func(r *room, since arrival) error {
		_, err := r.change(since, func(w table.World) (*table.Change, error) { return decide(&r.table, w), nil })
		return err
	})
}
