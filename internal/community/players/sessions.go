package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxSessions       = 100                  // of one player; the one unused for longest makes room
	sessionLife       = 365 * 24 * time.Hour // however much it is used
	sharedSessionLife = 12 * time.Hour       // on a device that others use too
	recentSignIn      = 10 * time.Minute     // a session younger than this makes a device code without the password
	deviceCodeLife    = 5 * time.Minute
)

// SignIn begins a session, for a password, a card, a device code or a recovery code.
func (s *Service) SignIn(ctx context.Context, proof proto.SignIn, from Origin) (session *proto.Session, err error) {
	from.Shared = from.Shared || proof.Shared
	switch {
	case proof.Card != "":
		return s.signInByCard(ctx, proof.Card, from)
	case proof.Code != "":
		return s.signInByCode(ctx, proof.Code, from)
	case proof.Recovery != "":
		return s.recoverAccount(ctx, proof, from)
	}
	account, err := s.named(ctx, proof.Handle, from)
	if err == nil {
		err = s.withPassword(ctx, account, proof.Password, from, func(tx *db.Tx) (err error) {
			session, err = s.beginSession(ctx, tx, account.ID, from)
			return err
		})
	}
	if proto.IsRefusal(err, proto.NotFound) || proto.IsRefusal(err, proto.BadLogin) {
		return nil, proto.Refuse(proto.BadLogin, "accounts.badLogin")
	}
	return session, err
}

// named is ByHandle for someone who is signing in: a handle that nobody has counts as a wrong guess.
func (s *Service) named(ctx context.Context, handle string, from Origin) (Account, error) {
	account, err := s.ByHandle(ctx, handle, "") // A pupil has no password.
	if proto.IsRefusal(err, proto.NotFound) {
		if _, err := s.limits.guess(proto.CleanName(handle), from.Address); err != nil {
			return account, err
		}
	}
	return account, err
}

func (s *Service) beginSession(ctx context.Context, tx *db.Tx, player string, from Origin) (*proto.Session, error) {
	session := &proto.Session{Token: player + "." + rand.Text(), Player: player}
	var closed bool
	if err := tx.QueryRowContext(ctx, "SELECT handle, class, closed FROM players WHERE id = $1"+tx.ForUpdate(), player).Scan(&session.Handle, &session.Class, &closed); err != nil {
		return nil, err
	}
	if closed {
		people, err := s.People(ctx, tx, []string{player})
		return nil, cmp.Or(err, table.Allow(table.Meet, table.Person{Closed: true, WhyClosed: people[player].WhyClosed}, table.Person{}))
	}
	if err := s.endSessions(ctx, tx, player, "id NOT IN (SELECT id FROM sessions WHERE player = $1 ORDER BY seen_at DESC LIMIT $2)", maxSessions-1); err != nil {
		return nil, err
	}
	now, life := s.now(), sessionLife
	if from.Shared {
		life = sharedSessionLife
	}
	_, err := tx.ExecContext(ctx, "INSERT INTO sessions (token_hash, id, player, device, created_at, seen_at, expires_at) VALUES ($1, $2, $3, $4, $5, $5, $6)",
		digest(session.Token), rand.Text(), player, deviceName(from.UserAgent), now.UnixMilli(), now.Add(life).UnixMilli())
	return session, err
}

// endSessions ends those of a player's sessions that meet a condition, whose arguments count from $2.
func (s *Service) endSessions(ctx context.Context, tx *db.Tx, player, condition string, args ...any) error {
	ended, err := db.Column[string](ctx, tx, "DELETE FROM sessions WHERE player = $1 AND "+condition+" RETURNING token_hash", append([]any{player}, args...)...)
	if len(ended) == 0 {
		return err
	}
	tx.AfterCommit(func() { _ = s.noteEnded(ended...) }) // It matters only if the database fails too.
	return s.Announce(ctx, tx, player)
}

// EndSession ends one of a player's sessions by its id, or with "current" the one that a token names, or
// with "others" all the rest. A session that has already ended is no error.
func (s *Service) EndSession(ctx context.Context, player, token, which string) error {
	condition, value := "id = $2", proto.CleanText(strings.ToValidUTF8(which, ""))
	switch which {
	case "current":
		condition, value = "token_hash = $2", digest(token)
	case "others":
		condition, value = "token_hash <> $2", digest(token)
	}
	err := s.db.Tx(ctx, func(tx *db.Tx) error { return s.endSessions(ctx, tx, player, condition, value) })
	if err != nil && which == "current" && s.noteEnded(value) == nil {
		s.cache.noteOutage() // The next Refresh that succeeds deletes it.
		return nil
	}
	return err
}

// Devices lists a player's sessions: the token's own, and then the latest used.
func (s *Service) Devices(ctx context.Context, player, token string) ([]proto.Device, error) {
	return db.All(ctx, s.db, func(rows *sql.Rows, d *proto.Device) error {
		var createdAt, seenAt int64
		err := rows.Scan(&d.ID, &d.Name, &createdAt, &seenAt, &d.Current)
		d.CreatedAt, d.SeenAt = time.UnixMilli(createdAt).UTC(), time.UnixMilli(seenAt).UTC()
		return err
	}, "SELECT id, device, created_at, seen_at, token_hash = $2 AS own FROM sessions WHERE player = $1 AND expires_at > $3 ORDER BY own DESC, seen_at DESC",
		player, digest(token), s.now().UnixMilli())
}

// userAgentMarks are the marks of browsers and of systems, each before any that it also claims to be.
var userAgentMarks = [][][2]string{
	{{"doublecross", "Terminal"}, {"Edg", "Edge"}, {"Firefox", "Firefox"}, {"FxiOS", "Firefox"}, {"Chrome", "Chrome"}, {"CriOS", "Chrome"}, {"Safari", "Safari"}},
	{{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"CrOS", "ChromeOS"}, {"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"}},
}

// deviceName keeps just enough of a User-Agent for a person to know their own device.
func deviceName(userAgent string) string {
	var parts []string
	for _, marks := range userAgentMarks {
		for _, mark := range marks {
			if strings.Contains(userAgent, mark[0]) {
				parts = append(parts, mark[1])
				break
			}
		}
	}
	return strings.Join(parts, ", ")
}
