package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	beatEvery = time.Second
	// missedBeats is how many beats may go unheard before the link counts as dead.
	missedBeats     = 2
	reconnectPause  = 200 * time.Millisecond
	channelsPerCall = 512
)

var errSilent = errors.New("the link went silent")

// subscriber keeps one connection subscribed to the wanted channels, and turns messages into hints.
//
// go-redis's own health check never waits for its answer. So the subscriber publishes beats to
// itself the way that hints travel, which also exposes a link to a master that has been replaced.
type subscriber struct {
	client      redis.UniversalClient
	log         *slog.Logger
	sender      string // marks this node's own messages
	deliver     func(store.Hint)
	beatChannel string
	beat        func(context.Context) error
	wake        chan struct{}

	mu      sync.Mutex
	wanted  map[string]subscription // by channel
	changed map[string]bool         // the channels that Redis has yet to be told about
}

type subscription struct {
	room      string
	confirmed bool
}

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

// inForce reports whether Redis counts this node among the channel's subscribers.
func (s *subscriber) inForce(channel string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.wanted[channel].confirmed
}

// run keeps a link up until the context ends.
func (s *subscriber) run(ctx context.Context) {
	for {
		worked, err := s.serve(ctx)
		if ctx.Err() != nil {
			return
		}
		if worked {
			s.log.Warn("lost the subscription to Redis; reconnecting", "error", err)
		}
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

// serve uses one connection until it fails, and reports whether it ever worked.
func (s *subscriber) serve(ctx context.Context) (worked bool, err error) {
	link := s.client.Subscribe(ctx)
	// On a Cluster a link without channels goes to any node, so a dead one is not tried for ever.
	if err := link.Ping(ctx); err != nil {
		return false, errors.Join(err, link.Close())
	}
	var (
		heard   atomic.Int64
		helpers sync.WaitGroup
	)
	ctx, fail := context.WithCancelCause(ctx)
	helpers.Go(func() { fail(s.receive(ctx, link, &heard)) })
	helpers.Go(func() { fail(s.watch(ctx, link, &heard)) })
	helpers.Go(func() { fail(s.update(ctx, link)) })
	<-ctx.Done()
	_ = link.Close() // which ends receive
	helpers.Wait()
	fail(nil)
	return heard.Load() > 0, context.Cause(ctx)
}

// update tells Redis of changes, as many in one command as have gathered.
func (s *subscriber) update(ctx context.Context, link *redis.PubSub) error {
	if err := link.Subscribe(ctx, s.beatChannel); err != nil {
		return err
	}
	for {
		add, drop := s.takeChanges()
		for channels := range slices.Chunk(add, channelsPerCall) {
			if err := link.Subscribe(ctx, channels...); err != nil {
				return err
			}
		}
		for channels := range slices.Chunk(drop, channelsPerCall) {
			if err := link.Unsubscribe(ctx, channels...); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-s.wake:
		}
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

// watch sends beats, and returns once they stop coming back.
func (s *subscriber) watch(ctx context.Context, link *redis.PubSub, heard *atomic.Int64) error {
	var before int64
	for missed := 0; missed < missedBeats; {
		// When the beat cannot be sent the fault may lie elsewhere, so a pong will do.
		if s.beat(ctx) != nil {
			if err := link.Ping(ctx, "beat"); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(beatEvery):
		}
		missed++
		if now := heard.Load(); now != before {
			before, missed = now, 0
		}
	}
	return errSilent
}

func (s *subscriber) receive(ctx context.Context, link *redis.PubSub, heard *atomic.Int64) error {
	for {
		message, err := link.Receive(ctx)
		if err != nil {
			return err
		}
		switch m := message.(type) {
		case *redis.Pong:
			heard.Add(1)
		case *redis.Subscription:
			heard.Add(1) // beats may be queued behind thousands of these
			if room, ok := s.confirm(m.Channel, m.Kind == "subscribe"); ok {
				s.deliver(store.Hint{Room: room})
			}
		case *redis.Message:
			if m.Channel == s.beatChannel {
				heard.Add(1)
			} else if fromPeer(m.Payload, s.sender) {
				s.forward(m)
			}
		}
	}
}

// confirm records Redis's word on a channel, and reports whether a wanted one came into force.
func (s *subscriber) confirm(channel string, subscribed bool) (room string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sub, wanted := s.wanted[channel]
	if wanted {
		s.wanted[channel] = subscription{room: sub.room, confirmed: subscribed}
	}
	return sub.room, wanted && subscribed
}

func (s *subscriber) forward(m *redis.Message) {
	s.mu.Lock()
	sub, wanted := s.wanted[m.Channel]
	s.mu.Unlock()
	if wanted {
		s.deliver(parseHint(sub.room, m.Payload))
	}
}
