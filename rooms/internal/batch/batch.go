// Package batch runs one batch of calls at a time: whatever queues meanwhile is the next batch.
// An idle queue adds no delay, and a busy one shares each round trip or fsync among many calls.
package batch

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

// maxItems bounds a batch. Calls beyond it fail with ErrFull.
const maxItems = 1 << 16

// Most of a batch's cost is that of waking processes, so under a heavy load a paced queue leaves a gap
// after any batch that calls have shared: gapPerItem for each, within bounds.
const (
	gapPerItem = 200 * time.Microsecond
	leastGap   = 2 * time.Millisecond
	widestGap  = 4 * time.Millisecond
)

// The ways in which a queue itself fails a call.
var (
	ErrClosed  = errors.New("the store is closed")
	ErrFull    = errors.New("too many calls are waiting for the store")
	ErrTimeout = errors.New("the store did not answer in time")
)

// errDone is the cause with which a batch that succeeded ends.
var errDone = errors.New("done")

// Queue gathers items into batches. It is safe for concurrent use.
type Queue[T any] struct {
	timeout time.Duration
	load    *Load // nil unless it is paced
	run     func(context.Context, []T) error
	wake    chan struct{}
	worker  sync.WaitGroup

	mu     sync.Mutex
	next   *batch[T]
	closed bool
}

// A batch's context is its deadline, its signal of completion and its outcome, so that the calls
// in it share one timer and one channel.
type batch[T any] struct {
	ctx   context.Context
	end   func(error)
	items []T
}

// New starts a queue that hands each batch to run, on one goroutine. An error from run fails the
// whole batch. So does the timeout, which counts from the batch's first item, even if run is stuck.
func New[T any](timeout time.Duration, run func(context.Context, []T) error) *Queue[T] {
	return NewPaced(timeout, nil, run)
}

// NewPaced is like [New], but while the load is heavy it pauses between batches, to make them larger.
func NewPaced[T any](timeout time.Duration, load *Load, run func(context.Context, []T) error) *Queue[T] {
	q := &Queue[T]{timeout: timeout, load: load, run: run, wake: make(chan struct{}, 1)}
	q.worker.Go(q.work)
	return q
}

// Do adds an item and waits for its batch.
func (q *Queue[T]) Do(ctx context.Context, item T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return q.Add(item).Wait(ctx)
}

// Add puts an item into the next batch, without waiting.
func (q *Queue[T]) Add(item T) Ticket {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return Ticket{refusal: ErrClosed}
	case q.next == nil || q.next.ctx.Err() != nil:
		q.open()
	case len(q.next.items) == maxItems:
		return Ticket{refusal: ErrFull}
	}
	q.next.items = append(q.next.items, item)
	return Ticket{batch: q.next.ctx}
}

func (q *Queue[T]) open() {
	outcome, settle := context.WithCancelCause(context.Background())
	ctx, release := context.WithTimeoutCause(outcome, q.timeout, ErrTimeout)
	q.next = &batch[T]{ctx: ctx, end: func(err error) { settle(err); release() }}
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *Queue[T]) work() {
	for range q.wake {
		runtime.Gosched() // let callers that are already runnable join
		q.mu.Lock()
		b := q.next
		q.next = nil
		q.mu.Unlock()
		if b == nil {
			continue
		}
		began, err := time.Now(), b.ctx.Err()
		if err == nil {
			err = q.run(b.ctx, b.items)
		}
		if err == nil {
			err = errDone
		}
		b.end(err)
		if q.load != nil && q.load.add(len(b.items), began) && len(b.items) > 1 {
			gap := min(max(time.Duration(len(b.items))*gapPerItem, leastGap), widestGap)
			time.Sleep(gap - time.Since(began))
		}
	}
}

// Close runs what is queued, refuses the rest, and waits for the queue's goroutine.
func (q *Queue[T]) Close() {
	q.mu.Lock()
	if !q.closed {
		q.closed = true
		close(q.wake)
	}
	q.mu.Unlock()
	q.worker.Wait()
}

// Ticket is a claim on the outcome of a batch.
type Ticket struct {
	batch   context.Context
	refusal error
}

// Wait returns nil once the batch has run. After an error it may still be running, so the caller
// must not touch the item again.
func (t Ticket) Wait(ctx context.Context) error {
	if t.refusal != nil {
		return t.refusal
	}
	select {
	case <-t.batch.Done():
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := context.Cause(t.batch); !errors.Is(err, errDone) {
		return err
	}
	return nil
}
