package hub

import (
	"context"
	"hash/maphash"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/doublecross/doublecross/proto"
)

const (
	feedLoaders = 8                      // the feeds of a node that read at once
	feedRest    = 100 * time.Millisecond // after a read, so that one event tells of many changes
	feedRetry   = 2 * time.Second        // after a read that failed
	feedRecheck = 2 * time.Minute        // for a change whose notice was lost
)

var feedSeed = maphash.MakeSeed()

// loadFunc reads a topic's whole state. An empty one is not rechecked, so most sockets have no timer.
type loadFunc func(ctx context.Context) (state proto.Event, empty bool, err error)

// feed sends a socket one of its player's own topics: at once, and again whenever it differs. It has a
// goroutine only while it reads, and it outlasts an outage of what it reads from.
type feed struct {
	socket *socket
	topic  string
	load   loadFunc
	sent   uint64 // a hash of the last event; only the reading goroutine uses it

	mu      sync.Mutex
	stale   bool // there may be a change that no read has begun after
	reading bool
	stopped bool
	timer   *time.Timer
}

// openFeed starts a feed, which watch is to tell of changes.
func (t *topicHandler) openFeed(topic string, watch func(changed func()) (stop func()), load loadFunc) (stop func(), err error) {
	// Each feed reads for itself, so one change must not reach very many.
	feeds, key := t.hub.limits.feeds, topic+" "+t.by.Player
	if err := feeds.Enter(key); err != nil {
		return nil, err
	}
	f := &feed{socket: t.socket, topic: topic, load: load}
	unwatch := watch(f.changed)
	f.changed()
	return func() {
		unwatch()
		f.stop()
		feeds.Leave(key)
	}, nil
}

func (f *feed) changed() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.stale = true; !f.reading && !f.stopped {
		f.reading = true
		f.socket.hub.tasks.Go(f.readLoop)
	}
}

func (f *feed) stop() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stopped = true
	f.recheckAfter(0)
}

// recheckAfter replaces the timer, with none for 0. Its jitter spreads out a crowd. The caller holds the lock.
func (f *feed) recheckAfter(wait time.Duration) {
	if f.timer != nil {
		f.timer.Stop()
		f.timer = nil
	}
	if wait > 0 {
		f.timer = time.AfterFunc(wait+rand.N(wait), f.changed)
	}
}

func (f *feed) readLoop() {
	for h := f.socket.hub; ; time.Sleep(feedRest) {
		f.mu.Lock()
		f.reading = f.stale && !f.stopped
		reading := f.reading
		f.mu.Unlock()
		if !reading {
			return
		}
		select {
		case h.feedLoaders <- struct{}{}:
			f.read()
			<-h.feedLoaders
		case <-h.ctx.Done():
			return
		}
	}
}

func (f *feed) read() {
	f.mu.Lock()
	f.stale = false
	stopped := f.stopped
	f.mu.Unlock()
	if stopped {
		return
	}
	ctx, cancel := context.WithTimeout(f.socket.hub.ctx, databaseTimeout)
	defer cancel()
	state, empty, err := f.load(ctx)

	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.stopped:
		return
	case err != nil:
		f.recheckAfter(feedRetry)
		return
	case empty:
		f.recheckAfter(0)
	default:
		f.recheckAfter(feedRecheck)
	}
	frame := proto.OnTopic(f.topic, proto.EncodeEvent(state))
	if sum := maphash.Bytes(feedSeed, frame); sum != f.sent {
		f.sent = sum
		f.socket.Send([][]byte{frame})
	}
}
