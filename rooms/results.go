package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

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

// Keeper stores finished games, and counts each towards ratings and standings once, however often it
// is given. A game is known by its Code and Game as well as by its GameID. A Keeper returns the games
// in the same order, with each seat's Rating and RatingChange filled in if it was rated.
type Keeper func(ctx context.Context, games []*proto.Room) ([]*proto.Room, error)

// HandOverResults gives the games in the outboxes to keep, and has the store and the archive catch up
// with each other, until ctx ends.
func (s *Service) HandOverResults(ctx context.Context, keep Keeper) {
	var loops sync.WaitGroup
	for shard := range store.Shards {
		loops.Go(func() { s.archiveLoop(ctx, shard, keep) })
	}
	if s.config.Ledger != nil {
		s.reconcileLoop(ctx)
	}
	loops.Wait()
}

// HandOverGamesOf gives keep those of a player's finished games that may never have been in an outbox,
// because they ended when the service had no database.
func (s *Service) HandOverGamesOf(ctx context.Context, player string, keep Keeper) error {
	refs, err := s.store.Recall(uncancelled, player)
	if err != nil {
		return s.refusal("", err)
	}
	found := make([]*proto.Room, len(refs))
	err = s.inspectGames(refs, func(i int, code string, t *table.Table, _ table.World, _ int) {
		if !t.Archived && !t.Imported && t.PlayedByPeople() {
			found[i] = t.GameView(code, table.World{}, 0)
		}
	})
	if found = slices.DeleteFunc(found, func(game *proto.Room) bool { return game == nil }); err != nil || len(found) == 0 {
		return s.refusal("", err)
	}
	return cmp.Or(s.archive(ctx, found, keep)...)
}

// archiveLoop empties a shard's outbox: at once when this node ends a game, and otherwise once a second.
func (s *Service) archiveLoop(ctx context.Context, shard int, keep Keeper) {
	tick := time.NewTicker(store.PulseEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		case <-s.newResults[shard]:
		}
		switch claimed, err := s.archiveResults(ctx, shard, keep); {
		case err != nil && ctx.Err() == nil:
			s.archiveWarning.Do(func() { s.log.Warn("finished games are waiting to be archived", "error", err) })
		case claimed == resultsPerClaim:
			s.wakeArchiveLoop(shard)
		case claimed > 0:
			time.Sleep(archiveRest)
		}
	}
}

func (s *Service) archiveResults(ctx context.Context, shard int, keep Keeper) (claimed int, err error) {
	if s.shards[shard].failing.Load() {
		return 0, nil
	}
	results, err := s.store.ClaimResults(uncancelled, shard, resultsPerClaim, claimResultsFor)
	if len(results) == 0 {
		return 0, err
	}
	var games []*proto.Room
	var ids []string
	var notes []store.Result
	for _, result := range results {
		if _, isNote := changedRoom(result); isNote {
			notes = append(notes, result)
			continue
		}
		t, err := table.Load(result.Data)
		if err != nil { // it stays, for a node that can read it
			s.archiveWarning.Do(func() { s.log.Error("cannot read a result", "game", result.ID, "error", err) })
			continue
		}
		code, _ := parseGameRef(result.ID)
		games, ids = append(games, t.GameView(code, table.World{}, 0)), append(ids, result.ID)
	}
	if len(games) > 0 {
		err = s.handOver(ctx, shard, games, ids, keep)
	}
	return len(games) + len(notes), cmp.Or(err, s.saveRooms(ctx, shard, notes))
}

// handOver archives the games that have those ids in the outbox, and takes out each that is done.
func (s *Service) handOver(ctx context.Context, shard int, games []*proto.Room, ids []string, keep Keeper) error {
	failures := s.archive(ctx, games, keep)
	var done []string
	for i, game := range games {
		if failures[i] == nil && game.Days > 0 && s.config.Ledger != nil {
			failures[i] = s.saveRoom(ctx, game.Code)
		}
		if failures[i] == nil {
			done = append(done, ids[i])
		}
	}
	takeOut := s.store.RetainResults
	if s.config.Ledger == nil {
		takeOut = s.store.RemoveResults
	}
	if len(done) > 0 {
		failures = append(failures, takeOut(uncancelled, shard, done))
	}
	return cmp.Or(failures...)
}

// archive has games kept, and then tells their rooms. It returns each game's error, if it has one.
func (s *Service) archive(ctx context.Context, games []*proto.Room, keep Keeper) []error {
	ctx, cancel := context.WithTimeout(ctx, claimResultsFor)
	defer cancel()
	kept, err := keep(ctx, games)
	if half := len(games) / 2; err != nil && half > 0 && ctx.Err() == nil {
		// One game may be to blame, and it must hold up no other.
		return append(s.archive(ctx, games[:half], keep), s.archive(ctx, games[half:], keep)...)
	}
	failures := slices.Repeat([]error{err}, len(games))
	var rooms sync.WaitGroup
	for i, game := range kept {
		rooms.Go(func() { failures[i] = unlessFull(s.noteArchived(game)) })
	}
	rooms.Wait()
	return failures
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
