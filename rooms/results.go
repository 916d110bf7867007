package rooms

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// The append that ends a game also puts its result in the shard's outbox. Any node takes it from there
// to the archive, and removes it only afterwards. So a result may arrive twice, but is never lost.
const (
	resultsPerClaim = 64
	claimResultsFor = 5 * time.Second
	// archiveRest follows a transaction, so that on a busy node the next one holds several results.
	archiveRest = 100 * time.Millisecond
)

func (s *Service) wakeArchiveLoop(shard int) {
	select {
	case s.newResults[shard] <- struct{}{}:
	default:
	}
}

// archiveLoop empties a shard's outbox: at once when this node ends a game, and otherwise once a second.
func (s *Service) archiveLoop(shard int) {
	tick := time.NewTicker(store.PulseEvery)
	defer tick.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-tick.C:
		case <-s.newResults[shard]:
		}
		switch claimed, err := s.archiveResults(shard); {
		case err != nil && s.ctx.Err() == nil:
			s.archiveWarning.Do(func() { s.log.Warn("finished games are waiting to be archived", "error", err) })
		case claimed == resultsPerClaim:
			s.wakeArchiveLoop(shard)
		case claimed > 0:
			time.Sleep(archiveRest)
		}
	}
}

func (s *Service) archiveResults(shard int) (claimed int, err error) {
	if s.shards[shard].failing.Load() {
		return 0, nil
	}
	results, err := s.store.ClaimResults(uncancelled, shard, resultsPerClaim, claimResultsFor)
	if len(results) == 0 {
		return 0, err
	}
	var games []*proto.Room
	var ids []string
	for _, result := range results {
		t, err := table.Load(result.Data)
		if err != nil { // it stays, for a node that can read it
			s.archiveWarning.Do(func() { s.log.Error("cannot read a result", "game", result.ID, "error", err) })
			continue
		}
		code, _ := parseGameRef(result.ID)
		games, ids = append(games, t.GameView(code, table.World{}, 0)), append(ids, result.ID)
	}
	if len(games) == 0 {
		return 0, nil
	}
	if err := s.archive(games, claimResultsFor); err != nil {
		return 0, err
	}
	return len(results), s.store.RemoveResults(uncancelled, shard, ids)
}

// archive has the archive keep games, and then tells their rooms.
func (s *Service) archive(games []*proto.Room, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	kept, err := s.options.Archive.Keep(ctx, games)
	if err != nil {
		return err
	}
	var rooms errgroup.Group
	for _, game := range kept {
		rooms.Go(func() error { return unlessFull(s.noteArchived(game)) })
	}
	return rooms.Wait()
}

// noteArchived shows a room what a game did to the ratings, and lets the store forget that game.
func (s *Service) noteArchived(game *proto.Room) error {
	current := false
	err := s.adjust(game.Code, func(t *table.Table, w table.World) *table.Change {
		current = t.Game == game.Game
		return t.Archive(game, w)
	})
	if current || err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	blob, err := s.store.Blob(uncancelled, game.Code, gameBlob(game.Game))
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	blob.Name, blob.Keep = gameBlob(game.Game), time.Millisecond
	return s.store.PutBlob(uncancelled, game.Code, blob)
}
