package boltstore

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

func resultKey(shard int, id string) string { return string(rune(shard)) + id }

func (t *tx) putResult(shard int, result *store.Result) {
	t.put(resultsBucket, resultKey(shard, result.ID), append([]byte(number(t.wall.UnixMilli())), result.Data...))
}

// ClaimResults implements [store.Outbox]. Claims are kept in memory, since they end with this
// process, the only one that can hold them.
func (s *Store) ClaimResults(ctx context.Context, shard, limit int, hold time.Duration) ([]store.Result, error) {
	type waiting struct {
		key   string
		since int64
		data  []byte
	}
	return query(ctx, s, func(t *tx) ([]store.Result, error) {
		var free []waiting
		first := resultKey(shard, "")
		for key, value := range t.ascend(resultsBucket, first, resultKey(shard+1, "")) {
			added, data := cutNumber[int64](value)
			if until := s.heldUntil[key]; !until.After(t.wall) {
				free = append(free, waiting{key, max(added, until.UnixMilli()), data})
			}
		}
		slices.SortStableFunc(free, func(a, b waiting) int { return cmp.Compare(a.since, b.since) })
		var claimed []store.Result
		for _, w := range free[:min(max(limit, 0), len(free))] {
			s.heldUntil[w.key] = t.wall.Add(hold)
			claimed = append(claimed, store.Result{ID: w.key[len(first):], Data: bytes.Clone(w.data)})
		}
		return claimed, nil
	})
}

// RemoveResults implements [store.Outbox].
func (s *Store) RemoveResults(ctx context.Context, shard int, ids []string) error {
	ids = slices.Clone(ids)
	return s.update(ctx, func(t *tx) error {
		for _, id := range ids {
			t.delete(resultsBucket, resultKey(shard, id))
			delete(s.heldUntil, resultKey(shard, id))
		}
		return nil
	})
}
