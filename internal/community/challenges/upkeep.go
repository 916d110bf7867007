package challenges

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

const (
	upkeepEvery   = time.Second
	upkeepRest    = 100 * time.Millisecond // between two upkeeps, however often programs come and go
	upkeepTimeout = 5 * time.Second
	batchSize     = 500

	// A live challenge whose maker is here is given renewFor once it has less than renewWithin.
	renewWithin = 10 * time.Second
	renewFor    = 20 * time.Second
	// leaveGrace lets a maker reload the page, and lets another node that has a socket of theirs renew.
	leaveGrace = 5 * time.Second
	// commitLag is how long after its time a change is sure to be visible, between nodes whose clocks differ a little.
	commitLag = 3 * time.Second
)

// Watch calls changed, which must not block, whenever a player's challenges may have changed. Until stop
// is called the player counts as present, and their live challenges do not lapse.
func (s *Service) Watch(player string, changed func()) (stop func()) {
	unwatch := s.rooms.Watch(topicOf(player), changed)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers[player] = append(s.watchers[player], &changed)
	delete(s.left, player)

	return sync.OnceFunc(func() {
		unwatch()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.watchers[player] = slices.DeleteFunc(s.watchers[player], func(f *func()) bool { return f == &changed })
		if len(s.watchers[player]) == 0 {
			delete(s.watchers, player)
			s.left[player] = true
		}
	})
}

// Run does the upkeep until ctx ends. The node's rows are then left to expire, so that challenges and
// programs stay listed while their players move to another node.
func (s *Service) Run(ctx context.Context) {
	warnings := rate.Sometimes{Interval: time.Minute}
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
			time.Sleep(upkeepRest)
		case <-time.After(upkeepEvery):
		}
		if err := s.upkeep(ctx); err != nil && ctx.Err() == nil {
			warnings.Do(func() { s.log.Warn("challenges are held up", "error", err) })
		}
	}
}

// upkeep writes nothing while nothing is due.
func (s *Service) upkeep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, upkeepTimeout)
	defer cancel()
	now := s.now()
	if err := errors.Join(s.noteLeavers(ctx, now), s.renew(ctx, now)); err != nil {
		return err
	}
	return errors.Join(s.relist(ctx, now), s.repeatNotices(ctx, now), s.settleDue(ctx, now))
}

// execFor runs a statement that ends with a column, for the rows that have one of some values there.
func execFor(ctx context.Context, q db.Querier, values []string, statement string, args ...any) error {
	for batch := range slices.Chunk(values, batchSize) {
		all := db.Args(slices.Clone(args))
		in := all.List(batch)
		if _, err := q.ExecContext(ctx, statement+" IN "+in, all...); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) noteLeavers(ctx context.Context, now time.Time) error {
	s.mu.Lock()
	left := slices.Collect(maps.Keys(s.left))
	clear(s.left)
	s.mu.Unlock()
	return execFor(ctx, s.db, left, "UPDATE challenges SET due_at = $1 WHERE status = 'pending' AND NOT slow AND due_at > $1 AND maker", now.Add(leaveGrace).UnixMilli())
}

func (s *Service) renew(ctx context.Context, now time.Time) error {
	makers, err := db.Column[string](ctx, s.db, "SELECT DISTINCT maker FROM challenges WHERE due_at < $1 AND status = 'pending' AND NOT slow", now.Add(renewWithin).UnixMilli())
	if err != nil {
		return err
	}
	s.mu.Lock()
	makers = slices.DeleteFunc(makers, func(maker string) bool { return s.watchers[maker] == nil })
	s.mu.Unlock()
	return execFor(ctx, s.db, makers, "UPDATE challenges SET due_at = $1 WHERE status = 'pending' AND NOT slow AND maker", now.Add(renewFor).UnixMilli())
}

// repeatNotices tells this node's watchers of each change a second time, from the database. The first
// notice goes through the room store, and is lost if that is down or the node that sends it dies.
func (s *Service) repeatNotices(ctx context.Context, now time.Time) error {
	const changed = " FROM challenges WHERE changed_at > $1 AND changed_at <= $2"
	upTo := now.Add(-commitLag)
	ids, err := db.Column[string](ctx, s.db, "SELECT maker"+changed+" UNION SELECT recipient"+changed, s.checkedTo.UnixMilli(), upTo.UnixMilli())
	if err != nil {
		return err
	}
	s.checkedTo = upTo
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, player := range ids {
		for _, changed := range s.watchers[player] {
			(*changed)()
		}
	}
	return nil
}

// settleDue lets pending challenges lapse, forgets old ones, and makes the rooms that a failure left unmade.
func (s *Service) settleDue(ctx context.Context, now time.Time) error {
	due, err := selectRows(ctx, s.db, "WHERE due_at <= $1 ORDER BY due_at LIMIT $2", now.UnixMilli(), batchSize)
	if len(due) == 0 {
		return err
	}
	err = s.db.Tx(ctx, func(tx *db.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM challenges WHERE due_at <= $1 AND status NOT IN ('pending', 'starting')", now.UnixMilli()); err != nil {
			return err
		}
		return s.endAll(ctx, tx, proto.ChallengeLapsed, "due_at <= $1", due[len(due)-1].dueAt)
	})
	for _, r := range due {
		if r.status != starting {
			continue
		}
		if _, failed := s.makeRoom(ctx, r); failed != nil { // It goes to the back, and holds up no other.
			_, _ = s.db.ExecContext(ctx, "UPDATE challenges SET due_at = $2 WHERE id = $1 AND status = 'starting'", r.id, now.Add(startWithin).UnixMilli())
			err = cmp.Or(err, failed)
		}
	}
	return err
}
