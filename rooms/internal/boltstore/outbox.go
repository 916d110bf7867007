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
			s.removeResult(t, resultKey(shard, id))
		}
		return nil
	})
}

func (s *Store) removeResult(t *tx, key string) {
	t.delete(resultsBucket, key)
	if t.writeErr == nil {
		delete(s.heldUntil, key)
	}
}

func receiptKey(shard int, r store.Receipt) string {
	return resultKey(shard, number(max(r.At.UnixMilli(), 0))+r.ID)
}

// RetainResults implements [store.Outbox].
func (s *Store) RetainResults(ctx context.Context, shard int, ids []string) error {
	ids = slices.Clone(ids)
	return s.update(ctx, func(t *tx) error {
		for _, id := range ids {
			if value := t.get(resultsBucket, resultKey(shard, id)); value != nil {
				t.put(retainedBucket, receiptKey(shard, store.Receipt{ID: id, At: t.wall}), bytes.Clone(value[numberSize:]))
				s.removeResult(t, resultKey(shard, id))
			}
		}
		return nil
	})
}

// Receipts implements [store.Outbox].
func (s *Store) Receipts(ctx context.Context, shard int, from time.Time, limit int) ([]store.Receipt, error) {
	return query(ctx, s, func(t *tx) ([]store.Receipt, error) {
		var receipts []store.Receipt
		for _, key := range t.firstKeys(retainedBucket, receiptKey(shard, store.Receipt{At: from}), resultKey(shard+1, ""), limit) {
			at, id := cutNumber[int64](key[len(resultKey(shard, "")):])
			receipts = append(receipts, store.Receipt{ID: id, At: time.UnixMilli(at)})
		}
		return receipts, nil
	})
}

// RequeueResults implements [store.Outbox].
func (s *Store) RequeueResults(ctx context.Context, shard int, receipts []store.Receipt) error {
	receipts = slices.Clone(receipts)
	return s.update(ctx, func(t *tx) error {
		for _, receipt := range receipts {
			if data := t.get(retainedBucket, receiptKey(shard, receipt)); data != nil {
				t.putResult(shard, &store.Result{ID: receipt.ID, Data: data})
				t.delete(retainedBucket, receiptKey(shard, receipt))
			}
		}
		return nil
	})
}

// ForgetResults implements [store.Outbox].
func (s *Store) ForgetResults(ctx context.Context, shard int, receipts []store.Receipt) error {
	receipts = slices.Clone(receipts)
	return s.update(ctx, func(t *tx) error {
		for _, receipt := range receipts {
			t.delete(retainedBucket, receiptKey(shard, receipt))
		}
		return nil
	})
}
