package redisstore

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Pulse implements [store.Log].
func (s *Store) Pulse(ctx context.Context, shard, limit int) (store.Pulse, error) {
	h, began := s.shards[shard], time.Now()
	keys := []any{h.clock, h.nodes, h.due, h.listed, h.open, h.watched}
	if shard == formatShard {
		keys = append(keys, h.format())
	}
	r, err := h.pipeline.run(ctx, pulseScript, len(keys), append(keys, s.node, max(limit, 0))...)
	if err != nil {
		return store.Pulse{}, err
	}
	pulse := store.Pulse{Now: r.at(0).int(), Nodes: r.at(1).texts(), Due: r.at(2).texts(), Born: r.at(4).int()}
	slices.Sort(pulse.Nodes)
	if refusal := r.at(5).text(); refusal != "" {
		return pulse, fmt.Errorf("%w: %s", store.ErrFull, refusal)
	}

	// A script may touch only the keys that it was given, so another one finds the expired rooms.
	if suspects := slices.Concat(pulse.Due, r.at(3).texts()); len(suspects) > 0 {
		ctx, cancel := context.WithDeadline(ctx, began.Add(store.Timeout))
		defer cancel()
		expired, err := h.prune(ctx, suspects)
		if err != nil {
			return store.Pulse{}, err
		}
		pulse.Due = slices.DeleteFunc(pulse.Due, func(room string) bool { return slices.Contains(expired, room) })
	}
	return pulse, nil
}

// prune takes those of the rooms that expired out of the indexes, and returns them.
func (h *shard) prune(ctx context.Context, rooms []string) ([]string, error) {
	r, err := h.startForRooms(pruneScript, []any{h.due, h.listed, h.open, h.watched}, h.log, rooms).wait(ctx)
	return r.texts(), err
}

// startForRooms queues a script that takes some keys, one more for each room, and then the rooms.
func (h *shard) startForRooms(s *script, args []any, key func(room string) string, rooms []string) *call {
	for _, room := range rooms {
		args = append(args, key(room))
	}
	keys := len(args)
	for _, room := range rooms {
		args = append(args, room)
	}
	return h.pipeline.start(s, keys, args...)
}
