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

	"github.com/doublecross/doublecross/rooms/internal/batch"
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
	client redis.UniversalClient
	prefix string
	node   string
	sender string
	shards [store.Shards]*shard
	// connected are the shards that have a pipeline and a subscriber of their own: all on a Cluster,
	// so that a dead master stalls only its shards, and otherwise the first.
	connected []*shard

	stop       context.CancelFunc
	background sync.WaitGroup
	close      func() error
}

var _ store.Store = (*Store)(nil)

// Open connects to the Redis at url, and checks that it can be used and will keep rooms. The context
// bounds only the opening. No error holds a password.
func Open(ctx context.Context, url, prefix string, opts store.Options, log *slog.Logger) (*Store, error) {
	silenceLibrary()
	prefix = cmp.Or(prefix, DefaultPrefix)
	if !validPrefix.MatchString(prefix) {
		return nil, fmt.Errorf("the Redis prefix %q is not valid: use up to 64 letters, digits and any of _ . : / -", prefix)
	}
	if opts.Replicas < store.AllReplicas {
		return nil, fmt.Errorf("the number of Redis replicas is %d: give 0 or more", opts.Replicas)
	}
	target, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	log = cmp.Or(log, slog.New(slog.DiscardHandler))
	s := newStore(target.connect(), prefix, opts, log)
	if err := s.check(ctx, target, opts); err != nil {
		_ = s.Close()
		return nil, err
	}

	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	for _, h := range s.connected {
		s.background.Go(func() { h.subscriber.run(life) })
	}
	return s, nil
}

func newStore(client redis.UniversalClient, prefix string, opts store.Options, log *slog.Logger) *Store {
	database := 0
	if single, ok := client.(*redis.Client); ok {
		database = single.Options().DB
	}
	s := &Store{
		client: client, prefix: prefix, node: opts.Node, sender: encodeSender(database, opts.Node),
		stop: func() {},
	}
	s.close = sync.OnceValue(s.shutDown)
	_, cluster := client.(*redis.ClusterClient)
	load := new(batch.Load)
	for n := range s.shards {
		h := newShard(prefix, n)
		s.shards[n] = h
		if n > 0 && !cluster {
			h.pipeline, h.subscriber = s.shards[0].pipeline, s.shards[0].subscriber
			continue
		}
		h.pipeline = newPipeline(client, h, opts.Replicas, load, log)
		h.subscriber = newSubscriber(h.pipeline, s.sender, opts, log)
		s.connected = append(s.connected, h)
	}
	return s
}

// Close implements [store.Store].
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.stop()
	var closing sync.WaitGroup
	for _, h := range s.connected {
		closing.Go(h.pipeline.queue.Close)
	}
	closing.Wait()
	s.background.Wait()
	return s.client.Close()
}
