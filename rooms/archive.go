package rooms

import (
	"context"
	"errors"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	// archivePatience bounds a request's wait for the archive.
	archivePatience = 2 * time.Second
	// outboxLag is how long a result may be expected to be in the outbox still.
	outboxLag  = time.Minute
	latestGame = 0
)

// archivedGame returns a game that has left the store. It is a store.ErrNotFound if there is none.
func (s *Service) archivedGame(code string, number int) (*proto.Room, error) {
	if s.options.Archive == nil {
		return nil, store.ErrNotFound
	}
	ctx, cancel := context.WithTimeout(s.ctx, archivePatience)
	defer cancel()
	switch game, err := s.options.Archive.Game(ctx, code, number); {
	case err != nil:
		s.archiveWarning.Do(func() { s.log.Warn("the archive does not answer", "error", err) })
		return nil, proto.Refuse(proto.Unavailable, "rooms.archive_down")
	case game == nil:
		return nil, store.ErrNotFound
	default:
		return game, nil
	}
}

// archivedGames returns a player's latest games from the archive. While that is down there are none,
// so that the games in play can still be found.
func (s *Service) archivedGames(player string) []proto.Summary {
	if s.options.Archive == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.ctx, archivePatience)
	defer cancel()
	games, err := s.options.Archive.Recent(ctx, player, recentGames)
	if err != nil {
		s.archiveWarning.Do(func() { s.log.Warn("the archive does not answer", "error", err) })
	}
	return games
}

// restore puts a room that has left the store back, as its last game ended, so that a rematch works.
func (s *Service) restore(r *room) error {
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

func (r *room) unarchivedGame() *proto.Room { return r.service.unarchivedGame(r.code, &r.table) }

// unarchivedGame returns a game that belongs in the archive but may never have been in an outbox,
// because an older release or a server with no database ended it. Otherwise it returns nil.
func (s *Service) unarchivedGame(code string, t *table.Table) *proto.Room {
	if s.options.Archive == nil || t.Archived || t.Imported || !t.PlayedByPeople() || time.Since(time.UnixMilli(t.EndedAt)) < outboxLag {
		return nil
	}
	return t.GameView(code, table.World{}, 0)
}

// takeIn archives what unarchivedGame returned. If that fails, the game is taken in when it is next opened.
func (s *Service) takeIn(game *proto.Room) {
	if game == nil {
		return
	}
	if failed := s.takeInFailed.Load(); time.Since(time.UnixMilli(failed)) < warnEvery {
		return // a list of games would otherwise wait for the archive once for each
	}
	if err := s.archive([]*proto.Room{game}, archivePatience); err != nil {
		s.takeInFailed.Store(time.Now().UnixMilli())
		s.archiveWarning.Do(func() { s.log.Warn("cannot archive an earlier game", "room", game.Code, "error", err) })
	}
}
