package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	mathrand "math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Origin is where a request comes from.
type Origin struct {
	Address   string // for the limits; it is never stored
	UserAgent string
	Shared    bool // other people use the device, so its session is short
}

// SignUp makes an account and its first session. The games of the guest who asks, if they have a Player, become the account's.
func (s *Registrar) SignUp(ctx context.Context, wish proto.SignUp, guest table.Person, from Origin) (*proto.Session, error) {
	if session, err := s.signUpAgain(ctx, wish, guest, from); session != nil || err != nil {
		return session, err
	}
	handle, err := s.handleFor(ctx, wish.Handle, guest.GeneratedName)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(CheckHandle(handle), s.checkFree(ctx, s.db, handle, "")); err != nil {
		return nil, err
	}
	if err := s.limits.signUps.Take(from.Address, 1); err != nil {
		return nil, err
	}
	hash, err := s.hasher.hash(ctx, wish.Password, handle, from)
	if err != nil {
		return nil, err
	}
	// The id is not the guest's, so that the guest's token has no power over the account.
	account := Account{ID: proto.PlayerID(rand.Text()), Handle: handle, Guest: guest.Player, Program: wish.Program}
	from.Shared = wish.Shared
	recovery := proto.NewSecretCode()
	var session *proto.Session
	err = s.db.Tx(ctx, func(tx *db.Tx) (err error) {
		if err := tx.Lock(ctx, identityLock); err != nil {
			return err
		}
		account.CreatedAt = s.now()
		if err := s.insert(ctx, tx, account, hash, codeDigest(recovery)); err != nil {
			return err
		}
		session, err = s.beginSession(ctx, tx, account.ID, from)
		return err
	})
	if err != nil {
		return nil, err
	}
	session.Recovery = recovery
	return session, nil
}

func (s *Registrar) insert(ctx context.Context, tx *db.Tx, a Account, passwordHash, recoveryHash string) error {
	if err := s.checkFree(ctx, tx, a.Handle, ""); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO players (id, handle, handle_key, guest, program, password_hash, recovery_hash, created_at, class)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		a.ID, a.Handle, strings.ToLower(a.Handle), a.Guest, a.Program, passwordHash, recoveryHash, a.CreatedAt.UnixMilli(), a.Class); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "INSERT INTO ratings (player, program) VALUES ($1, $2)", a.ID, a.Program); err != nil {
		return err
	}
	if a.Guest == "" {
		return nil
	}
	return s.Commit(ctx, tx, Event{Kind: Adopted, Player: a.Guest, Other: a.ID})
}

// signUpAgain answers a sign-up whose first answer was lost: that of a guest who has an account with
// this handle and password. Otherwise it returns nil.
func (s *Service) signUpAgain(ctx context.Context, wish proto.SignUp, guest table.Person, from Origin) (session *proto.Session, err error) {
	made, err := Select(ctx, s.db, "WHERE p.guest = $1 AND p.guest <> '' AND p.created_at > $2 ORDER BY p.created_at DESC LIMIT 1",
		guest.Player, s.now().Add(-repeatWithin).UnixMilli())
	asked, _ := parseHandle(wish.Handle) // Nobody has the empty handle.
	if len(made) == 0 || !strings.EqualFold(asked, made[0].Handle) && (!guest.GeneratedName || isMadeUp(asked)) {
		return nil, err
	}
	recovery := proto.NewSecretCode()
	err = s.withPassword(ctx, made[0], wish.Password, from, func(tx *db.Tx) (err error) {
		if _, err := tx.ExecContext(ctx, "UPDATE players SET recovery_hash = $1 WHERE id = $2", codeDigest(recovery), made[0].ID); err != nil {
			return err
		}
		if session, err = s.beginSession(ctx, tx, made[0].ID, from); err == nil {
			session.Recovery = recovery
		}
		return err
	})
	if proto.IsRefusal(err, proto.BadLogin) {
		return nil, nil
	}
	return session, err
}

// repeatWithin is how long after a sign-up the same one counts as sent again.
const repeatWithin = 7 * 24 * time.Hour

// Adopt gives an account all that a guest has.
func (s *Registrar) Adopt(ctx context.Context, by table.Person, guest string) error {
	if by.Class != "" { // or they would take a guest's place among strangers
		return proto.Refuse(proto.NotAllowed, "groups.notForPupils")
	}
	if err := s.limits.adoptions.Take(by.Address, 1); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Lock(ctx, identityLock); err != nil {
			return err
		}
		if _, err := byID(ctx, tx, by.Player); err != nil {
			return err
		}
		return s.Commit(ctx, tx, Event{Kind: Adopted, Player: guest, Other: by.Player})
	})
}

// handleFor returns the handle that a new account gets. With generated names that is a made-up one,
// unless what was asked for is made up already.
func (s *Service) handleFor(ctx context.Context, asked string, generated bool) (string, error) {
	handle, err := parseHandle(asked)
	if generated && (err != nil || !isMadeUp(handle)) {
		return s.SuggestHandle(ctx)
	}
	return handle, err
}

