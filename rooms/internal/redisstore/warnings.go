package redisstore

import (
	"context"
	"log/slog"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// info returns the fields of INFO: none if it is refused.
func info(ctx context.Context, client redis.Cmdable) map[string]string {
	fields := map[string]string{}
	for line := range strings.Lines(client.Info(ctx).Val()) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), ":"); ok {
			fields[name] = value
		}
	}
	return fields
}

// warn logs the settings of each master that can lose rooms.
func (s *Store) warn(ctx context.Context, log *slog.Logger) {
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	masters, ok := s.client.(*redis.ClusterClient)
	if !ok {
		s.warnAbout(ctx, s.client, log)
		return
	}
	_ = masters.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		s.warnAbout(ctx, master, log.With("master", master.Options().Addr))
		return nil
	})
}

// warnAbout relies on INFO, since hosted Redis often refuses CONFIG.
func (s *Store) warnAbout(ctx context.Context, master redis.Cmdable, log *slog.Logger) {
	fields := info(ctx, master)
	policy, appendOnly := fields["maxmemory_policy"], fields["aof_enabled"]
	if policy == "" || appendOnly == "" {
		log.Info("Redis does not show its settings: check that it has maxmemory-policy noeviction and appendonly yes")
	}
	if policy != "" && policy != "noeviction" && fields["maxmemory"] != "0" {
		log.Warn("Redis will delete rooms when it is full: set maxmemory-policy noeviction", "policy", policy)
	}
	if replicas, _ := strconv.Atoi(fields["connected_slaves"]); replicas > s.replicas {
		log.Warn("a failover can lose confirmed moves: set --redis-replicas to the number of replicas",
			"replicas", replicas, "waited_for", s.replicas)
	}
	if appendOnly != "0" {
		return
	}
	if save, shown := master.ConfigGet(ctx, "save").Val()["save"]; shown && save == "" {
		log.Warn("Redis keeps nothing on disk, so its restart loses every room: set appendonly yes")
	} else {
		log.Warn("Redis has no append-only file, so its crash loses the moves since its last snapshot: set appendonly yes")
	}
}
