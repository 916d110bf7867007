package rooms

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// gameBlob is part of the stored format.
func gameBlob(number int) string { return "game:" + strconv.Itoa(number) }

// inspect calls look on a room that is up to date.
func (s *Service) inspect(code string, look func(*room)) error {
	return s.withRoom(code, func(r *room, since arrival) error {
		err := r.refresh(since)
		if err == nil {
			look(r)
		}
		return err
	})
}

// Room returns a room as it is stored now.
func (s *Service) Room(code string) (*proto.Room, error) {
	view, err := s.findRoom(code)
	if errors.Is(err, store.ErrNotFound) {
		err = cmp.Or(s.checkExpected(code), err)
	}
	return view, s.refusal(code, err)
}

// findRoom returns a room from the store or, once it has left that, as its last game ended.
func (s *Service) findRoom(code string) (view *proto.Room, err error) {
	var closed error
	err = s.inspect(code, func(r *room) { view, closed = r.view(r.estimatedWorld()), r.table.CheckOpen() })
	if errors.Is(err, store.ErrNotFound) {
		return s.archivedGame(code, latestGame)
	}
	if err = cmp.Or(err, closed); err != nil {
		return nil, err
	}
	return view, nil
}

// inspectGame calls look on a game that the store has: a room's current one, an earlier one, or an imported one.
func (s *Service) inspectGame(code string, number int, look func(t *table.Table, w table.World, spectators int)) error {
	current := false
	err := s.inspect(code, func(r *room) {
		if current = r.table.Game == number; current {
			look(&r.table, r.estimatedWorld(), r.spectators())
		}
	})
	if current || err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	blob, err := s.store.Blob(uncancelled, code, gameBlob(number))
	if err != nil {
		return err
	}
	t, err := table.Load(blob.Data)
	if err != nil {
		return unreadable(err)
	}
	look(&t, table.World{}, 0)
	return nil
}

// Game returns one game of a room, in the shape of the room as it then was. A finished game never changes.
func (s *Service) Game(code string, number int) (view *proto.Room, err error) {
	err = s.inspectGame(code, number, func(t *table.Table, w table.World, spectators int) { view = t.GameView(code, w, spectators) })
	if errors.Is(err, store.ErrNotFound) && number > 0 {
		view, err = s.archivedGame(code, number)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, NoSuchGame(code, number)
	}
	return view, s.refusal(code, err)
}

// Import keeps a game that was played elsewhere, as game 1 of a new code, for as long as a finished
// game is kept. It takes the room's options, status and result, its seats' names, and its moves.
func (s *Service) Import(played *proto.Room, by table.Person) (*proto.Room, error) {
	const bytes, bytesPerEdge = 2048, 16 // about what the store keeps
	data, err := table.Import(played)
	if err == nil {
		err = s.limits.storedBytes.Take(by.Address, bytes+bytesPerEdge*(len(played.Drawn)+len(played.Moves)))
	}
	if err != nil {
		return nil, err
	}
	code := s.newCode()
	if err := s.store.PutBlob(uncancelled, code, store.Blob{Name: gameBlob(1), Data: data, Keep: keepFinished}); err != nil {
		return nil, s.refusal(code, err)
	}
	return s.Game(code, 1)
}
