package players

import (
	"context"
	"strings"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// Rename gives an account another handle, in its past games too.
func (s *Registrar) Rename(ctx context.Context, account Account, to string) (err error) {
	if account.Handle, err = parseHandle(to); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Lock(ctx, identityLock); err != nil {
			return err
		}
		if err := s.checkFree(ctx, tx, account.Handle, account.ID); err != nil {
			return err
		}
		if err := s.freeHandle(ctx, tx, account.ID); err != nil {
			return err
		}
		if err := s.update(ctx, tx, account.ID, "handle = $2, handle_key = $3", account.Handle, strings.ToLower(account.Handle)); err != nil {
			return err
		}
		return s.Commit(ctx, tx, Event{Kind: Renamed, Player: account.ID})
	})
}

// SetMuted stops an account from chatting, or lets it again.
func (s *Registrar) SetMuted(ctx context.Context, account Account, muted bool) error {
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := s.update(ctx, tx, account.ID, "muted = $2", muted); err != nil {
			return err
		}
		return s.Commit(ctx, tx, Event{Kind: Muted, Player: account.ID})
	})
}

// SetClosed closes an account, or opens it again. Closing ends its sessions and all that it is in the
// middle of. It cannot then sign in, and is not ranked.
func (s *Registrar) SetClosed(ctx context.Context, account Account, closed bool) error {
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Lock(ctx, identityLock); err != nil {
			return err
		}
		if err := s.update(ctx, tx, account.ID, "closed = $2", closed); err != nil {
			return err
		}
		if !closed {
			return s.Commit(ctx, tx, Event{Kind: Reopened, Player: account.ID})
		}
		if err := s.endSessions(ctx, tx, account.ID, "TRUE"); err != nil {
			return err
		}
		return s.Commit(ctx, tx, Event{Kind: Closed, Player: account.ID})
	})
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
