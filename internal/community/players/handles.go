package players

import (
	"context"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// handleRest is how long a freed handle is given to nobody else, who would be taken for its last owner.
const handleRest = 365 * 24 * time.Hour

func handleDigest(handle string) string { return digest("handle " + strings.ToLower(handle)) }

// checkFree refuses a handle that anyone but a given player has, or had lately.
func (s *Service) checkFree(ctx context.Context, q db.Querier, handle, player string) error {
	holders, err := db.Column[string](ctx, q, `SELECT id FROM players WHERE handle_key = $1
		UNION ALL SELECT player FROM freed_handles WHERE digest = $2 AND freed_at > $3`,
		strings.ToLower(handle), handleDigest(handle), s.now().Add(-handleRest).UnixMilli())
	for _, holder := range holders {
		if holder != player || player == "" {
			return proto.Refuse(proto.HandleTaken, "accounts.handleTaken", "handle", handle)
		}
	}
	return err
}

// freeHandle sets aside the handle that an account is about to lose. Only that account may take it back.
func (s *Service) freeHandle(ctx context.Context, tx *db.Tx, player string) error {
	account, err := byID(ctx, tx, player)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO freed_handles (digest, player, freed_at) VALUES ($1, $2, $3)
		ON CONFLICT (digest) DO UPDATE SET player = excluded.player, freed_at = excluded.freed_at`, handleDigest(account.Handle), player, s.now().UnixMilli())
	return err
}
