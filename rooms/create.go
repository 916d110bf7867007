package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	quickFillAfter = 10 // seconds
	keepQuickCode  = time.Hour
)

// Create makes a room. host is the id of the player who is to host it, or "".
func (s *Service) Create(settings proto.Settings, host string) (*proto.Room, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	if err := s.checkRoomFor(""); err != nil {
		return nil, err
	}
	var view *proto.Room
	err := store.ErrConflict
	for attempt := 0; attempt < maxAttempts && errors.Is(err, store.ErrConflict); attempt++ { // that code is taken
		err = s.with(proto.NewCode(), func(r *room) error {
			if err := r.create(table.Origin{Settings: settings, Host: host}); err != nil {
				return err
			}
			view = r.view(r.roughWorld())
			return nil
		})
	}
	return view, s.refusal("", err)
}

// create stores a room's first entry. It is a store.ErrConflict if the room exists.
func (r *room) create(origin table.Origin) error {
	if r.table.Loaded() {
		return store.ErrConflict
	}
	now, err := r.service.now(r.shard)
	if err != nil {
		return err
	}
	origin.Created = time.Now().UnixMicro()
	if err := r.commit(table.Create(origin, r.world(now)), r.world(now)); err != nil {
		return err
	}
	r.lastRead = readResult{number: r.reads.Add(1)} // nothing is more current than a room just made
	metrics.RoomsCreated.Inc()
	return nil
}

// errClosedToQuickPlay means that the room which quick play points to takes no more players.
var errClosedToQuickPlay = proto.Errorf(proto.RoomFull, "that room takes no more players")

// Quick seats a player in the room that is waiting for such a game, which it makes if need be.
//
// For each kind of game the store holds one code. Whoever finds no room under it makes the room,
// and whoever finds that room closed swaps in a new code. So nodes that race agree, and leave no
// spare rooms behind.
func (s *Service) Quick(wish proto.Quick, player string) (*proto.Room, error) {
	settings, err := quickSettings(wish)
	if err == nil {
		err = s.checkRoomFor("")
	}
	if err != nil {
		return nil, err
	}
	kind := fmt.Sprintf("quick:%dx%d:%d", settings.Cols, settings.Rows, len(settings.Seats))
	if c := settings.Clock; c != nil {
		kind += fmt.Sprintf(":%d+%d", c.Initial, c.Increment)
	}
	by := table.Actor{Player: player, Name: cmp.Or(proto.CleanName(wish.Name), madeUpName(player))}

	// Each round that fails has seated others, so a crowd needs as many rounds as it fills rooms.
	code := ""
	for giveUp := time.Now().Add(5 * store.Timeout); time.Now().Before(giveUp); {
		if code, err = s.store.Swap(uncancelled, kind, code, proto.NewCode(), keepQuickCode); err != nil {
			return nil, s.refusal("", err)
		}
		if code == "" {
			continue // it expired under us
		}
		var view *proto.Room
		err = s.with(code, func(r *room) (err error) {
			view, err = r.seatQuickly(settings, by)
			return err
		})
		if !errors.Is(err, errClosedToQuickPlay) {
			return view, s.refusal(code, err)
		}
	}
	return nil, s.refusal("", errContended)
}

func quickSettings(wish proto.Quick) (proto.Settings, error) {
	s := proto.DefaultSettings()
	s.Cols, s.Rows, s.Clock = cmp.Or(wish.Cols, s.Cols), cmp.Or(wish.Rows, s.Rows), wish.Clock
	s.Public, s.FillAfter = true, quickFillAfter
	seats := cmp.Or(wish.Seats, len(s.Seats))
	if seats < game.MinSeats || seats > game.MaxSeats {
		return s, proto.Errorf(proto.BadRequest, "seats must be %d to %d", game.MinSeats, game.MaxSeats)
	}
	s.Seats = slices.Repeat([]string{proto.Open}, seats)
	return s, s.Validate()
}

func (r *room) seatQuickly(settings proto.Settings, by table.Actor) (*proto.Room, error) {
	arrival := r.reads.Load()
	err := r.catchUp(arrival)
	if errors.Is(err, store.ErrNotFound) {
		if err = r.create(table.Origin{Settings: settings, Quick: true}); errors.Is(err, store.ErrConflict) {
			err = r.catchUp(r.reads.Load())
		}
	}
	if err != nil {
		return nil, err
	}
	_, err = r.change(arrival, func(w table.World) ([]byte, error) {
		if !r.table.TakesQuickPlayers() || r.table.Admit(by.Player) != nil {
			return nil, errClosedToQuickPlay
		}
		return r.table.Decide(by, &proto.Command{Type: proto.CmdSit}, w)
	})
	if err != nil {
		return nil, err
	}
	return r.view(r.roughWorld()), nil
}
