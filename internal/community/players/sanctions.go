package players

import (
	"cmp"
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Sanction is a mute, a ban or a name that a guest or an account is under. It is stored in JSON too.
type Sanction struct {
	proto.Sanction
	Player string    `json:"player"`
	Since  time.Time `json:"since"`
	SetBy  string    `json:"setBy"` // the id of a moderator's action
	was    string
}

// Sanctions returns those that a condition holds of.
func Sanctions(ctx context.Context, q db.Querier, condition string, args ...any) ([]Sanction, error) {
	return db.All(ctx, q, func(rows *sql.Rows, s *Sanction) error {
		return rows.Scan(&s.Player, &s.Action, &s.Reason, db.Time(&s.Since), db.Time(&s.Until), &s.Name, &s.was, &s.SetBy)
	}, "SELECT player, action, reason, since, until, name, was, set_by FROM sanctions WHERE "+condition, args...)
}

// SanctionOf returns a player's sanction of one kind, or nil.
func SanctionOf(ctx context.Context, q db.Querier, player string, action proto.ActionKind) (*Sanction, error) {
	found, err := Sanctions(ctx, q, "player = $1 AND action = $2", player, string(action))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// on returns a person as the sanction leaves them.
func (s Sanction) on(person table.Person) table.Person {
	switch {
	case s.Action == proto.ActMute:
		person.Muted, person.WhyMuted = true, s.Refusal()
	case s.Action == proto.ActBan:
		person.Closed, person.WhyClosed = true, s.Refusal()
	case person.Handle == "":
		person.Name, person.GivenName, person.GeneratedName = s.Name, s.Name, true
	}
	return person
}

// SetSanction puts a player under a sanction, in place of any of its kind. With nil it lifts that kind.
func (s *Registrar) SetSanction(ctx context.Context, tx *db.Tx, player string, action proto.ActionKind, next *Sanction) error {
	if err := tx.Lock(ctx, identityLock); err != nil {
		return err
	}
	current, err := SanctionOf(ctx, tx, player, action)
	if err != nil || current == nil && next == nil {
		return err
	}
	event, was := Event{Kind: Muted, Player: player}, ""
	switch action {
	case proto.ActBan:
		if event.Kind = Closed; next == nil {
			event.Kind = Reopened
		}
		err = s.update(ctx, tx, player, "closed = $2", next != nil)
	case proto.ActRename:
		event.Kind = Renamed
		was, err = s.giveHandle(ctx, tx, player, current, next)
	default:
	}
	if err == nil {
		err = writeSanction(ctx, tx, player, action, next, was)
	}
	if err != nil {
		return err
	}
	return s.Commit(ctx, tx, event)
}

func writeSanction(ctx context.Context, tx *db.Tx, player string, action proto.ActionKind, s *Sanction, was string) (err error) {
	if s == nil {
		_, err = tx.ExecContext(ctx, "DELETE FROM sanctions WHERE player = $1 AND action = $2", player, string(action))
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO sanctions (player, action, reason, since, until, name, was, set_by) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (player, action) DO UPDATE SET (reason, since, until, name, was, set_by) =
		(excluded.reason, excluded.since, excluded.until, excluded.name, excluded.was, excluded.set_by)`,
		player, string(action), s.Reason, db.Time(&s.Since), db.Time(&s.Until), s.Name, was, s.SetBy)
	return err
}

// giveHandle gives an account the name of a sanction, or with nil its own again, and returns its own.
// It does nothing to a guest.
func (s *Service) giveHandle(ctx context.Context, tx *db.Tx, player string, current, next *Sanction) (own string, err error) {
	accounts, err := Select(ctx, tx, "WHERE p.id = $1", player)
	if len(accounts) == 0 {
		return "", err
	}
	if own = accounts[0].Handle; current != nil {
		own = cmp.Or(current.was, own)
	}
	handle := own
	if next != nil {
		if next.Name, err = parseHandle(next.Name); err != nil {
			return "", err
		}
		handle = next.Name
	}
	switch err := s.checkFree(ctx, tx, handle, player); {
	case next == nil && proto.IsRefusal(err, proto.HandleTaken):
		return own, nil // It has been someone else's since, so they keep the one that they were given.
	case err != nil:
		return "", err
	}
	if err := s.freeHandle(ctx, tx, player); err != nil {
		return "", err
	}
	return own, s.update(ctx, tx, player, "handle = $2, handle_key = $3", handle, strings.ToLower(handle))
}

// followSanctions has a mute follow a guest into their account, and lets a deleted account's sanctions go.
func (s *Service) followSanctions(ctx context.Context, tx *db.Tx, event Event) (err error) {
	switch event.Kind {
	case Adopted:
		var muted bool
		if muted, err = db.Changed(ctx, tx, `INSERT INTO sanctions (player, action, reason, since, until, name, was, set_by)
			SELECT CAST($2 AS TEXT), action, reason, since, until, name, was, set_by FROM sanctions WHERE player = $1 AND action = 'mute'
			ON CONFLICT DO NOTHING`, event.Player, event.Other); muted {
			err = s.Announce(ctx, tx, event.Other)
		}
	case Deleted:
		_, err = tx.ExecContext(ctx, "DELETE FROM sanctions WHERE player = $1", event.Player)
	default:
	}
	return err
}

// CheckHandle refuses a handle that is offensive or could pass for the service's own. It is said to be
// taken, as it is for good.
func CheckHandle(handle string) error {
	if table.Offensive(handle) || table.PassesForTheService(handle) {
		return proto.Refuse(proto.HandleTaken, "moderation.reservedHandle", "handle", proto.CleanName(handle))
	}
	return nil
}
