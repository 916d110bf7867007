package redisstore

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	// replicaTimeout is how long a batch waits for the replicas. It ends before the connection's own
	// timeout, so that missing replicas can be told from a silent master.
	replicaTimeout = attemptTimeout * 3 / 4
	// replicaGrace is how long a counted replica may be gone before play goes on without it.
	replicaGrace = 30 * time.Second
	// countEvery is how often a Redis that has never had a replica is asked. Any other is asked in every batch.
	countEvery = time.Second
)

// replicas is what a pipeline knows of its master's replicas.
type replicas struct {
	fixed bool // by a flag
	// awaited is whether every batch waits for them. Once it is set, it stays.
	awaited atomic.Bool

	// Only the queue's goroutine touches these.
	count     int
	countedAt time.Time
	confirmed bool // the last batch
}

// due reports whether the next batch must wait for the replicas, or at least count them.
func (r *replicas) due() bool {
	return r.awaited.Load() || !r.fixed && time.Since(r.countedAt) >= countEvery
}

// execReplicated is exec, but fails unless the replicas have all that the calls wrote or read.
func (p *pipeline) execReplicated(ctx context.Context, calls []*call) (err error) {
	// While replicas are missing, no call is sent. Heartbeats would keep the master's clock running.
	if !p.replicas.confirmed {
		err = p.execOnMaster(ctx, nil)
	}
	if err == nil {
		err = p.execOnMaster(ctx, calls)
	}
	p.replicas.confirmed = err == nil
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
	source, key := countReplicasSource, p.shard.replicas
	if p.replicas.fixed {
		source, key = fenceSource, p.shard.fence
	}
	fence := pipe.Eval(ctx, source, []string{key})
	asked := p.replicas.count
	wait := pipe.Do(ctx, "wait", asked, replicaTimeout.Milliseconds())
	cmds, _ := pipe.Exec(ctx) // each command has its own error

	if i := slices.IndexFunc(cmds, func(cmd redis.Cmder) bool { return isRedirection(cmd.Err()) }); i >= 0 {
		return cmds[i].Err()
	}
	counted, err := fence.Int()
	if err != nil {
		return err
	}
	if !p.replicas.fixed {
		p.noteCount(counted)
	}
	switch confirmed, err := wait.Int(); {
	case err != nil || confirmed >= p.replicas.count:
		return err
	case asked < p.replicas.count:
		return p.execAndWait(ctx, nil) // this batch was the first to see a new replica
	default:
		return fmt.Errorf("%w: %d of %d confirmed in time", store.ErrNoReplicas, confirmed, p.replicas.count)
	}
}

// noteCount takes in the answer of lua/count_replicas.lua.
func (p *pipeline) noteCount(counted int) {
	r := &p.replicas
	if r.countedAt = time.Now(); counted >= 0 {
		r.awaited.Store(true)
	}
	switch counted = max(counted, 0); {
	case counted > r.count:
		p.log.Info("changes wait for the replicas of Redis", "replicas", counted)
	case counted < r.count:
		p.log.Warn("Redis has lost a replica, and play goes on without it", "replicas", counted)
	}
	r.count = counted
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
