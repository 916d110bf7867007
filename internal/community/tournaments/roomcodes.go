package tournaments

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/pairing"
	"github.com/doublecross/doublecross/proto"
)

// A database that goes back to an older state pairs its rounds again, and by the seed pairs them alike.
// So a room's code follows from its pairing, and the games that were begun or played are found again.

// codesPerQuery keeps a statement's arguments few.
const codesPerQuery = 100

// roomCodes returns a code for each pairing of the next round.
func (c *change) roomCodes(pairs []pairing.Pair) ([]string, error) {
	codes := make([]string, len(pairs))
	for i, pair := range pairs {
		digest := sha256.Sum256(fmt.Append(nil, c.Seed, " ", c.Code, " ", c.Round, pair))
		codes[i] = proto.CodeFrom([proto.CodeLength]byte(digest[:]))
	}
	for some := range slices.Chunk(codes, codesPerQuery) {
		args := db.Args{c.CreatedAt.UnixMilli()}
		in := args.List(some)
		taken, err := db.Column[string](c.ctx, c.tx,
			"SELECT code FROM games WHERE ended_at < $1 AND code IN "+in+" UNION SELECT room FROM tournament_games WHERE room IN "+in, args...)
		if err != nil {
			return nil, err
		}
		others, err := archive.UnusedCodes(c.ctx, c.tx, len(taken), proto.NewCode)
		if err != nil {
			return nil, err
		}
		for i, code := range taken {
			some[slices.Index(some, code)] = others[i]
		}
	}
	return codes, nil
}

// countArchived counts those of the planned games that the archive took before they were paired.
func (c *change) countArchived(plans []*roomPlan) error {
	for _, plan := range plans {
		if plan.played == nil {
			continue
		}
		kept, err := db.Column[int](c.ctx, c.tx, "SELECT 1 FROM games WHERE code = $1", plan.Code)
		if len(kept) > 0 {
			err = c.count(plan.played)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
