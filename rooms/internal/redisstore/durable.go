package redisstore

import (
	"context"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// info returns the fields of INFO: none if it is refused.
func info(ctx context.Context, client redis.Cmdable) map[string]string {
	return parseInfo(client.Info(ctx).Val())
}

func parseInfo(text string) map[string]string {
	fields := map[string]string{}
	for line := range strings.Lines(text) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), ":"); ok {
			fields[name] = value
		}
	}
	return fields
}

// checkDurable refuses a Redis with a master that can lose rooms. It relies on INFO, since hosted
// Redis often refuses CONFIG.
func (s *Store) checkDurable(ctx context.Context, t *target) error {
	if masters, ok := s.client.(*redis.ClusterClient); ok {
		return masters.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
			return checkMaster(ctx, master, "the master at "+master.Options().Addr)
		})
	}
	return checkMaster(ctx, s.client, t.name)
}

func checkMaster(ctx context.Context, master redis.Cmdable, name string) error {
	const orAccept = "or accept the loss with --redis-volatile"
	text, err := master.Info(ctx).Result()
	if err != nil && !isAnswer(err) {
		return nil // The next check explains a dead Redis, and a Cluster serves without one of its masters.
	}
	fields := parseInfo(text)
	policy, appendOnly := fields["maxmemory_policy"], fields["aof_enabled"]
	if policy == "" || appendOnly == "" {
		return fmt.Errorf("%w: INFO does not show whether %s keeps them. Allow this user +info, %s", store.ErrVolatile, name, orAccept)
	}
	var faults, commands []string
	if policy != "noeviction" && fields["maxmemory"] != "0" {
		faults, commands = append(faults, "evicts keys when it is full"), append(commands, "CONFIG SET maxmemory-policy noeviction")
	}
	if appendOnly == "0" && fields["connected_slaves"] == "0" {
		faults, commands = append(faults, "has neither an append-only file nor a replica"), append(commands, "CONFIG SET appendonly yes")
	}
	if len(faults) == 0 {
		return nil
	}
	return fmt.Errorf("%w: %s %s. Run these in redis-cli, %s:\n  %s\n  CONFIG REWRITE",
		store.ErrVolatile, name, strings.Join(faults, ", and "), orAccept, strings.Join(commands, "\n  "))
}
