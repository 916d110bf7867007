package redisstore

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/batch"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// startupTimeout bounds the checks together.
const startupTimeout = 10 * time.Second

// check finds at start-up what would otherwise fail at the first move.
func (s *Store) check(ctx context.Context, t *target, opts store.Options) error {
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := retryWhileStarting(ctx, func() error { return s.client.Ping(ctx).Err() }); err != nil {
		return explain(t, s.prefix, err)
	}
	if t.topology == standalone {
		if err := checkStandalone(t, info(ctx, s.client)); err != nil {
			return err
		}
	}
	if !opts.Volatile {
		if err := s.checkDurable(ctx, t); err != nil {
			return err
		}
	}
	var stored reply
	err := retryWhileStarting(ctx, func() (err error) {
		h := s.shards[formatShard]
		if stored, err = h.pipeline.run(ctx, formatScript, 1, h.format()); err != nil {
			return err
		}
		if _, err := h.subscriber.beat(ctx); err != nil {
			return err
		}
		return s.client.PubSubNumSub(ctx, h.subscriber.beatChannel).Err()
	})
	if err != nil {
		return explain(t, s.prefix, err)
	}
	if stored.int() > format {
		return fmt.Errorf("the rooms under the prefix %q at %s are in format %d, and this server reads format %d: "+
			"upgrade the server, or choose another --redis-prefix", s.prefix, t.name, stored.int(), format)
	}
	return nil
}

// retryWhileStarting tries again while Redis is there but slow or still starting, as when both start together.
func retryWhileStarting(ctx context.Context, try func() error) error {
	var err error
	for {
		// An attempt that the deadline cut short says less than the one before it.
		if latest := try(); latest == nil || err == nil || ctx.Err() == nil {
			err = latest
		}
		network, _ := errors.AsType[net.Error](err)
		slow := errors.Is(err, batch.ErrTimeout) || errors.Is(err, store.ErrNoReplicas) || network != nil && network.Timeout()
		if !slow && !redis.IsLoadingError(err) && !redis.IsClusterDownError(err) && !redis.IsTryAgainError(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(reconnectPause):
		}
	}
}

func checkStandalone(t *target, info map[string]string) error {
	switch {
	case info["cluster_enabled"] == "1":
		return fmt.Errorf("%s is a node of a Redis Cluster: begin the URL with redis+cluster:// (or rediss+cluster://)", t.name)
	case info["sentinel_masters"] != "":
		return fmt.Errorf("%s is a Sentinel: begin the URL with redis+sentinel:// and add ?master_name=NAME", t.name)
	case info["role"] == "slave":
		return fmt.Errorf("%s is a read-only replica: give the address of its master", t.name)
	}
	return nil
}

// explain turns a failure to open into its cause and remedy.
func explain(t *target, prefix string, err error) error {
	says := func(parts ...string) bool {
		for _, part := range parts {
			if strings.Contains(err.Error(), part) {
				return true
			}
		}
		return false
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case says("WRONGPASS", "NOAUTH", "without any password configured"):
		if t.topology == sentinel {
			return fmt.Errorf("%s refused the login: give the Sentinels' as USER:PASSWORD@ before the host, "+
				"and the master's as &username=USER&password=PASSWORD", t.name)
		}
		return fmt.Errorf("%s refused the login: check the user and password, given as USER:PASSWORD@ before the host", t.name)
	case says("'wait'", "'WAIT'", "`wait`"):
		return fmt.Errorf("%s refuses WAIT (%w), so a failover could lose moves: allow that command, or accept the loss with --redis-replicas 0", t.name, err)
	case says("NOPERM", "can't access", "can't publish", "can't run", "ACL failure"):
		return fmt.Errorf("the user at %s lacks a permission (%w): grant it ~%s:* &%[3]s:* and the commands in docs/guarantees.md", t.name, err, prefix)
	case says("cluster support disabled"):
		return fmt.Errorf("%s is not a Redis Cluster: take +cluster out of the URL", t.name)
	case says("DB index is out of range", "SELECT is not allowed"):
		return fmt.Errorf("%s has no such database: take the number off the end of the URL", t.name)
	case errors.Is(err, store.ErrNoReplicas):
		return fmt.Errorf("%s cannot be used (%w): start its replicas, or give --redis-replicas a lower number", t.name, errors.Unwrap(err))
	case untrusted:
		return fmt.Errorf("cannot trust %s (%w): name its authority with ?tls_ca=FILE, or its name with ?tls_server_name=NAME", t.name, err)
	case t.topology == sentinel && says("sentinels"):
		return fmt.Errorf("no Sentinel at %s named a master (%w): check that they are running, their addresses and login, and master_name", t.name, err)
	case isAnswer(err):
		return fmt.Errorf("%s is not ready (%w): start the server again once it is", t.name, err)
	}
	return fmt.Errorf("cannot reach %s (%w): check that Redis is running there, and whether it expects TLS (rediss)", t.name, err)
}
