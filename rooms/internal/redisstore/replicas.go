package redisstore

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// replicaTimeout is how long a batch waits for the replicas. It ends before the connection's own
// timeout, so that missing replicas can be told from a silent master.
const replicaTimeout = attemptTimeout * 3 / 4

// execReplicated is exec, but fails unless the replicas have all that the calls wrote or read.
func (p *pipeline) execReplicated(ctx context.Context, calls []*call) (err error) {
	// While replicas are missing, no call is sent. Heartbeats would keep the master's clock running.
	if !p.replicated {
		err = p.execOnMaster(ctx, nil)
	}
	if err == nil {
		err = p.execOnMaster(ctx, calls)
	}
	p.replicated = err == nil
	return err
}

// execOnMaster follows a Cluster's slot itself, because go-redis would send WAIT to any master.
// While the slot moves, it tries again until the batch's time is up.
func (p *pipeline) execOnMaster(ctx context.Context, calls []*call) error {
	for {
		err := p.execAndWait(ctx, calls)
		if err != nil {
			reloadSlots(ctx, p.client)
		}
		if !isRedirection(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(retryPause):
		}
	}
}

func (p *pipeline) execAndWait(ctx context.Context, calls []*call) error {
	master, err := masterOf(ctx, p.client, p.shard.fence)
	if err != nil {
		return err
	}
	pipe := master.Pipeline()
	enqueue(ctx, pipe, calls)
	fence := pipe.Eval(ctx, fenceSource, []string{p.shard.fence})
	wait := pipe.Do(ctx, "wait", p.replicas, replicaTimeout.Milliseconds())
	cmds, _ := pipe.Exec(ctx) // each command has its own error

	if i := slices.IndexFunc(cmds, func(cmd redis.Cmder) bool { return isRedirection(cmd.Err()) }); i >= 0 {
		return cmds[i].Err()
	}
	if err := fence.Err(); err != nil {
		return err
	}
	confirmed, err := wait.Int()
	if err == nil && confirmed < p.replicas {
		err = fmt.Errorf("%w: %d of the %d that --redis-replicas asks for confirmed in time", store.ErrNoReplicas, confirmed, p.replicas)
	}
	return err
}

// isRedirection reports whether a Cluster refused a command because its slot has moved, or is moving.
func isRedirection(err error) bool {
	if err == nil {
		return false
	}
	_, moved := redis.IsMovedError(err)
	_, ask := redis.IsAskError(err)
	return moved || ask || redis.IsTryAgainError(err)
}
