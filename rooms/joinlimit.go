package rooms

import (
	"container/list"
	"context"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
)

const (
	joinsAtOnce = 16          // in each shard
	joinWait    = time.Minute // waiting costs little, and being refused costs a new connection
)

// priority orders those who wait at a joinLimiter.
type priority int

const (
	mayBePlaying priority = iota // a newcomer, until the room has been read
	notPlaying
	leaving // last, because whoever is back by then need not be announced as gone
	priorities
)

// joinLimiter lets a few members of a shard come or go at a time. If everyone reconnects at once and
// all ask the store together, all of them time out, again and again. The limit on connections bounds its queues.
type joinLimiter struct {
	mu      sync.Mutex
	active  int
	waiting [priorities]list.List // of channels, each closed when its turn comes
}

// enter waits for a turn, and reports whether it came before ctx ended.
func (l *joinLimiter) enter(ctx context.Context, p priority) bool {
	l.mu.Lock()
	if l.active < joinsAtOnce {
		l.active++
		l.mu.Unlock()
		return true
	}
	turn := make(chan struct{})
	place := l.waiting[p].PushBack(turn)
	l.mu.Unlock()

	select {
	case <-turn:
		return true
	case <-ctx.Done():
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case <-turn: // it came just now
		return true
	default:
		l.waiting[p].Remove(place)
		return false
	}
}

// leave ends a turn.
func (l *joinLimiter) leave() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for p := range l.waiting {
		if first := l.waiting[p].Front(); first != nil {
			turn, _ := l.waiting[p].Remove(first).(chan struct{})
			close(turn)
			return
		}
	}
	l.active--
}

// runInTurn is [room.run] for a member who comes or goes. A room's members queue among themselves
// first, so that a busy room takes at most one of its shard's turns for each priority.
func (r *room) runInTurn(ctx context.Context, p priority, since arrival, work func(arrival) error) error {
	r.joinQueues[p].Lock()
	defer r.joinQueues[p].Unlock()
	limiter := &r.service.joins[r.shard]
	if !limiter.enter(ctx, p) {
		limit.Met("joins_per_node")
		return proto.Refuse(proto.RateLimited, "rooms.too_many_joins")
	}
	defer limiter.leave()
	return r.runSince(since, work)
}
