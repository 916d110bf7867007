// Package groups keeps classes and clubs: who is in them, what a class has been set, and their seasons.
//
// A transaction takes its locks in this order: who is who, the group's row, and then its tournaments.
// An error that is not a *proto.Error is the database's.
package groups

import (
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/study"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// Service is one node's access to groups.
type Service struct {
	db          *db.DB
	players     *players.Registrar
	tournaments *tournaments.Service
	rooms       *rooms.Service
	study       *study.Service
	cards       *limit.Rate // for each address
	online      online
}

// New returns a service. The registrar must have its AccountHooks, and the archive CountWin.
func New(database *db.DB, registrar *players.Registrar, events *tournaments.Service, studies *study.Service, live *rooms.Service, limits *limit.Set) *Service {
	return &Service{
		db: database, players: registrar, tournaments: events, rooms: live, study: studies,
		cards:  limits.Rate("cards_per_address", 5000, 10*time.Second, "groups.tooManyCards"),
		online: online{node: rand.Text(), sockets: map[string]int{}},
	}
}

func millis(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// summaries returns the groups that the rest of a query chooses, in which g is groups and m is the
// row in members of the player who is its first argument.
func summaries(ctx context.Context, q db.Querier, rest string, args ...any) ([]proto.GroupSummary, error) {
	return db.All(ctx, q, func(rows *sql.Rows, g *proto.GroupSummary) error {
		var from, until, createdAt sql.NullInt64
		err := rows.Scan(&g.Code, &g.Name, &g.Kind, &g.Approval, &from, &until, &createdAt, &g.Role)
		g.SeasonFrom, g.SeasonUntil, g.CreatedAt = timeOf(from), timeOf(until), timeOf(createdAt)
		return err
	}, `SELECT g.code, g.name, g.kind, g.approval, g.season_from, g.season_until, g.created_at, COALESCE(m.role, '')
		FROM groups g LEFT JOIN members m ON m.group_code = g.code AND m.player = $1 `+rest, args...)
}

func timeOf(millis sql.NullInt64) time.Time {
	if !millis.Valid {
		return time.Time{}
	}
	return time.UnixMilli(millis.Int64).UTC()
}

// find returns a group, with the caller's role in it. A class does not exist for anyone outside it,
// and for a pupil no other group does.
func find(ctx context.Context, q db.Querier, code string, by table.Person) (proto.GroupSummary, error) {
	found, err := summaries(ctx, q, "WHERE g.code = $2", by.Player, code)
	if err != nil {
		return proto.GroupSummary{}, err
	}
	if len(found) == 0 || found[0].Role == "" && (found[0].Kind == proto.Class || by.Class != "") {
		return proto.GroupSummary{}, notFound(code)
	}
	if by.Closed && found[0].Role == proto.RoleLeader {
		found[0].Role = proto.RoleMember // for as long as the ban lasts
	}
	return found[0], nil
}

func notFound(code string) error {
	return proto.Refuse(proto.NotFound, "groups.notFound", "code", code)
}

func inside(g proto.GroupSummary) bool {
	return g.Role == proto.RoleLeader || g.Role == proto.RoleMember
}

// mayLook refuses a caller who may know only a group's name.
func mayLook(g proto.GroupSummary) error {
	if inside(g) || g.Kind == proto.Club && !g.Approval {
		return nil
	}
	return proto.Refuse(proto.NotAllowed, "groups.membersOnly")
}

func mayLead(g proto.GroupSummary) error {
	if g.Role != proto.RoleLeader {
		return proto.Refuse(proto.NotAllowed, "groups.leadersOnly")
	}
	return nil
}

func mayTeach(g proto.GroupSummary) error {
	if g.Kind != proto.Class {
		return proto.Refuse(proto.NotAllowed, "groups.classesOnly")
	}
	return mayLead(g)
}

func anyone(proto.GroupSummary) error { return nil }

// open is find, for a caller who must pass a check.
func open(ctx context.Context, q db.Querier, code string, by table.Person, check func(proto.GroupSummary) error) (proto.GroupSummary, error) {
	g, err := find(ctx, q, code, by)
	if err == nil {
		err = check(g)
	}
	return g, err
}

// change is a transaction that holds one group's lock, so the changes to a group happen one at a time.
type change struct {
	proto.GroupSummary
	ctx         context.Context
	tx          *db.Tx
	tournaments *tournaments.Service
	now         time.Time
}

// update runs work for a caller who passes a check. A change to a class may make or delete accounts.
func (s *Service) update(ctx context.Context, code string, by table.Person, check func(proto.GroupSummary) error, work func(*change) error) error {
	g, err := open(ctx, s.db, code, by, check) // before any lock, so that a stranger holds nobody up
	if err != nil {
		return err
	}
	hold := players.Hold
	if g.Kind == proto.Class {
		hold = players.HoldAlone
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := hold(ctx, tx); err != nil {
			return err
		}
		c := &change{GroupSummary: g, ctx: ctx, tx: tx, tournaments: s.tournaments, now: time.Now()}
		if err := c.exec("SELECT 1 FROM groups WHERE code = $1" + tx.ForUpdate()); err != nil {
			return err
		}
		if c.GroupSummary, err = open(ctx, tx, code, by, check); err != nil {
			return err
		}
		return work(c)
	})
}

// exec runs a statement whose first argument is the group's code.
func (c *change) exec(statement string, args ...any) error {
	_, err := c.tx.ExecContext(c.ctx, statement, append([]any{c.Code}, args...)...)
	return err
}

// members returns the players that a condition holds of, the earliest first. Its arguments count from $2.
func (c *change) members(condition string, args ...any) ([]string, error) {
	return db.Column[string](c.ctx, c.tx, "SELECT player FROM members WHERE group_code = $1 AND "+condition+" ORDER BY joined_at, player",
		append([]any{c.Code}, args...)...)
}
