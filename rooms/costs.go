package rooms

import (
	"errors"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const bytesPerRemoval = 64

// limits are what each address may cost the rooms.
type limits struct{ rooms, botGames, storedBytes *limit.Rate }

func newLimits(set *limit.Set) limits {
	return limits{
		rooms:       set.Rate("rooms_per_address", 500, time.Second/2, "limits.rooms"),
		botGames:    set.Rate("bot_rooms_per_address", 120, 30*time.Second, "limits.botGames"),
		storedBytes: set.StoredBytes(),
	}
}

// chargeBytes adds to the bill of the change that is being decided for a caller.
func (r *room) chargeBytes(bytes int) error {
	return r.bill.Take(r.service.limits.storedBytes, r.caller.Address, bytes)
}

// chargeFor charges the caller for what a change adds to the store in the long run: a new game, a
// larger board, or someone more to keep out. Other changes replace what was there.
func (r *room) chargeFor(next *table.Change) error {
	if r.caller == nil || next.IsMove() {
		return nil
	}
	bytes := limit.GameBytes(next.Edges()) - limit.GameBytes(r.table.Edges()) + (len(next.Removed)-len(r.table.Removed))*bytesPerRemoval
	if next.Game != r.table.Game {
		bytes = limit.GameBytes(next.Edges())
	}
	if bytes <= 0 {
		return nil
	}
	return r.chargeBytes(bytes)
}

// chargeForPairing charges for a tournament's game, which no request made. Each of its first two moves
// pays half, and so does a command that ends it sooner. The tournament charges for games that are missed.
func (r *room) chargeForPairing(cmd *proto.Command, next *table.Change) error {
	const sharers = 2
	if r.table.Tournament() == "" {
		return nil
	}
	if cmd.Type == proto.CmdMove && *cmd.Ply < sharers || cmd.Type != proto.CmdMove && r.endsGame(next) && r.table.Board().Ply() < sharers {
		return r.chargeBytes(limit.GameBytes(next.Edges()) / sharers)
	}
	return nil
}

// admitBots decides whether bots may play a game with no person in it. The caller pays for it or,
// when a clock caused it, someone who is here to watch.
func (r *room) admitBots() error {
	if most := r.service.config.MaxBotRooms; most > 0 && r.service.botRooms.Load() >= int64(most) {
		limit.Met("bot_rooms_per_node")
		return proto.Refuse(proto.RateLimited, "rooms.too_many_bot_games", "limit", most)
	}
	payer := r.caller
	if members := r.audience.everyone(); payer == nil && len(members) > 0 {
		payer = &members[0].person
	}
	if payer == nil {
		return errors.New("nobody is here to watch")
	}
	return r.bill.Take(r.service.limits.botGames, payer.Address, 1)
}
