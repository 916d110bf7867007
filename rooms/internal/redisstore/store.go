// Package redisstore keeps rooms in a Redis that any number of nodes share: standalone, behind
// Sentinel, or a Cluster. Each call is a Lua script; docs/storage.md describes the keys.
package redisstore

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"sync"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// DefaultPrefix begins every key and channel unless Open is given another.
const DefaultPrefix = "doublecross"

// A prefix has no braces, which would become the hash tag, and nothing special to an ACL pattern.
var validPrefix = regexp.MustCompile(`^[\w.:/-]{1,64}$`)

// go-redis's logger is global, and repeats on standard error what calls return anyway.
var silenceLibrary = sync.OnceFunc(logging.Disable)

// Store is a [store.Store] on Redis.
type Store struct {
	client  redis.UniversalClient
	cluster bool
	prefix  string
	node    string
	sender  string
	shards  [store.Shards]*shard
	hints   *subscriber

	stop       context.CancelFunc
	background sync.WaitGroup
	close      func() error
}

var _ store.Store = (*Store)(nil)

// Open connects to the Redis at url, checks that it can be used, and logs a warning for each of
// its settings that can lose rooms. The context bounds only the opening. No error holds a password.
func Open(ctx context.Context, url, prefix string, opts store.Options, log *slog.Logger) (*Store, error) {
	silenceLibrary()
	prefix = cmp.Or(prefix, DefaultPrefix)
	if !validPrefix.MatchString(prefix) {
		return nil, fmt.Errorf("the Redis prefix %q is not valid: use up to 64 letters, digits and any of _ . : / -", prefix)
	}
	target, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	log = cmp.Or(log, slog.New(slog.DiscardHandler))
	s := newStore(target.connect(), prefix, opts, log)
	if err := s.check(ctx, target); err != nil {
		_ = s.Close()
		return nil, err
	}
	s.warn(ctx, log)

	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	s.background.Go(func() { s.hints.run(life) })
	return s, nil
}

func newStore(client redis.UniversalClient, prefix string, opts store.Options, log *slog.Logger) *Store {
	database := 0
	if single, ok := client.(*redis.Client); ok {
		database = single.Options().DB
	}
	s := &Store{client: client, prefix: prefix, node: opts.Node, sender: encodeSender(database, opts.Node), stop: func() {}}
	s.close = sync.OnceValue(s.shutDown)
	_, s.cluster = client.(*redis.ClusterClient)

	// On a Cluster each shard has a lane of its own, so that a dead master stalls only its shards.
	var l *lane
	for n := range s.shards {
		if l == nil || s.cluster {
			l = newLane(client)
		}
		s.shards[n] = newShard(prefix, n, l)
	}

	s.hints = &subscriber{
		client: client, log: log, sender: s.sender, deliver: opts.Hint,
		beatChannel: prefix + ":beat:" + opts.Node, beat: s.beat,
		wake: make(chan struct{}, 1), wanted: map[string]subscription{}, changed: map[string]bool{},
	}
	if opts.Hint == nil {
		s.hints.deliver = func(store.Hint) {}
	}
	return s
}

func (s *Store) beat(ctx context.Context) error {
	h := s.shardOf(s.node)
	_, err := h.lane.run(ctx, beatScript, 1, h.clock, s.hints.beatChannel)
	return err
}

// Close implements [store.Store].
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.stop()
	var closing sync.WaitGroup
	for _, h := range s.shards {
		closing.Go(h.lane.queue.Close)
	}
	closing.Wait()
	s.background.Wait()
	return s.client.Close()
}
