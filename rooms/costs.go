package rooms

import (
	"errors"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const bytesPerRemoval = 64

// chargeFor charges the caller for what a change adds to the store in the long run: a new game, a
// larger board, or someone more to keep out. Other changes replace what was there.
func (r *room) chargeFor(next *table.Change) error {
	if r.caller == nil || r.caller.Allowance == nil || next.IsMove() {
		return nil
	}
	bytes := (next.Edges()-r.table.Edges())*roomapi.BytesPerEdge + (len(next.Removed)-len(r.table.Removed))*bytesPerRemoval
	if next.Game != r.table.Game {
		bytes = roomapi.BytesPerGame + next.Edges()*roomapi.BytesPerEdge
	}
	if bytes <= 0 {
		return nil
	}
	return r.caller.Allowance.Store(bytes)
}

// chargeForPairing charges for a tournament's game, which no request made. Each of its first two moves
// pays half, and so does a command that ends it sooner. The tournament charges for games that are missed.
func (r *room) chargeForPairing(cmd *proto.Command, next *table.Change) error {
	const sharers = 2
	if r.table.Tournament() == "" || r.caller.Allowance == nil {
		return nil
	}
	if cmd.Type == proto.CmdMove && *cmd.Ply < sharers || cmd.Type != proto.CmdMove && r.endsGame(next) && r.table.Board().Ply() < sharers {
		return r.caller.Allowance.Store((roomapi.BytesPerGame + next.Edges()*roomapi.BytesPerEdge) / sharers)
	}
	return nil
}

// admitBots decides whether bots may play a game with no person in it. The caller pays for it or,
// when a clock caused it, someone who is here to watch.
func (r *room) admitBots() error {
	if limit := r.service.config.MaxBotRooms; limit > 0 && r.service.botRooms.Load() >= int64(limit) {
		metrics.Limited.WithLabelValues("bot_rooms_per_node").Inc()
		return proto.Refuse(proto.RateLimited, "rooms.too_many_bot_games", "limit", limit)
	}
	payer := r.caller
	if members := r.audience.everyone(); payer == nil && len(members) > 0 {
		payer = &members[0].caller
	}
	switch {
	case payer == nil:
		return errors.New("nobody is here to watch")
	case payer.Allowance == nil:
		return nil
	}
	return payer.Allowance.BotGame()
}
