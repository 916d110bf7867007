package rooms

import (
	"context"
	"errors"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Archive has finished games for good. No move waits for it.
type Archive interface {
	// Game returns one of a room's games, or with the number 0 its latest. It is nil if there is none.
	Game(ctx context.Context, code string, number int) (*proto.Room, error)
	// Recent returns a player's latest games, private ones included, newest first.
	Recent(ctx context.Context, player string, limit int) ([]proto.Summary, error)
}

const (
	archivePatience = 2 * time.Second // bounds a request's wait for the archive
	latestGame      = 0
)

// archivedGame returns a game that has left the store. It is a store.ErrNotFound if there is none.
func (s *Service) archivedGame(code string, number int) (*proto.Room, error) {
	if s.config.Archive == nil {
		return nil, store.ErrNotFound
	}
	ctx, cancel := context.WithTimeout(s.ctx, archivePatience)
	defer cancel()
	switch game, err := s.config.Archive.Game(ctx, code, number); {
	case err != nil:
		return nil, s.archiveDown(err)
	case game == nil:
		return nil, store.ErrNotFound
	default:
		return game, nil
	}
}

func (s *Service) archiveDown(err error) error {
	s.archiveWarning.Do(func() { s.log.Warn("the archive does not answer", "error", err) })
	return proto.Refuse(proto.Unavailable, "rooms.archive_down")
}

// archivedGames returns a player's latest games from the archive. While that is down there are none,
// so that the games in play can still be found.
func (s *Service) archivedGames(player string) []proto.Summary {
	if s.config.Archive == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.ctx, archivePatience)
	defer cancel()
	games, err := s.config.Archive.Recent(ctx, player, recentGames)
	if err != nil {
		s.archiveWarning.Do(func() { s.log.Warn("the archive does not answer", "error", err) })
	}
	return games
}

// restore puts a room that has left the store back, as its last game ended, so that a rematch works.
func (s *Service) restore(r *room) error {
	if err := s.checkExpected(r.code); err != nil {
		return err
	}
	game, err := s.archivedGame(r.code, latestGame)
	if err != nil {
		return err
	}
	err = r.run(func(arrival) error {
		return r.startLog(func(w table.World) (*table.Change, error) { return table.Restore(game, w) })
	})
	if errors.Is(err, store.ErrConflict) {
		return nil // someone else was quicker
	}
	return err
}
