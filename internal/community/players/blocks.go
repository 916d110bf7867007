package players

import (
	"context"
	"database/sql"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxBlocks      = 1000
	guestBlockLife = 365 * 24 * time.Hour // of a block that a guest made
)

// Blocks returns whom a player has blocked: accounts by handle, and then the others, oldest first.
func Blocks(ctx context.Context, q db.Querier, player string) ([]proto.Block, error) {
	return db.All(ctx, q, func(rows *sql.Rows, b *proto.Block) error { return rows.Scan(&b.Player, &b.Handle) },
		`SELECT blocked, COALESCE(handle, '') FROM blocks b LEFT JOIN players p ON id = blocked AND `+knownTo("$1")+` WHERE player = $1
		ORDER BY handle IS NULL, handle_key, b.created_at, blocked`, player)
}

// Block keeps a player apart from someone, who is named by handle, id or alias. An alias is stored as it
// is, so that the list of blocks does not give its owner away.
func (s *Registrar) Block(ctx context.Context, by table.Person, who string) error {
	if err := s.limits.blocks.Take(by.Address, 1); err != nil {
		return err
	}
	player := by.Player
	id, err := s.idOf(ctx, who, player)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := HoldPerson(ctx, tx, player); err != nil {
			return err
		}
		other, err := unmask(ctx, tx, id)
		if err != nil {
			return err
		}
		if other == player {
			return proto.Refuse(proto.BadRequest, "challenges.blockSelf")
		}
		var others int
		if err := tx.QueryRowContext(ctx, "SELECT COUNT(*) FROM blocks WHERE player = $1 AND blocked <> $2", player, id).Scan(&others); err != nil {
			return err
		}
		if others >= maxBlocks {
			return proto.Refuse(proto.TooLarge, "challenges.tooManyBlocks", "limit", maxBlocks)
		}
		added, err := db.Changed(ctx, tx, "INSERT INTO blocks (player, blocked, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", player, id, s.now().UnixMilli())
		if !added {
			return err
		}
		return s.Commit(ctx, tx, Event{Kind: Blocked, Player: player, Other: other})
	})
}

// Unblock undoes Block.
func (s *Service) Unblock(ctx context.Context, player, who string) error {
	id, err := s.idOf(ctx, who, player)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		removed, err := db.Changed(ctx, tx, "DELETE FROM blocks WHERE player = $1 AND blocked = $2", player, id)
		if !removed {
			return err
		}
		return s.Announce(ctx, tx, player)
	})
}

// followBlocks moves a guest's blocks, both ways, to their account: signing up is no way round one.
func (s *Service) followBlocks(ctx context.Context, tx *db.Tx, e *Event) error {
	if e.Kind == Adopted {
		changed, err := db.Column[string](ctx, tx, "SELECT player FROM blocks WHERE blocked = $1 UNION SELECT CAST($2 AS TEXT) ORDER BY 1", e.Player, e.Other)
		if err != nil {
			return err
		}
		for _, moved := range []string{
			"CAST($2 AS TEXT), blocked, created_at FROM blocks WHERE player = $1 AND blocked <> $2",
			"player, CAST($2 AS TEXT), created_at FROM blocks WHERE blocked = $1 AND player <> $2",
		} {
			if _, err := tx.ExecContext(ctx, "INSERT INTO blocks (player, blocked, created_at) SELECT "+moved+" ON CONFLICT DO NOTHING", e.Player, e.Other); err != nil {
				return err
			}
		}
		if err := s.Announce(ctx, tx, changed...); err != nil {
			return err
		}
	} else if e.Kind != Deleted {
		return nil
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM blocks WHERE player = $1 OR blocked = $1", e.Player)
	return err
}
