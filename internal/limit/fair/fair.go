// Package fair shares a few workers out among addresses, by what their work costs. The address that
// has held a worker for the least time goes next, so one that sends a cheap task waits neither for
// another's burst nor for more than one of its costly tasks.
package fair

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"
)

// The bounds on tasks that wait or run. An address may have two for each pupil of a large class. Once
// the queue is crowded it takes only addresses that have none, so no few addresses can fill it.
const (
	MostPerAddress = 200
	Crowded        = 400
	Most           = 800
)

// turnCost is charged as each turn begins, so that addresses take turns before any cost is known.
const turnCost = time.Millisecond

// ErrCrowded refuses a task for which the queue has no room.
var ErrCrowded = errors.New("too many tasks are waiting")

// Workers returns how many tasks of one kind a server runs at once: one for every four processors, from 1 to 4.
func Workers() int { return min(max(runtime.GOMAXPROCS(0)/4, 1), 4) }

// Queue gives out its workers. It is safe for concurrent use.
type Queue struct {
	mu       sync.Mutex
	free     int       // workers; more than 0 only while nothing waits
	waiting  []*Ticket // oldest first
	tickets  int       // waiting or running
	accounts map[string]*account
	active   int // the accounts that have tickets
	// share is what an address would have used by now with an even share of all the work. A newcomer
	// starts from it, and whoever has used more is remembered until it catches up.
	share time.Duration
}

type account struct {
	used    time.Duration
	tickets int
}

// Ticket is a task's place in a queue, and then its hold on a worker. One goroutine uses it at a time.
type Ticket struct {
	queue   *Queue
	account *account
	yielded bool          // it has had a turn
	served  chan struct{} // closed when it gets a worker
	since   time.Time     // when it did, or zero while it has none
}

// NewQueue returns a queue for so many workers.
func NewQueue(workers int) *Queue { return &Queue{free: workers, accounts: map[string]*account{}} }

// Do calls task in the address's turn, and charges the address for the time that it takes. Otherwise
// it returns [ErrCrowded], or the error of ctx. A task should not wait for a client while it has a worker.
func (q *Queue) Do(ctx context.Context, address string, task func() error) error {
	t, err := q.Join(address)
	if err != nil {
		return err
	}
	defer t.Leave()
	if err := t.Wait(ctx); err != nil {
		return err
	}
	return task()
}

// Join returns a ticket, which the caller must [Ticket.Leave] once, or [ErrCrowded].
func (q *Queue) Join(address string) (*Ticket, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	a := cmp.Or(q.accounts[address], &account{})
	if a.tickets >= MostPerAddress || a.tickets > 0 && q.tickets >= Crowded || q.tickets >= Most {
		return nil, ErrCrowded
	}
	if a.tickets == 0 {
		a.used = max(a.used, q.share)
		q.accounts[address] = a
		q.active++
	}
	a.tickets++
	q.tickets++
	t := &Ticket{queue: q, account: a}
	q.enqueue(t)
	return t, nil
}

// Waiting returns how many tasks have no worker, and how many of those have yet to have a turn.
func (q *Queue) Waiting() (all, fresh int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range q.waiting {
		if !t.yielded {
			fresh++
		}
	}
	return len(q.waiting), fresh
}

// Wait returns nil once the ticket has a worker, or the error of ctx.
func (t *Ticket) Wait(ctx context.Context) error {
	select {
	case <-t.served:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Yield gives up the ticket's worker, and waits for another turn. Every task that has had no turn
// goes first, so everyone gets a first answer before anyone gets a better one.
func (t *Ticket) Yield(ctx context.Context) error {
	q := t.queue
	q.mu.Lock()
	q.release(t)
	t.yielded = true
	q.enqueue(t)
	q.mu.Unlock()
	return t.Wait(ctx)
}

// Leave gives up the ticket's place or its worker.
func (t *Ticket) Leave() {
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	q.release(t)
	q.tickets--
	if t.account.tickets--; t.account.tickets == 0 {
		q.active--
	}
	maps.DeleteFunc(q.accounts, func(_ string, a *account) bool { return a.tickets == 0 && (a.used <= q.share || q.active == 0) })
	q.serve()
}

func (q *Queue) enqueue(t *Ticket) {
	t.served = make(chan struct{})
	q.waiting = append(q.waiting, t)
	q.serve()
}

// release takes back a ticket's worker or its place.
func (q *Queue) release(t *Ticket) {
	if t.since.IsZero() {
		q.waiting = slices.DeleteFunc(q.waiting, func(other *Ticket) bool { return other == t })
		return
	}
	q.charge(t.account, time.Since(t.since))
	t.since = time.Time{}
	q.free++
}

func (q *Queue) charge(a *account, cost time.Duration) {
	a.used += cost
	q.share += cost / time.Duration(q.active)
}

// serve gives out a free worker.
func (q *Queue) serve() {
	if q.free == 0 || len(q.waiting) == 0 {
		return
	}
	t := slices.MinFunc(q.waiting, sooner)
	q.release(t)
	q.free--
	q.charge(t.account, turnCost)
	t.since = time.Now()
	close(t.served)
}

func sooner(a, b *Ticket) int {
	switch {
	case a.yielded == b.yielded:
		return cmp.Compare(a.account.used, b.account.used)
	case a.yielded:
		return 1
	}
	return -1
}
