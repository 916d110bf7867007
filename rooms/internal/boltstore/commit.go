package boltstore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	// ballastSize is how much the disk must take before writes resume: many times the largest entry.
	ballastSize = 1 << 20
	retryEvery  = 250 * time.Millisecond
)

// commit runs a batch in one transaction. Reads come this way too, so that nobody sees what is not
// yet durable. If the disk refuses the batch, it runs again without writing, so that they still work.
//
// A disk that refuses a move may still take the clock, which fits in pages that the file already has.
// So after one refusal nothing is written, and the clock stands still, until there is room for any move.
func (s *Store) commit(_ context.Context, calls []func(*tx)) error {
	if s.refusal != nil && time.Since(s.refusedAt) >= retryEvery {
		if s.makeRoom() == nil {
			s.refusal = nil
		}
		s.refusedAt = time.Now()
	}
	if s.refusal == nil {
		if s.refusal = s.transact(calls, nil); s.refusal == nil {
			return nil
		}
		s.refusedAt = time.Now()
	}
	return s.transact(calls, s.refusal)
}

// makeRoom removes some of what has expired, and then writes ballast and frees its pages.
func (s *Store) makeRoom() error {
	ballast := make([]byte, ballastSize)
	rand.Read(ballast) // Some disks compress.
	for _, step := range []func(*tx){
		(*tx).sweep,
		func(t *tx) { t.put(metaBucket, "ballast", ballast) },
		func(t *tx) { t.delete(metaBucket, "ballast") },
	} {
		if err := s.transact([]func(*tx){step}, nil); err != nil {
			return err
		}
	}
	return nil
}

// transact reaches the disk only if something changed. With writeErr set, it ignores all changes.
func (s *Store) transact(calls []func(*tx), writeErr error) error {
	btx, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = btx.Rollback() }() // it does nothing after a commit

	t := &tx{bolt: btx, node: s.node, wall: time.Now(), clock: s.clock, writeErr: writeErr}
	for _, call := range calls {
		call(t)
	}
	if writeErr != nil {
		return nil // s.clock is unchanged, so the clock stands still while the disk fails
	}
	if t.writes > 0 {
		t.saveClock()
		if t.err == nil {
			t.err = btx.Commit()
		}
	}
	switch {
	case errors.Is(t.err, syscall.ENOSPC), errors.Is(t.err, syscall.EDQUOT), errors.Is(t.err, syscall.EFBIG):
		return fmt.Errorf("%w: %w", store.ErrFull, t.err)
	case t.err != nil:
		return fmt.Errorf("writing %s: %w", s.path, t.err)
	}
	s.clock = t.clock
	return nil
}

// query runs f in the next transaction. If f fails, it must do so before it writes. It may run
// twice, and after query has given up, so it must own what it uses.
func query[T any](ctx context.Context, s *Store, f func(*tx) (T, error)) (T, error) {
	var (
		result, none T
		refusal      error
	)
	err := s.queue.Do(ctx, func(t *tx) {
		before := t.writes
		if result, refusal = f(t); t.writeErr != nil && t.writes > before {
			refusal = t.writeErr
		}
	})
	if err != nil {
		return none, err
	}
	return result, refusal
}

// update is a query without a result.
func (s *Store) update(ctx context.Context, f func(*tx) error) error {
	_, err := query(ctx, s, func(t *tx) (struct{}, error) { return struct{}{}, f(t) })
	return err
}
