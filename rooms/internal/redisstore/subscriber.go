package redisstore

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const reconnectPause = 200 * time.Millisecond

// subscriber keeps one connection subscribed to the wanted channels, and turns messages into notices.
// On a Cluster it serves one shard, by sharded pub/sub on that shard's master.
type subscriber struct {
	pipeline    *pipeline
	log         *slog.Logger
	sender      string // marks this node's own messages
	beatChannel string
	deliver     func(store.Notice)
	wake        chan struct{}

	mu      sync.Mutex
	wanted  map[string]subscription // by channel
	changed map[string]bool         // the channels that Redis has yet to be told about
}

type subscription struct {
	room      string
	confirmed bool
}

func newSubscriber(p *pipeline, sender string, opts store.Options, log *slog.Logger) *subscriber {
	s := &subscriber{
		pipeline: p, log: log, sender: sender, beatChannel: p.shard.stem + "beat:" + opts.Node, deliver: opts.Notice,
		wake: make(chan struct{}, 1), wanted: map[string]subscription{}, changed: map[string]bool{},
	}
	if s.deliver == nil {
		s.deliver = func(store.Notice) {}
	}
	return s
}

func (s *subscriber) sharded() bool { return s.pipeline.cluster != nil }

func (s *subscriber) subscribe(channel, room string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wanted[channel] = subscription{room: room}
	s.noteChange(channel)
}

func (s *subscriber) unsubscribe(channel string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.wanted, channel)
	s.noteChange(channel)
}

func (s *subscriber) noteChange(channel string) {
	s.changed[channel] = true
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// isConfirmed reports whether Redis counts this node among the channel's subscribers.
func (s *subscriber) isConfirmed(channel string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.wanted[channel].confirmed
}

// run keeps a connection subscribed until the context ends.
func (s *subscriber) run(ctx context.Context) {
	for {
		worked, err := s.listen(ctx)
		if ctx.Err() != nil {
			return
		}
		if worked {
			s.log.Warn("lost the subscription to Redis; reconnecting", "channel", s.beatChannel, "error", err)
		}
		reloadSlots(ctx, s.pipeline.client)
		s.startOver()
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectPause):
		}
	}
}

// startOver makes every wanted channel one that Redis has yet to be told about.
func (s *subscriber) startOver() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.changed)
	for channel, sub := range s.wanted {
		s.wanted[channel] = subscription{room: sub.room}
		s.noteChange(channel)
	}
}

func (s *subscriber) takeChanges() (add, drop []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for channel := range s.changed {
		if _, ok := s.wanted[channel]; ok {
			add = append(add, channel)
		} else {
			drop = append(drop, channel)
		}
	}
	clear(s.changed)
	return add, drop
}

// confirm records whether Redis has a channel subscribed. A new subscription gets a bare notice.
func (s *subscriber) confirm(channel string, subscribed bool) {
	s.mu.Lock()
	sub, wanted := s.wanted[channel]
	if wanted {
		s.wanted[channel] = subscription{room: sub.room, confirmed: subscribed}
	}
	s.mu.Unlock()
	if wanted && subscribed {
		s.deliver(store.Notice{Room: sub.room})
	}
}

func (s *subscriber) forward(m *redis.Message) {
	s.mu.Lock()
	sub, wanted := s.wanted[m.Channel]
	s.mu.Unlock()
	switch {
	case !wanted:
	case s.pipeline.replicas.awaited.Load():
		// Redis publishes before the replicas have the entry, so the node must read it, which waits for them.
		s.deliver(store.Notice{Room: sub.room})
	default:
		s.deliver(parseNotice(sub.room, m.Payload))
	}
}
