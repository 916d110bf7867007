package rooms

import (
	"cmp"
	"errors"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Create makes a room. Whoever asks for it owns it, if they have a Player.
func (s *Service) Create(settings proto.Settings, by table.Person) (view *proto.Room, err error) {
	if err := s.checkNewRoom(settings, by); err != nil {
		return nil, err
	}
	err = store.ErrConflict
	for attempt := 0; attempt < maxAttempts && errors.Is(err, store.ErrConflict); attempt++ { // that code is taken
		err = s.withRoom(s.newCode(), func(r *room, _ arrival) error {
			r.caller = &by
			if err := r.create(table.Origin{Settings: settings, Owner: by.Player, Class: by.Class}); err != nil {
				return err
			}
			view = r.view(r.estimatedWorld())
			return nil
		})
	}
	return view, s.refusal("", err)
}

func (s *Service) checkNewRoom(settings proto.Settings, by table.Person) error {
	switch err := cmp.Or(settings.Validate(), table.Allow(table.Meet, by, table.Person{})); {
	case err != nil:
		return err
	case settings.Rated && s.config.Archive == nil:
		return proto.Refuse(proto.NoDatabase, "rooms.rated_needs_database")
	case settings.Rated && by.Class != "":
		return proto.Refuse(proto.NotAllowed, "groups.notForPupils")
	case settings.Rated && by.Handle == "":
		return proto.Refuse(proto.SignInNeeded, "rooms.rated_needs_account")
	}
	return s.checkCapacity("")
}

func (r *room) create(origin table.Origin) error {
	if r.caller != nil {
		if err := r.bill.Take(r.service.limits.rooms, r.caller.Address, 1); err != nil {
			return err
		}
	}
	err := r.startLog(func(w table.World) (*table.Change, error) { return table.Create(origin, w) })
	if err == nil {
		roomsCreated.Inc()
	}
	return err
}

// startLog stores a room's first entry. It is a store.ErrConflict if the room exists.
func (r *room) startLog(decide decision) error {
	if r.table.Loaded() {
		return store.ErrConflict
	}
	now, err := r.service.now(r.shard)
	if err != nil {
		return err
	}
	w := r.world(now)
	first, err := decide(w)
	if err != nil {
		return err
	}
	if err := r.chargeFor(first); err != nil {
		return err
	}
	if err := r.commit(first, w); err != nil {
		return err
	}
	r.lastRead = readResult{number: r.reads.Add(1)} // nothing is more current than a room just made
	return nil
}

// readOrCreate brings the copy up to date, and makes the room if there is none.
func (r *room) readOrCreate(since arrival, origin table.Origin) error {
	err := r.catchUp(since)
	if errors.Is(err, store.ErrNotFound) {
		if err = r.create(origin); errors.Is(err, store.ErrConflict) {
			err = r.catchUp(r.arrive())
		}
	}
	return err
}
