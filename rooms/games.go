package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// The names under which games are stored and remembered. They are part of the stored format.
func gameBlob(number int) string             { return "game:" + strconv.Itoa(number) }
func noteBlob(number int) string             { return "note:" + strconv.Itoa(number) }
func gameRef(code string, number int) string { return code + "/" + strconv.Itoa(number) }

// inspect calls look on a room that is up to date.
func (s *Service) inspect(code string, look func(*room)) error {
	r := s.acquire(code)
	defer s.release(r)
	arrival := r.reads.Load()
	r.mu.Lock()
	defer r.unlock()
	_, err := r.change(arrival, noChange)
	if err == nil {
		look(r)
	}
	return err
}

// Room returns a room as it is stored now.
func (s *Service) Room(code string) (view *proto.Room, err error) {
	err = s.inspect(code, func(r *room) { view = r.view(r.roughWorld()) })
	return view, s.refusal(code, err)
}

// inspectGame calls look on a room's current game, an earlier one, or an imported one.
func (s *Service) inspectGame(code string, number int, look func(t *table.Table, w table.World, spectators int)) error {
	current := false
	err := s.inspect(code, func(r *room) {
		if current = r.table.Game == number; current {
			look(&r.table, r.roughWorld(), r.spectators())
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
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}
	look(&t, table.World{}, 0)
	return nil
}

// Game returns one game of a room, in the shape of the room as it then was.
func (s *Service) Game(code string, number int) (view *proto.Room, err error) {
	err = s.inspectGame(code, number, func(t *table.Table, w table.World, spectators int) { view = t.View(code, w, spectators) })
	if errors.Is(err, store.ErrNotFound) {
		return nil, proto.Errorf(proto.NotFound, "there is no game %d in room %s: check the link; finished games are kept for 30 days", number, code)
	}
	return view, s.refusal(code, err)
}

// Import keeps a game that was played elsewhere, as game 1 of a new code, for as long as a finished
// game is kept. It takes the room's options, status and result, its seats' names, and its moves.
func (s *Service) Import(played *proto.Room) (*proto.Room, error) {
	data, err := table.Import(played)
	if err != nil {
		return nil, err
	}
	code := proto.NewCode()
	if err := s.store.PutBlob(uncancelled, code, store.Blob{Name: gameBlob(1), Data: data, Keep: keepFinished}); err != nil {
		return nil, s.refusal(code, err)
	}
	return s.Game(code, 1)
}

// Note returns what [Service.KeepNote] kept about a game, or nil.
func (s *Service) Note(code string, number int) ([]byte, error) {
	blob, err := s.store.Blob(uncancelled, code, noteBlob(number))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return blob.Data, s.refusal(code, err)
}

// KeepNote keeps data about a finished game, such as its review, for as long as such games are kept.
func (s *Service) KeepNote(code string, number int, data []byte) error {
	return s.refusal(code, s.store.PutBlob(uncancelled, code, store.Blob{Name: noteBlob(number), Data: data, Keep: keepFinished}))
}

// MyGames returns the latest games that a player sits in, sat in or hosts.
func (s *Service) MyGames(player string) (*proto.MyGames, error) {
	refs, err := s.store.Recall(uncancelled, player)
	if err != nil {
		return nil, s.refusal("", err)
	}
	games := make([]proto.Summary, len(refs))
	var lookups errgroup.Group
	lookups.SetLimit(8)
	for i, ref := range refs {
		code, suffix, _ := strings.Cut(ref, "/")
		number, _ := strconv.Atoi(suffix)
		lookups.Go(func() error {
			err := s.inspectGame(code, number, func(t *table.Table, w table.World, spectators int) {
				if slices.Contains(t.People(), player) && t.Admit(player) == nil {
					games[i] = t.SummaryFor(player, code, w, spectators)
				}
			})
			if errors.Is(err, store.ErrNotFound) || errors.Is(err, errUnreadable) {
				return nil // one game that is gone hides no other
			}
			return err
		})
	}
	if err := lookups.Wait(); err != nil {
		return nil, s.refusal("", err)
	}
	games = slices.DeleteFunc(games, func(g proto.Summary) bool { return g.Code == "" })
	rank := map[proto.Status]int{proto.Finished: 1}
	slices.SortStableFunc(games, func(a, b proto.Summary) int { return cmp.Compare(rank[a.Status], rank[b.Status]) })
	return &proto.MyGames{Player: player, Games: games}, nil
}