const madeUpNumbers = 10_000

func madeUpHandle(number int) string {
	digits := strconv.Itoa(number)
	return strings.ReplaceAll(table.MadeUpName(digits), " ", "") + digits
}

// isMadeUp needs no list of words: a made-up handle's number decides its words.
func isMadeUp(handle string) bool {
	number, err := strconv.Atoi(strings.TrimLeftFunc(handle, func(r rune) bool { return r < '0' || r > '9' }))
	return err == nil && number < 100*madeUpNumbers && handle == madeUpHandle(number)
}

// SuggestHandle returns a made-up handle, such as AmberOtter4217, that nobody has.
func (s *Service) SuggestHandle(ctx context.Context) (string, error) {
	return s.freeMadeUpHandle(ctx, s.db)
}

func (s *Service) freeMadeUpHandle(ctx context.Context, q db.Querier) (string, error) {
	for _, numbers := range []int{madeUpNumbers, madeUpNumbers, 10 * madeUpNumbers, 100 * madeUpNumbers, 100 * madeUpNumbers} {
		handle := madeUpHandle(mathrand.IntN(numbers))
		err := s.checkFree(ctx, q, handle, "")
		if _, taken := errors.AsType[*proto.Error](err); !taken {
			return handle, err
		}
	}
	return "", proto.Refuse(proto.Unavailable, "accounts.busy")
}

// withPassword runs work in a transaction if a password is a player's, and still is as it commits.
func (s *Service) withPassword(ctx context.Context, account Account, password string, from Origin, work func(tx *db.Tx) error) error {
	const query = "SELECT password_hash FROM players WHERE id = $1"
	wrong := proto.Refuse(proto.BadLogin, "accounts.wrongPassword")
	bill, err := s.limits.guess(account.Handle, from.Address)
	if err != nil {
		return err
	}
	var hash string
	var right bool
	if err = s.db.QueryRowContext(ctx, query, account.ID).Scan(&hash); err == nil && hash != "" { // A pupil has none.
		right, err = s.hasher.matches(ctx, password, hash, from)
	}
	if errors.Is(err, sql.ErrNoRows) || err == nil && !right {
		return wrong
	}
	bill.Refund()
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := Hold(ctx, tx); err != nil {
			return err
		}
		current, err := db.Column[string](ctx, tx, query+tx.ForUpdate(), account.ID)
		if err != nil {
			return err
		}
		if len(current) == 0 || current[0] != hash {
			return wrong
		}
		return work(tx)
	})
}

// ChangePassword replaces the password of a session's account, and ends all else that signs in to it:
// its sessions, this one too, and their device codes. It returns a session in place of this one.
func (s *Service) ChangePassword(ctx context.Context, account Account, token, current, next string, from Origin) (session *proto.Session, err error) {
	if err := s.limits.hashes.Take(from.Address, 1); err != nil {
		return nil, err
	}
	hash, err := s.hasher.hash(ctx, next, account.Handle, from)
	if err != nil {
		return nil, err
	}
	err = s.withPassword(ctx, account, current, from, func(tx *db.Tx) error {
		if _, err := tx.ExecContext(ctx, "UPDATE players SET password_hash = $1, spent_recovery_hash = '' WHERE id = $2", hash, account.ID); err != nil {
			return err
		}
		lives, err := db.Column[int64](ctx, tx, "SELECT expires_at - created_at FROM sessions WHERE token_hash = $1", digest(token))
		if err != nil {
			return err
		}
		if err := s.endSessions(ctx, tx, account.ID, "TRUE"); err != nil {
			return err
		}
		from.Shared = slices.Contains(lives, sharedSessionLife.Milliseconds())
		session, err = s.beginSession(ctx, tx, account.ID, from)
		return err
	})
	return session, err
}

// NewRecoveryCode replaces an account's recovery code.
func (s *Service) NewRecoveryCode(ctx context.Context, account Account, password string, from Origin) (string, error) {
	recovery := proto.NewSecretCode()
	return recovery, s.withPassword(ctx, account, password, from, func(tx *db.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE players SET recovery_hash = $1 WHERE id = $2", codeDigest(recovery), account.ID)
		return err
	})
}

// Delete removes an account for good, if the password is its own.
func (s *Registrar) Delete(ctx context.Context, account Account, password string, from Origin) error {
	if err := s.withPassword(ctx, account, password, from, func(*db.Tx) error { return nil }); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error { return s.Remove(ctx, tx, account.ID) })
}

// Remove deletes an account for good, as part of a transaction. It is a SignedOut if there is none.
func (s *Registrar) Remove(ctx context.Context, tx *db.Tx, player string) error {
	if err := tx.Lock(ctx, identityLock); err != nil {
		return err
	}
	if err := s.freeHandle(ctx, tx, player); err != nil {
		return err
	}
	if err := s.Commit(ctx, tx, Event{Kind: Deleted, Player: player}); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM players WHERE id = $1", player)
	return err
}
