// Package players keeps accounts and their sessions.
//
// An error that is not a *proto.Error is the database's.
package players

import (
	"context"
	"database/sql"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Service is one node's access to accounts.
type Service struct {
	db     *db.DB
	now    func() time.Time
	values Values
	hasher *hasher
	limits limits
	cache  *cache
}

// New returns a service. Call Refresh about once a second, and Sweep about once an hour.
func New(database *db.DB, values Values, set *limit.Set, now func() time.Time) *Service {
	return &Service{db: database, values: values, now: now, hasher: newHasher(), limits: newLimits(set), cache: newCache()}
}

// Account is a registered player.
type Account struct {
	ID, Handle      string
	Guest           string // the id of the guest who signed up, or ""
	Class           string // the code of the class whose pupil they are, or ""
	Program, Closed bool
	CreatedAt       time.Time
	Holiday         time.Time // when their latest holiday ends

	Ratings ratings.Records
	Rated   proto.Totals
	Casual  proto.Totals
}

func (a Account) person(now time.Time) table.Person {
	rating := a.ShownRating(now)
	return table.Person{
		Player: a.ID, Handle: a.Handle, Guest: a.Guest, Class: a.Class, GeneratedName: a.Class != "", Holiday: a.Holiday,
		Rating: rating.Value, Provisional: rating.Provisional, Ratings: a.Ratings.Shown(now),
		Program: a.Program, Closed: a.Closed,
	}
}

// Hooks let other tables follow a person. Any may be nil.
type Hooks struct {
	// Changed answers an event, inside the transaction that commits it. Except for a block, a mute or a holiday,
	// no transaction that called Hold is open meanwhile.
	Changed func(ctx context.Context, tx *db.Tx, event *Event) error

	// Solved is told of the puzzles that a merge adds to an account's progress.
	Solved func(ctx context.Context, tx *db.Tx, player string, puzzles []string) error

	// Export returns one member of the JSON document that a player downloads.
	Export func(ctx context.Context, q db.Querier, player string) (key string, value any, err error)
}

// Registrar commits the changes to people that others must follow. It stands above the services that follow
// an account, as they stand above the Service.
type Registrar struct {
	*Service
	hooks   []Hooks
	newJobs chan struct{}
}

// NewRegistrar returns a registrar that runs some hooks, in order.
func NewRegistrar(s *Service, hooks ...Hooks) *Registrar {
	return &Registrar{s, hooks, make(chan struct{}, 1)}
}

const identityLock = "players: who is who"

// Hold keeps accounts from being claimed, renamed or deleted until the transaction ends.
func Hold(ctx context.Context, tx *db.Tx) error { return tx.LockShared(ctx, identityLock) }

// HoldPerson is Hold, and also puts in one order a player's blocks and whatever they decide.
func HoldPerson(ctx context.Context, tx *db.Tx, player string) error {
	if err := Hold(ctx, tx); err != nil {
		return err
	}
	return tx.Lock(ctx, "players: "+player)
}

// Select returns the accounts that the rest of a query chooses, in which p is players and r is ratings.
func Select(ctx context.Context, q db.Querier, rest string, args ...any) ([]Account, error) {
	return db.All(ctx, q, func(rows *sql.Rows, a *Account) error {
		return rows.Scan(append([]any{&a.ID, &a.Handle, &a.Guest, &a.Class, &a.Program, &a.Closed, db.Time(&a.CreatedAt), db.Time(&a.Holiday)}, a.ratingFields()...)...)
	}, "SELECT p.id, p.handle, p.guest, p.class, p.program, p.closed, p.created_at, "+
		"COALESCE((SELECT MAX(ends_at) FROM holidays h WHERE h.player = p.id), 0), r."+strings.Join(ratingColumns, ", r.")+
		" FROM ratings r JOIN players p ON p.id = r.player "+rest, args...)
}

var handleForm = regexp.MustCompile(`^[A-Za-z0-9_-]{3,20}$`)

// parseHandle forgives the space that phones add after a word, and a leading @.
func parseHandle(text string) (string, error) {
	handle := strings.TrimPrefix(strings.TrimSpace(text), "@")
	if !handleForm.MatchString(handle) {
		return "", proto.Refuse(proto.BadRequest, "accounts.badHandle", "min", proto.MinHandleLength, "max", proto.MaxHandleLength)
	}
	return handle, nil
}

// Staff is the viewer who knows of every account: a moderator at work, or the operator.
const Staff = "*"

// knownTo is the condition that a viewer may know of the account p. Outside their class a pupil is nobody.
func knownTo(viewer string) string {
	return "(p.class = '' OR " + viewer + " = '" + Staff + "' OR p.class IN (SELECT group_code FROM members m WHERE m.player = " +
		viewer + " AND m.role IN ('leader', 'member')))"
}

// Hidden reports whether a player is a pupil whom a viewer may not know of.
func Hidden(ctx context.Context, q db.Querier, player, viewer string) (bool, error) {
	found, err := db.Column[string](ctx, q, "SELECT id FROM players p WHERE id = $1 AND NOT "+knownTo("$2"), player, viewer)
	return len(found) > 0, err
}

// ByHandle returns an account that a viewer may know of, or a NotFound. The viewer is a player's id, "" or [Staff].
func (s *Service) ByHandle(ctx context.Context, text, viewer string) (Account, error) {
	return ByHandle(ctx, s.db, text, viewer)
}

// ByHandle is [Service.ByHandle] for any querier.
func ByHandle(ctx context.Context, q db.Querier, text, viewer string) (Account, error) {
	if handle, err := parseHandle(text); err == nil {
		found, err := Select(ctx, q, "WHERE p.handle_key = $1 AND "+knownTo("$2"), strings.ToLower(handle), viewer)
		if err != nil {
			return Account{}, err
		}
		if len(found) > 0 {
			return found[0], nil
		}
	}
	return Account{}, NoSuchPlayer(text)
}

// NoSuchPlayer is the refusal for a handle that nobody has, or that the caller may not know of.
func NoSuchPlayer(handle string) error {
	return proto.Refuse(proto.NotFound, "accounts.noSuchPlayer", "handle", proto.CleanName(handle))
}

// ByID returns the account of a signed-in caller, or a SignedOut if it has been deleted.
func (s *Service) ByID(ctx context.Context, player string) (Account, error) {
	return byID(ctx, s.db, player)
}

func byID(ctx context.Context, q db.Querier, player string) (Account, error) {
	found, err := Select(ctx, q, "WHERE p.id = $1", player)
	if err != nil {
		return Account{}, err
	}
	if len(found) == 0 {
		return Account{}, signedOut()
	}
	return found[0], nil
}

// Sweep removes sessions that have run out, and records that have served their purpose.
func (s *Service) Sweep(ctx context.Context) error {
	now := s.now()
	_, sessions := s.db.ExecContext(ctx, "DELETE FROM sessions WHERE expires_at < $1", now.UnixMilli())
	_, codes := s.db.ExecContext(ctx, "DELETE FROM device_codes WHERE expires_at < $1", now.UnixMilli())
	_, changes := s.db.ExecContext(ctx, "DELETE FROM player_changes WHERE changed_at < $1", now.Add(-time.Hour).UnixNano())
	_, handles := s.db.ExecContext(ctx, "DELETE FROM freed_handles WHERE freed_at < $1", now.Add(-handleRest).UnixMilli())
	_, blocks := s.db.ExecContext(ctx, "DELETE FROM blocks WHERE created_at < $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = player)", now.Add(-guestBlockLife).UnixMilli())
	return errors.Join(sessions, codes, changes, handles, blocks)
}

func signedOut() *proto.Error { return proto.Refuse(proto.SignedOut, "accounts.signedOut") }
