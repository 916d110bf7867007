// Package fair shares a few workers out among addresses. They take turns, so an address that sends one
// task does not wait for the whole of another's burst.
package fair

import (
	"context"
	"runtime"
	"slices"
	"sync"
)

// The bounds on waiting tasks. An address may have a class's worth. Once the queue is crowded it takes
// only addresses that have nothing waiting, so no few addresses can fill it.
const (
	MostPerAddress = 100
	Crowded        = 200
	Most           = 400
)

// Workers returns how many tasks of one kind a server runs at once: one for every four processors, from 1 to 4.
func Workers() int { return min(max(runtime.GOMAXPROCS(0)/4, 1), 4) }

// Queue gives each free worker to the next address in rotation. It is safe for concurrent use.
type Queue struct {
	mu       sync.Mutex
	free     int                  // workers; more than 0 only while nothing waits
	rotation []string             // the addresses that have tasks waiting, the next to be served first
	tickets  map[string][]*Ticket // by address, oldest first
	waiting  int
}

// Ticket is a task's place in a queue, and then its hold on a worker.
type Ticket struct {
	queue   *Queue
	address string
	served  chan struct{} // closed when it gets a worker
}

// NewQueue returns a queue for so many workers.
func NewQueue(workers int) *Queue { return &Queue{free: workers, tickets: map[string][]*Ticket{}} }

// Join returns a ticket, which the caller must [Ticket.Leave] once, or nil if there is no room.
func (q *Queue) Join(address string) *Ticket {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := len(q.tickets[address])
	if own >= MostPerAddress || own > 0 && q.waiting >= Crowded || q.waiting >= Most {
		return nil
	}
	t := &Ticket{queue: q, address: address, served: make(chan struct{})}
	if own == 0 {
		q.rotation = append(q.rotation, address)
	}
	q.tickets[address] = append(q.tickets[address], t)
	q.waiting++
	q.serve()
	return t
}

// Waiting returns how many tasks have no worker yet.
func (q *Queue) Waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waiting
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

// Leave gives up the ticket's place or its worker.
func (t *Ticket) Leave() {
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-t.served:
		q.free++
		q.serve()
	default:
		q.remove(t)
	}
}

// serve gives out a free worker, and sends the address that gets it to the back.
func (q *Queue) serve() {
	if q.free == 0 || q.waiting == 0 {
		return
	}
	address := q.rotation[0]
	q.rotation = append(q.rotation[1:], address)
	t := q.tickets[address][0]
	q.remove(t)
	q.free--
	close(t.served)
}

func (q *Queue) remove(t *Ticket) {
	q.waiting--
	q.tickets[t.address] = slices.DeleteFunc(q.tickets[t.address], func(other *Ticket) bool { return other == t })
	if len(q.tickets[t.address]) == 0 {
		delete(q.tickets, t.address)
		q.rotation = slices.DeleteFunc(q.rotation, func(address string) bool { return address == t.address })
	}
}
