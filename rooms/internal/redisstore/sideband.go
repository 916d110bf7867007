package redisstore

import (
	"context"
	"strconv"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Say implements [store.Sideband].
func (s *Store) Say(ctx context.Context, room string, line store.Line) error {
	h := s.shardOf(room)
	_, err := h.pipeline.run(ctx, sayScript, 3, h.log(room), h.side(room), h.chat(room), s.sender, line.ID, string(line.Data))
	return err
}

// Amend implements [store.Sideband].
func (s *Store) Amend(ctx context.Context, room string, lines []store.Line) error {
	h := s.shardOf(room)
	args := []any{h.log(room), h.side(room), h.chat(room), s.sender}
	for _, line := range lines {
		args = append(args, line.ID, string(line.Data))
	}
	_, err := h.pipeline.run(ctx, amendScript, 3, args...)
	return err
}

// Announce implements [store.Sideband].
func (s *Store) Announce(ctx context.Context, room string, data []byte, spectators int) error {
	announcement := ""
	if len(data) > 0 || spectators > 0 {
		announcement = strconv.Itoa(max(spectators, 0)) + " " + string(data)
	}
	h := s.shardOf(room)
	_, err := h.pipeline.run(ctx, announceScript, 5, h.log(room), h.side(room), h.clock, h.nodes, h.watched,
		s.sender, room, s.node, announcement)
	return err
}
