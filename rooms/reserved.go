package rooms

import (
	"cmp"
	"errors"

	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

func (a internalAPI) Reserve(wanted roomapi.Reservation) (*proto.Room, error) {
	origin := table.Origin{
		Settings: wanted.Settings, Paused: wanted.Paused,
		Reserved: &table.Reservation{Tournament: wanted.Tournament, FirstMove: millis(wanted.FirstMove), FixedNames: wanted.FixedNames},
	}
	origin.Settings.Seats = nil
	for _, occupant := range wanted.Seats {
		if origin.Settings.Seats = append(origin.Settings.Seats, cmp.Or(occupant.Bot, proto.Open)); occupant.Bot == "" {
			origin.Occupants = append(origin.Occupants, actorOf(occupant))
		}
	}
	if err := origin.Settings.Validate(); err != nil {
		return nil, err
	}
	view, err := a.s.findRoom(wanted.Code)
	if errors.Is(err, store.ErrNotFound) {
		err = a.s.withRoom(wanted.Code, func(r *room, since arrival) error {
			if err := r.readOrCreate(since, origin); err != nil {
				return err
			}
			view = r.view(r.estimatedWorld())
			return nil
		})
	}
	return view, a.s.refusal(wanted.Code, err)
}

func actorOf(o roomapi.Occupant) table.Person {
	name := cmp.Or(proto.CleanName(o.Name), o.Handle, table.MadeUpName(o.Player))
	return table.Person{Player: o.Player, Name: name, Program: o.Program, Handle: o.Handle, Rating: o.Rating, Provisional: o.Provisional}
}

func (a internalAPI) Pause(code string, paused bool) error {
	return a.s.refusal(code, a.s.adjust(code, func(t *table.Table, w table.World) *table.Change { return t.Pause(paused, w) }))
}

func (a internalAPI) Abort(code string) error {
	return a.s.refusal(code, a.s.adjust(code, (*table.Table).Abort))
}

func (a internalAPI) Reseat(code, player string, to roomapi.Occupant) error {
	reseat := func(t *table.Table, w table.World) *table.Change { return t.Reseat(player, actorOf(to), w) }
	return a.s.refusal(code, a.s.adjust(code, reseat))
}

// adjust stores a change that the server itself makes to a room.
func (s *Service) adjust(code string, decide func(*table.Table, table.World) *table.Change) error {
	return s.withRoom(code, func(r *room, since arrival) error {
		_, err := r.change(since, func(w table.World) (*table.Change, error) { return decide(&r.table, w), nil })
		return err
	})
}
