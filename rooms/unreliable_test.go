package rooms

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/boltstore"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// unreliable is the real embedded store, behind a link that a test can break.
type unreliable struct {
	store.Store
	down                atomic.Bool  // nothing gets through
	loseReplies         atomic.Bool  // appends land, but seem to fail
	loseAnnounceReplies atomic.Bool  // likewise
	refuseAppends       atomic.Bool  // though heartbeats get through
	full                atomic.Bool  // it can only be read
	conflicts           atomic.Int32 // how many appends are yet to lose a race
	deadShard           atomic.Pointer[int]
}

var errLink = errors.New("the link is down")

func (u *unreliable) Append(ctx context.Context, a *store.Append) error {
	if u.down.Load() || u.refuseAppends.Load() {
		return errLink
	}
	if u.full.Load() {
		return store.ErrFull
	}
	if u.conflicts.Load() > 0 {
		u.conflicts.Add(-1)
		return store.ErrConflict
	}
	err := u.Store.Append(ctx, a)
	if u.loseReplies.Load() {
		return errLink
	}
	return err
}

func (u *unreliable) Pulse(ctx context.Context, shard, limit int) (store.Pulse, error) {
	if u.down.Load() || u.dead(shard) {
		return store.Pulse{}, errLink
	}
	pulse, err := u.Store.Pulse(ctx, shard, limit)
	if u.full.Load() {
		err = store.ErrFull
	}
	return pulse, err
}

func (u *unreliable) Remember(ctx context.Context, player, ref string, keep time.Duration) error {
	if u.dead(store.ShardOf(player)) {
		return errLink
	}
	return u.Store.Remember(ctx, player, ref, keep)
}

func (u *unreliable) dead(shard int) bool {
	dead := u.deadShard.Load()
	return dead != nil && *dead == shard
}

func (u *unreliable) Marks(ctx context.Context, rooms []string) ([]store.Mark, error) {
	if slices.ContainsFunc(rooms, func(room string) bool { return u.dead(store.ShardOf(room)) }) {
		return nil, errLink
	}
	return u.Store.Marks(ctx, rooms)
}

func (u *unreliable) Read(ctx context.Context, room string, known store.Mark) (store.View, error) {
	if u.down.Load() {
		return store.View{}, errLink
	}
	return u.Store.Read(ctx, room, known)
}

func (u *unreliable) Announce(ctx context.Context, room string, data []byte, spectators int) error {
	if u.down.Load() {
		return errLink
	}
	if u.full.Load() {
		return store.ErrFull
	}
	err := u.Store.Announce(ctx, room, data, spectators)
	if u.loseAnnounceReplies.Load() {
		return errLink
	}
	return err
}

// inFakeTime runs a test on a clock that moves only while everything waits.
func inFakeTime(t *testing.T, config Config, test func(t *testing.T, s *Service, link *unreliable)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		link := &unreliable{}
		s := must(open(t.Context(), config, func(_ *slog.Logger, opts store.Options) (store.Store, string, error) {
			link.Store = must(boltstore.Open(t.TempDir(), opts))
			return link, "", nil
		}))
		run(t, s)
		test(t, s, link)
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
