package players

import (
	"context"
	"strings"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// SignOutEverywhere ends all of an account's sessions.
func (s *Service) SignOutEverywhere(ctx context.Context, player string) error {
	return s.db.Tx(ctx, func(tx *db.Tx) error { return s.endSessions(ctx, tx, player, "TRUE") })
}

// ResetPassword gives an account a random password and a new recovery code, and ends its sessions.
func (s *Service) ResetPassword(ctx context.Context, account Account) (password, recovery string, err error) {
	password, recovery = strings.ToLower(proto.NewSecretCode()), proto.NewSecretCode()
	hash, err := s.hasher.hash(ctx, password, "", Origin{})
	if err != nil {
		return "", "", err
	}
	return password, recovery, s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := s.update(ctx, tx, account.ID, "password_hash = $2, recovery_hash = $3", hash, codeDigest(recovery)); err != nil {
			return err
		}
		return s.endSessions(ctx, tx, account.ID, "TRUE")
	})
}

// update sets columns of a player's row from arguments that count from $2, and tells every node.
func (s *Service) update(ctx context.Context, tx *db.Tx, player, assignments string, args ...any) error {
	if _, err := tx.ExecContext(ctx, "UPDATE players SET "+assignments+" WHERE id = $1", append([]any{player}, args...)...); err != nil {
		return err
	}
	return s.Announce(ctx, tx, player)
}
