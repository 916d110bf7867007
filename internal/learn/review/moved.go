package review

import (
	"context"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// Run is [RunRecord] for a game of which only the moves are known.
func Run(ctx context.Context, g *game.Game, options Options, emit func(proto.ReviewLine)) error {
	return RunRecord(ctx, record.Record{Game: g, Winners: g.Winners()}, options, emit)
}

// At is [position.At].
func At(g *game.Game, ply int) *game.Game { return position.At(g, ply) }

// Chains is [position.Chains].
func Chains(g *game.Game) []*position.Chain { return position.Chains(g) }
