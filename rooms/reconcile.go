package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Either store can go back to an older state, by a failover or from a backup. Whatever the other still
// knows is then copied over.
const (
	reconcileEvery = 2 * time.Second
	reconcilePage  = 500
	// retainFor is how long the store keeps a result that the archive has.
	retainFor = keepArchived
	// receiptOverlap is how far back receipts are checked again, since their order is only roughly that of the commits.
	receiptOverlap = time.Second
	// reconciledName is the value in which the store records how far it is known to agree with the archive.
	reconciledName = "reconciled"
	reconciledLag  = time.Minute
)

// Ledger is what the database offers for mending either store. No move waits for it.
type Ledger interface {
	// Has reports which of some games the archive has, or has removed on purpose.
	Has(ctx context.Context, games []GameRef) (map[GameRef]bool, error)
	// EndedSince calls each with the codes of the games that ended from a time on, some at a time.
	EndedSince(ctx context.Context, since time.Time, each func(codes []string) error) error

	// Save keeps a room, unless it has one with that code and more progress. Unsave removes it.
	Save(ctx context.Context, room SavedRoom) error
	Unsave(ctx context.Context, code string) error
	// SavedRooms calls each with the Code, Head and Data of those whose game is on, some at a time.
	SavedRooms(ctx context.Context, each func([]SavedRoom) error) error
	// Expects reports whether a room should exist: it is saved, or a tournament waits for its result.
	Expects(ctx context.Context, code string) (bool, error)
}

// GameRef names one of a room's games.
type GameRef struct {
	Code   string
	Number int
}

// reconciler is the state of reconcileLoop.
type reconciler struct {
	*Service

	newest   [store.Shards]time.Time // the latest receipt that the archive was seen to honour
	recorded time.Time               // what this node last wrote under reconciledName
}

func (s *Service) reconcileLoop(ctx context.Context) {
	c := &reconciler{Service: s}
	s.behind.Store(true) // The store may have been restored while this node was down.
	for {
		err := c.catchStoreUp(ctx)
		if err == nil {
			err = c.recordAgreement()
		}
		for shard := range store.Shards {
			err = cmp.Or(c.catchArchiveUp(ctx, shard), err)
		}
		if err != nil && ctx.Err() == nil {
			s.archiveWarning.Do(func() { s.log.Warn("cannot compare the room store with the database", "error", err) })
		}
		if !sleep(ctx, reconcileEvery) {
			return
		}
	}
}

// catchArchiveUp puts the results that the archive has lost back into a shard's outbox. A database loses
// its latest commits first, so the latest receipts tell whether all need checking.
func (c *reconciler) catchArchiveUp(ctx context.Context, shard int) error {
	if c.shards[shard].failing.Load() {
		return nil
	}
	from := c.newest[shard]
	if !from.IsZero() {
		from = from.Add(-receiptOverlap)
	}
	for {
		receipts, err := c.store.Receipts(uncancelled, shard, from, reconcilePage)
		if err != nil {
			return err
		}
		lost, err := c.checkReceipts(ctx, shard, receipts)
		switch {
		case err != nil:
			return err
		case lost > 0 && !c.newest[shard].IsZero():
			c.newest[shard], from = time.Time{}, time.Time{}
		case len(receipts) == reconcilePage:
			// The next page may have more of the last millisecond, unless this one has nothing else.
			if from = receipts[len(receipts)-1].At; from.Equal(receipts[0].At) {
				from = from.Add(time.Millisecond)
			}
		default:
			if len(receipts) > 0 {
				c.newest[shard] = receipts[len(receipts)-1].At
			}
			return c.forgetOldResults(ctx, shard)
		}
	}
}

// checkReceipts requeues the results that the archive lacks, and returns how many those were.
func (c *reconciler) checkReceipts(ctx context.Context, shard int, receipts []store.Receipt) (int, error) {
	if len(receipts) == 0 {
		return 0, nil
	}
	games := make([]GameRef, len(receipts))
	for i, receipt := range receipts {
		games[i].Code, games[i].Number = parseGameRef(receipt.ID)
	}
	ctx, cancel := context.WithTimeout(ctx, claimResultsFor)
	defer cancel()
	has, err := c.config.Ledger.Has(ctx, games)
	if err != nil {
		return 0, err
	}
	var lost []store.Receipt
	for i, receipt := range receipts {
		if !has[games[i]] {
			lost = append(lost, receipt)
		}
	}
	if len(lost) == 0 {
		return 0, nil
	}
	c.log.Warn("the database has lost finished games, and gets them again", "shard", shard, "games", len(lost))
	defer c.wakeArchiveLoop(shard)
	return len(lost), c.store.RequeueResults(uncancelled, shard, lost)
}

