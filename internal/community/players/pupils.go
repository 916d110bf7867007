package players

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// maxCards is how many of a pupil's cards work. Those that were never used make room first.
const maxCards = 20

// HoldAlone is Hold for a transaction that may itself make or delete accounts.
func HoldAlone(ctx context.Context, tx *db.Tx) error { return tx.Lock(ctx, identityLock) }

// AddPupil makes an account with a made-up handle and no password, in a transaction that has called HoldAlone.
func (s *Registrar) AddPupil(ctx context.Context, tx *db.Tx, class string) (account Account, err error) {
	account = Account{ID: proto.PlayerID(rand.Text()), Class: class, CreatedAt: s.now()}
	if account.Handle, err = s.freeMadeUpHandle(ctx, tx); err != nil {
		return account, err
	}
	return account, s.insert(ctx, tx, account, "", "")
}

// NewCard returns a code of 50 random bits that signs a pupil in. Their earlier cards go on working.
func (s *Service) NewCard(ctx context.Context, tx *db.Tx, player string) (string, error) {
	card := proto.NewCode()[:5] + "-" + proto.NewCode()[:5]
	_, err := tx.ExecContext(ctx, `DELETE FROM cards WHERE player = $1
		AND card_hash NOT IN (SELECT card_hash FROM cards WHERE player = $1 ORDER BY used DESC, touched_at DESC LIMIT $2)`, player, maxCards-1)
	if err == nil {
		_, err = tx.ExecContext(ctx, "INSERT INTO cards (card_hash, player, touched_at, used) VALUES ($1, $2, $3, FALSE)", codeDigest(card), player, s.now().UnixMilli())
	}
	return card, err
}

// EndCards ends all of a pupil's cards, and the sessions that they began.
func (s *Service) EndCards(ctx context.Context, tx *db.Tx, player string) error {
	if _, err := tx.ExecContext(ctx, "DELETE FROM cards WHERE player = $1", player); err != nil {
		return err
	}
	return s.endSessions(ctx, tx, player, "TRUE")
}

// signInByCard charges only for wrong cards, since a whole school may sign in from one address at once.
func (s *Service) signInByCard(ctx context.Context, card string, from Origin) (session *proto.Session, err error) {
	if err := s.limits.codes.Take(from.Address, 1); err != nil {
		return nil, err
	}
	err = s.db.Tx(ctx, func(tx *db.Tx) error {
		var player string
		err := tx.QueryRowContext(ctx, "UPDATE cards SET used = TRUE, touched_at = $2 WHERE card_hash = $1 RETURNING player",
			codeDigest(card), s.now().UnixMilli()).Scan(&player)
		if errors.Is(err, sql.ErrNoRows) {
			return proto.Refuse(proto.BadLogin, "groups.badCard")
		}
		if err == nil {
			session, err = s.beginSession(ctx, tx, player, from)
		}
		return err
	})
	if !proto.IsRefusal(err, proto.BadLogin) {
		s.limits.codes.Charge(from.Address, -1)
	}
	return session, err
}

// Secrets are a password and a recovery code that an account has yet to be given.
type Secrets struct {
	Recovery     string
	passwordHash string
}

// NewSecrets checks and hashes a password, which takes too long to do in a transaction.
func (s *Service) NewSecrets(ctx context.Context, handle, password string, from Origin) (Secrets, error) {
	if err := s.limits.hashes.Take(from.Address, 1); err != nil {
		return Secrets{}, err
	}
	hash, err := s.hasher.hash(ctx, password, handle, from)
	return Secrets{proto.NewSecretCode(), hash}, err
}

// Graduate makes a pupil's account an ordinary one. Its cards end, as do all its sessions but a token's.
func (s *Registrar) Graduate(ctx context.Context, tx *db.Tx, player, token string, secrets Secrets) error {
	if _, err := tx.ExecContext(ctx, "DELETE FROM cards WHERE player = $1", player); err != nil {
		return err
	}
	if err := s.endSessions(ctx, tx, player, "token_hash <> $2", digest(token)); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "UPDATE players SET class = '', password_hash = $2, recovery_hash = $3 WHERE id = $1",
		player, secrets.passwordHash, codeDigest(secrets.Recovery))
	if err != nil {
		return err
	}
	return s.Commit(ctx, tx, Event{Kind: Graduated, Player: player})
}
