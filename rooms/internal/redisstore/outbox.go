package redisstore

import (
	"context"
	"slices"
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
	args := []any{h.outbox, h.results}
	for _, id := range ids {
		args = append(args, id)
	}
	_, err := h.pipeline.run(ctx, removeResultsScript, 2, args...)
	return err
}
