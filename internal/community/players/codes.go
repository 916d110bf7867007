package players

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// NewDeviceCode returns a code that signs in one other device. It replaces the session's last code, and
// ends with the session. Unless that has only just begun, it takes the password: whoever finds a device
// signed in must not be able to keep a way in.
func (s *Service) NewDeviceCode(ctx context.Context, account Account, token, password string, from Origin) (*proto.DeviceCode, error) {
	code, now := proto.NewCode(), s.now()
	store := func(q db.Querier, begunAfter time.Time, otherwise error) error {
		stored, err := db.Changed(ctx, q, `INSERT INTO device_codes (session, code_hash, expires_at)
			SELECT token_hash, CAST($2 AS TEXT), CAST($3 AS BIGINT) FROM sessions WHERE token_hash = $1 AND created_at > $4
			ON CONFLICT (session) DO UPDATE SET code_hash = excluded.code_hash, expires_at = excluded.expires_at`,
			digest(token), codeDigest(code), now.Add(deviceCodeLife).UnixMilli(), begunAfter.UnixMilli())
		if err == nil && !stored {
			return otherwise
		}
		return err
	}
	var err error
	if password == "" {
		err = store(s.db, now.Add(-recentSignIn), proto.Refuse(proto.BadLogin, "passwords.needed"))
	} else {
		err = s.withPassword(ctx, account, password, from, func(tx *db.Tx) error { return store(tx, time.Time{}, signedOut()) })
	}
	if err != nil {
		return nil, err
	}
	return &proto.DeviceCode{Code: code, ExpiresIn: int(deviceCodeLife.Seconds())}, nil
}

// signInByCode spends a device code. Codes have a limit of their own, so that they work while a
// password is being guessed from the same address.
func (s *Service) signInByCode(ctx context.Context, code string, from Origin) (session *proto.Session, err error) {
	if err := s.limits.codes.Take(from.Address, 1); err != nil {
		return nil, err
	}
	err = s.db.Tx(ctx, func(tx *db.Tx) error {
		var player string
		err := tx.QueryRowContext(ctx, `DELETE FROM device_codes WHERE code_hash = $1 AND expires_at > $2
			RETURNING (SELECT player FROM sessions WHERE token_hash = session)`, codeDigest(code), s.now().UnixMilli()).Scan(&player)
		if errors.Is(err, sql.ErrNoRows) {
			return proto.Refuse(proto.BadLogin, "accounts.badDeviceCode")
		}
		if err == nil {
			session, err = s.beginSession(ctx, tx, player, from)
		}
		return err
	})
	return session, err
}

// recoverAccount sets a new password, ends every session, and replaces the code that was used. Its
// answer may be lost, so the spent code works again together with the password that it set, which
// gives it no power that the password lacks.
func (s *Service) recoverAccount(ctx context.Context, proof proto.SignIn, from Origin) (session *proto.Session, err error) {
	if err := s.limits.codes.Take(from.Address, 1); err != nil {
		return nil, err
	}
	handle, _ := parseHandle(proof.Handle) // Nobody has the empty handle.
	hash, err := s.hasher.hash(ctx, proof.Password, handle, from)
	if err != nil {
		return nil, err
	}
	wrong, given, recovery := proto.Refuse(proto.BadLogin, "accounts.badRecoveryCode"), codeDigest(proof.Recovery), proto.NewSecretCode()
	spend := func(tx *db.Tx, column string) error {
		ids, err := db.Column[string](ctx, tx, `UPDATE players SET password_hash = $1, recovery_hash = $2, spent_recovery_hash = $4
			WHERE handle_key = $3 AND `+column+` = $4 RETURNING id`, hash, codeDigest(recovery), strings.ToLower(handle), given)
		if len(ids) == 0 {
			return cmp.Or(err, error(wrong))
		}
		if err := s.endSessions(ctx, tx, ids[0], "TRUE"); err != nil {
			return err
		}
		if session, err = s.beginSession(ctx, tx, ids[0], from); err == nil {
			session.Recovery = recovery
		}
		return err
	}
	spentBy, err := Select(ctx, s.db, "WHERE p.handle_key = $1 AND p.spent_recovery_hash = $2", strings.ToLower(handle), given)
	if len(spentBy) > 0 {
		err = s.withPassword(ctx, spentBy[0], proof.Password, from, func(tx *db.Tx) error { return spend(tx, "spent_recovery_hash") })
	} else if err == nil {
		err = s.db.Tx(ctx, func(tx *db.Tx) error { return spend(tx, "recovery_hash") })
	}
	if proto.IsRefusal(err, proto.BadLogin) {
		return nil, wrong
	}
	return session, err
}
