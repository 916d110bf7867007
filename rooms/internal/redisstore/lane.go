package redisstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/batch"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// lane keeps one pipeline in flight. Only its goroutine enters go-redis, whose deep calls would
// otherwise grow the stack of every connection that ever made a move.
type lane struct {
	client redis.UniversalClient
	queue  *batch.Queue[*call]
}

func newLane(client redis.UniversalClient) *lane {
	l := &lane{client: client}
	l.queue = batch.NewPaced(store.Timeout, l.send)
	return l
}

// call is one run of a script.
type call struct {
	script *script
	args   []any // the whole command
	cmd    *redis.Cmd
	ticket batch.Ticket
}

// start queues a script whose first arguments, as many as keys says, are its keys.
func (l *lane) start(s *script, keys int, args ...any) *call {
	c := &call{script: s, args: make([]any, 0, 3+len(args))}
	c.args = append(append(c.args, "evalsha", s.digest, keys), args...)
	c.ticket = l.queue.Add(c)
	return c
}

// run is start and then wait.
func (l *lane) run(ctx context.Context, s *script, keys int, args ...any) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	return l.start(s, keys, args...).wait(ctx)
}

// wait returns what the script did. A script returns false to say that something is missing.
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
	case redis.HasErrorPrefix(err, "OOM"):
		return reply{}, fmt.Errorf("%w: %w", store.ErrFull, err)
	}
	return reply{}, fmt.Errorf("redis: %w", err)
}

func (l *lane) send(ctx context.Context, calls []*call) error {
	if err := l.exec(ctx, calls); err != nil {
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
	return l.exec(ctx, again)
}

// exec fails only if Redis did not answer. What it answered to each call is in that call.
func (l *lane) exec(ctx context.Context, calls []*call) error {
	pipe := l.client.Pipeline()
	for _, c := range calls {
		c.cmd = redis.NewCmd(ctx, c.args...)
		c.cmd.SetFirstKeyPos(3)
		_ = pipe.Process(ctx, c.cmd) // it only queues
	}
	_, err := pipe.Exec(ctx)
	if err == nil {
		return nil
	}
	if cluster, ok := l.client.(*redis.ClusterClient); ok && !isAnswer(err) {
		cluster.ReloadState(ctx) // a dead master cannot say who took its place
	}
	for _, c := range calls {
		if c.cmd.Err() == nil && c.cmd.Val() == nil {
			return err // the connection was refused before the calls were sent
		}
	}
	return nil
}

func isAnswer(err error) bool {
	_, ok := errors.AsType[redis.Error](err)
	return ok
}
