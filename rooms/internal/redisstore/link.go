package redisstore

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	beatEvery = time.Second
	// missedBeats is how many beats may go unheard before the link counts as dead.
	missedBeats     = 2
	channelsPerCall = 512
)

var (
	errSilent    = errors.New("the connection went silent")
	errNotMaster = errors.New("the connection's server is no longer the master")
)

// link is one of a subscriber's connections, from its opening to its first failure.
//
// go-redis's own health check never waits for its answer. So the node publishes beats to itself the
// way that notices travel, and the link fails when they stop coming or the master finds no subscriber.
type link struct {
	*subscriber
	conn *redis.PubSub

	heard      atomic.Int64 // signs of life
	subscribed atomic.Bool  // Redis has confirmed the beat channel
}

// listen uses one connection until it fails, and reports whether it ever worked.
func (s *subscriber) listen(ctx context.Context) (worked bool, err error) {
	master, err := masterOf(ctx, s.pipeline.client, s.beatChannel)
	if err != nil {
		return false, err
	}
	l := &link{subscriber: s, conn: master.Subscribe(ctx)}
	if err := l.add(ctx, s.beatChannel); err != nil {
		return false, errors.Join(err, l.conn.Close())
	}
	var loops sync.WaitGroup
	ctx, fail := context.WithCancelCause(ctx)
	loops.Go(func() { fail(l.receiveLoop(ctx)) })
	loops.Go(func() { fail(l.beatLoop(ctx)) })
	loops.Go(func() { fail(l.updateLoop(ctx)) })
	<-ctx.Done()
	_ = l.conn.Close() // which ends receiveLoop
	loops.Wait()
	fail(nil)
	return l.subscribed.Load(), context.Cause(ctx)
}

func (l *link) add(ctx context.Context, channels ...string) error {
	if l.sharded() {
		return l.conn.SSubscribe(ctx, channels...)
	}
	return l.conn.Subscribe(ctx, channels...)
}

func (l *link) drop(ctx context.Context, channels ...string) error {
	if l.sharded() {
		return l.conn.SUnsubscribe(ctx, channels...)
	}
	return l.conn.Unsubscribe(ctx, channels...)
}

// updateLoop tells Redis of changes, as many in one command as have gathered.
func (l *link) updateLoop(ctx context.Context) error {
	for {
		added, dropped := l.takeChanges()
		for channels := range slices.Chunk(added, channelsPerCall) {
			if err := l.add(ctx, channels...); err != nil {
				return err
			}
		}
		for channels := range slices.Chunk(dropped, channelsPerCall) {
			if err := l.drop(ctx, channels...); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-l.wake:
		}
	}
}

// beat publishes to this subscriber, and returns how many of the master's own clients got the message.
func (s *subscriber) beat(ctx context.Context) (int64, error) {
	command := "PUBLISH"
	if s.sharded() {
		command = "SPUBLISH"
	}
	r, err := s.pipeline.run(ctx, beatScript, 1, s.pipeline.shard.clock, command, s.beatChannel)
	return r.int(), err
}

func (l *link) beatLoop(ctx context.Context) error {
	var before int64
	for missed := 0; missed < missedBeats; {
		subscribed := l.subscribed.Load()
		switch receivers, err := l.beat(ctx); {
		case err != nil:
			// The fault may lie elsewhere, so a pong will do.
			if err := l.conn.Ping(ctx, "beat"); err != nil {
				return err
			}
		case subscribed && receivers == 0:
			// A demoted master passes beats on, but not the notices that the new one saw no need to send.
			return errNotMaster
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(beatEvery):
		}
		missed++
		if now := l.heard.Load(); now != before {
			before, missed = now, 0
		}
	}
	return errSilent
}

func (l *link) receiveLoop(ctx context.Context) error {
	for {
		message, err := l.conn.Receive(ctx)
		if err != nil {
			return err
		}
		switch m := message.(type) {
		case *redis.Pong:
			l.heard.Add(1)
		case *redis.Subscription:
			l.heard.Add(1) // beats may be queued behind thousands of these
			if err := l.noteSubscription(m); err != nil {
				return err
			}
		case *redis.Message:
			if m.Channel == l.beatChannel {
				l.heard.Add(1)
			} else if fromPeer(m.Payload, l.sender) {
				l.forward(m)
			}
		}
	}
}

func (l *link) noteSubscription(m *redis.Subscription) error {
	subscribed := m.Kind == "subscribe" || m.Kind == "ssubscribe"
	if m.Channel == l.beatChannel {
		if !subscribed {
			return errNotMaster // Redis ends sharded subscriptions when their slot moves
		}
		l.subscribed.Store(true)
	}
	l.confirm(m.Channel, subscribed)
	return nil
}
