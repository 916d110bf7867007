package redisstore

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// ClaimResults implements [store.Outbox].
func (s *Store) ClaimResults(ctx context.Context, shard, limit int, hold time.Duration) ([]store.Result, error) {
	h := s.shards[shard]
	r, err := h.pipeline.run(ctx, claimResultsScript, 2, h.outbox, h.results, max(limit, 0), millis(hold))
	var claimed []store.Result
	for pair := range slices.Chunk(r.texts(), 2) {
		claimed = append(claimed, store.Result{ID: pair[0], Data: []byte(pair[1])})
	}
	return claimed, err
}

// RemoveResults implements [store.Outbox].
func (s *Store) RemoveResults(ctx context.Context, shard int, ids []string) error {
	h := s.shards[shard]
	return h.runOnResults(ctx, removeResultsScript, ids, h.outbox, h.results)
}

// RetainResults implements [store.Outbox].
func (s *Store) RetainResults(ctx context.Context, shard int, ids []string) error {
	h := s.shards[shard]
	return h.runOnResults(ctx, moveResultsScript, ids, h.outbox, h.results, h.receipts, h.retained)
}

// Receipts implements [store.Outbox].
func (s *Store) Receipts(ctx context.Context, shard int, from time.Time, limit int) ([]store.Receipt, error) {
	h := s.shards[shard]
	r, err := h.pipeline.run(ctx, retainedScript, 1, h.receipts, from.UnixMilli(), max(limit, 0))
	var receipts []store.Receipt
	for pair := range slices.Chunk(r.texts(), 2) {
		at, _ := strconv.ParseFloat(pair[1], 64)
		receipts = append(receipts, store.Receipt{ID: pair[0], At: time.UnixMilli(int64(at))})
	}
	return receipts, err
}

// RequeueResults implements [store.Outbox].
func (s *Store) RequeueResults(ctx context.Context, shard int, receipts []store.Receipt) error {
	h := s.shards[shard]
	return h.runOnResults(ctx, moveResultsScript, idsOf(receipts), h.receipts, h.retained, h.outbox, h.results)
}

// ForgetResults implements [store.Outbox].
func (s *Store) ForgetResults(ctx context.Context, shard int, receipts []store.Receipt) error {
	h := s.shards[shard]
	return h.runOnResults(ctx, removeResultsScript, idsOf(receipts), h.receipts, h.retained)
}

func (h *shard) runOnResults(ctx context.Context, s *script, ids []string, keys ...any) error {
	args := slices.Clone(keys)
	for _, id := range ids {
		args = append(args, id)
	}
	_, err := h.pipeline.run(ctx, s, len(keys), args...)
	return err
}

func idsOf(receipts []store.Receipt) []string {
	ids := make([]string, len(receipts))
	for i, receipt := range receipts {
		ids[i] = receipt.ID
	}
	return ids
}
