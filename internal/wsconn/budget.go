package wsconn

import (
	"sync"
)

// maxNodeBacklog bounds the backlogs of all of a server's connections together.
const maxNodeBacklog = 32 << 20

// backlogBudget shares out the memory for backlogs. When it runs out, the connections that are
// furthest behind are cut, so those who have stopped reading cannot crowd out one who is merely slow.
type backlogBudget struct {
	limit int

	mu    sync.Mutex
	held  map[*outbox]int
	total int
}

func newBacklogBudget(limit int) *backlogBudget {
	return &backlogBudget{limit: limit, held: map[*outbox]int{}}
}

// grow lets an outbox's backlog grow to a size, unless there is no room and no other is longer.
func (b *backlogBudget) grow(o *outbox, size int) bool {
	for {
		granted, evicted := b.growOrEvict(o, size)
		if evicted == nil {
			return granted
		}
		drops.WithLabelValues("node_backlog").Inc()
		evicted.cut() // its pending write fails, which frees its backlog
	}
}

func (b *backlogBudget) growOrEvict(o *outbox, size int) (granted bool, evicted *outbox) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.total-b.held[o]+size <= b.limit {
		b.set(o, size)
		return true, nil
	}
	longest := size
	for other, held := range b.held {
		if held > longest {
			evicted, longest = other, held
		}
	}
	b.set(evicted, 0)
	return false, evicted
}

// shrink records that an outbox's backlog is no longer than size.
func (b *backlogBudget) shrink(o *outbox, size int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.set(o, min(size, b.held[o]))
}

func (b *backlogBudget) set(o *outbox, size int) {
	backlogBytes.Add(float64(size - b.held[o]))
	b.total += size - b.held[o]
	if b.held[o] = size; size == 0 {
		delete(b.held, o)
	}
}