// forgetOldResults lets go of those that the archive still has after retainFor.
func (c *reconciler) forgetOldResults(ctx context.Context, shard int) error {
	for limit := 1; ; limit = reconcilePage {
		old, err := c.store.Receipts(uncancelled, shard, time.Time{}, limit)
		if old = slices.DeleteFunc(old, func(r store.Receipt) bool { return time.Since(r.At) < retainFor }); len(old) == 0 {
			return err
		}
		if _, err := c.checkReceipts(ctx, shard, old); err != nil {
			return err
		}
		if err := c.store.ForgetResults(uncancelled, shard, old); err != nil {
			return err
		}
	}
}

// catchStoreUp brings back slow games, and ends those that the archive has, if the store may be behind.
func (c *reconciler) catchStoreUp(ctx context.Context) error {
	if !c.behind.Swap(false) {
		return nil
	}
	err := cmp.Or(c.resumeSavedRooms(ctx), c.endArchivedGames(ctx))
	if err != nil {
		c.behind.Store(true)
	}
	return err
}

// recordAgreement spares the next node that starts the games that ended long before. It writes nothing
// while none end.
func (c *reconciler) recordAgreement() error {
	latest := slices.MaxFunc(c.newest[:], time.Time.Compare)
	if !c.recorded.IsZero() && latest.Sub(c.recorded) < reconciledLag {
		return nil
	}
	before, err := c.store.Value(uncancelled, reconciledName)
	if err != nil {
		return err
	}
	now := time.Now()
	if _, err = c.store.Swap(uncancelled, reconciledName, before, strconv.FormatInt(now.UnixMilli(), 10), keepFinished); err == nil {
		c.recorded = now
	}
	return unlessFull(err)
}

// endArchivedGames keeps a game that has been counted from being played again.
func (s *Service) endArchivedGames(ctx context.Context) error {
	recorded, err := s.store.Value(uncancelled, reconciledName)
	if err != nil {
		return err
	}
	since := time.Now().Add(-keepSlow) // No room stays unfinished for longer.
	if at, err := strconv.ParseInt(recorded, 10, 64); err == nil {
		since = time.UnixMilli(at).Add(-reconciledLag)
	}
	return s.config.Ledger.EndedSince(ctx, since, func(codes []string) error {
		marks, err := s.store.Marks(uncancelled, codes)
		for i, mark := range marks {
			if mark != (store.Mark{}) {
				err = cmp.Or(err, s.followArchive(codes[i]))
			}
		}
		return err
	})
}

func (s *Service) followArchive(code string) error {
	kept, err := s.archivedGame(code, latestGame)
	if err == nil {
		err = s.replace(code, func(t *table.Table, w table.World) (*table.Change, error) {
			if !t.Loaded() || !t.Predates(kept) {
				return nil, nil
			}
			s.log.Warn("the room store is behind the database, so a game ends as it did before", "room", code)
			return table.Restore(kept, w)
		})
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// replace stores a whole room in place of whatever the store has under its code, without first drawing
// the consequences of that. decide gets a table that is not loaded if the store has nothing.
func (s *Service) replace(code string, decide func(*table.Table, table.World) (*table.Change, error)) error {
	return s.withRoom(code, func(r *room, since arrival) error {
		switch err := r.catchUp(since); {
		case errors.Is(err, errUnreadable):
			return nil // Whoever opens it is told, and it holds up no other.
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return err
		default:
			r.noteFailure(err)
		}
		now, err := s.now(r.shard)
		if err != nil {
			return err
		}
		w := r.world(now)
		change, err := decide(&r.table, w)
		if change == nil || err != nil {
			return err
		}
		r.stopBot()
		return r.commit(change, w)
	})
}
