package redisstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/batch"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// pipeline sends one batch of calls at a time to one master. Only its goroutine enters go-redis,
// whose deep calls would otherwise grow the stack of every connection that ever made a move.
type pipeline struct {
	client   redis.UniversalClient
	cluster  *redis.ClusterClient // the same client, on a Cluster
	shard    *shard               // on a Cluster, the only one that it serves
	log      *slog.Logger
	queue    *batch.Queue[*call]
	replicas replicas
}

func newPipeline(client redis.UniversalClient, h *shard, wanted int, load *batch.Load, log *slog.Logger) *pipeline {
	p := &pipeline{client: client, shard: h, log: log}
	if p.cluster, _ = client.(*redis.ClusterClient); p.cluster != nil {
		p.log = log.With("shard", h.stem)
	}
	p.replicas.fixed, p.replicas.count = wanted != store.AllReplicas, max(wanted, 0)
	p.replicas.awaited.Store(wanted > 0)
	p.queue = batch.NewPaced(store.Timeout, load, p.send)
	return p
}

// callHead is how many words of a command come before its keys.
const callHead = 3

// call is one run of a script.
type call struct {
	script *script
	args   []any // the whole command
	keys   int
	moves  []*call // the calls whose work it does, if it was merged from them
	cmd    *redis.Cmd
	ticket batch.Ticket
}

// start queues a script whose first arguments, as many as keys says, are its keys.
func (p *pipeline) start(s *script, keys int, args ...any) *call {
	if p.cluster != nil && s.sharded != nil {
		s = s.sharded
	}
	c := &call{script: s, keys: keys, args: make([]any, 0, callHead+len(args))}
	c.args = append(append(c.args, "evalsha", s.digest, keys), args...)
	c.ticket = p.queue.Add(c)
	return c
}

// run is start and then wait.
func (p *pipeline) run(ctx context.Context, s *script, keys int, args ...any) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	return p.start(s, keys, args...).wait(ctx)
}

// wait returns what the script returned. A script returns false to say that something is missing.
func (c *call) wait(ctx context.Context) (reply, error) {
	err := c.ticket.Wait(ctx)
	if err == nil {
		err = c.cmd.Err()
	}
	switch {
	case err == nil:
		return reply{c.cmd.Val()}, nil
	case errors.Is(err, redis.Nil):
		return reply{}, store.ErrNotFound
	case redis.IsOOMError(err):
		return reply{}, fmt.Errorf("%w: %w", store.ErrFull, err)
	}
	return reply{}, fmt.Errorf("redis: %w", err)
}

// send runs a batch. It fails the whole batch only if no call's reply can be trusted.
func (p *pipeline) send(ctx context.Context, calls []*call) error {
	merged := mergeMoves(calls)
	if err := p.sendEach(ctx, merged); err != nil {
		return err
	}
	if refused := answerMoves(merged); len(refused) > 0 {
		return p.sendEach(ctx, refused)
	}
	return nil
}

func (p *pipeline) sendEach(ctx context.Context, calls []*call) error {
	exec := p.exec
	if p.replicas.due() {
		exec = p.execReplicated
	}
	if err := exec(ctx, calls); err != nil {
		return err
	}
	// A restart or a failover empties the script cache, and EVAL fills it again.
	var again []*call
	for _, c := range calls {
		if err := c.cmd.Err(); err != nil && redis.HasErrorPrefix(err, "NOSCRIPT") {
			c.args[0], c.args[1] = "eval", c.script.source
			again = append(again, c)
		}
	}
	if len(again) == 0 {
		return nil
	}
	return exec(ctx, again)
}

// exec fails only if Redis did not answer. What it answered to each call is in that call.
func (p *pipeline) exec(ctx context.Context, calls []*call) error {
	pipe := p.client.Pipeline()
	enqueue(ctx, pipe, calls)
	_, err := pipe.Exec(ctx)
	if err == nil {
		return nil
	}
	if !isAnswer(err) {
		reloadSlots(ctx, p.client) // a dead master cannot say who took its place
	}
	for _, c := range calls {
		if c.cmd.Err() == nil && c.cmd.Val() == nil {
			return err // the connection was refused before the calls were sent
		}
	}
	return nil
}

func enqueue(ctx context.Context, pipe redis.Pipeliner, calls []*call) {
	for _, c := range calls {
		c.cmd = redis.NewCmd(ctx, c.args...)
		c.cmd.SetFirstKeyPos(callHead)
		_ = pipe.Process(ctx, c.cmd) // it only queues
	}
}

// masterOf returns a client that talks only to the master of a key.
func masterOf(ctx context.Context, client redis.UniversalClient, key string) (redis.UniversalClient, error) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, key)
	}
	return client, nil
}

// reloadSlots makes a Cluster's client ask again, in the background, which master has which slot.
func reloadSlots(ctx context.Context, client redis.UniversalClient) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		cluster.ReloadState(ctx)
	}
}

func isAnswer(err error) bool {
	_, ok := errors.AsType[redis.Error](err)
	return ok
}
