package tournaments

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// A group's tournament is organised by the group's leaders, and open to its members alone.

// membership returns a group's kind and a player's role in it. Both are "" for someone outside it.
func membership(ctx context.Context, tx *db.Tx, group, player string) (kind proto.GroupKind, role proto.Role, err error) {
	err = tx.QueryRowContext(ctx, "SELECT kind, role FROM groups JOIN members ON group_code = code WHERE code = $1 AND player = $2", group, player).Scan(&kind, &role)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return kind, role, err
}

// adopt fits a new tournament to its group, if it has one, and returns its organisers.
func adopt(ctx context.Context, tx *db.Tx, t *tournament, by table.Person) (organisers []string, err error) {
	if t.Group == "" {
		return []string{by.Player}, nil
	}
	// The lock keeps the leaders as they are, and the group from being deleted.
	if _, err := tx.ExecContext(ctx, "SELECT 1 FROM groups WHERE code = $1"+tx.ForUpdate(), t.Group); err != nil {
		return nil, err
	}
	switch kind, role, err := membership(ctx, tx, t.Group, by.Player); {
	case err != nil:
		return nil, err
	case role != proto.RoleLeader:
		return nil, proto.Refuse(proto.NotAllowed, "groups.leadersOnly")
	case kind == proto.Class && t.Game.Rated:
		return nil, proto.Refuse(proto.NotAllowed, "groups.notForPupils")
	case kind == proto.Class:
		t.Class, t.Public, t.Game.Public, t.Game.Chat = true, false, false, proto.ChatOff
	}
	return db.Column[string](ctx, tx, "SELECT player FROM members WHERE group_code = $1 AND role = 'leader'", t.Group)
}

// admit refuses someone whom the tournament is not for.
func (c *change) admit(by table.Person) error {
	switch {
	case c.Class && by.Class != c.Group:
		return proto.Refuse(proto.NotAllowed, "groups.pupilsOnly")
	case !c.Class && by.Class != "":
		return proto.Refuse(proto.NotAllowed, "groups.classmatesOnly")
	case c.Group == "":
		return nil
	}
	_, role, err := membership(c.ctx, c.tx, c.Group, by.Player)
	if err == nil && role != proto.RoleLeader && role != proto.RoleMember {
		return proto.Refuse(proto.NotAllowed, "groups.membersOnly")
	}
	return err
}

// seasonColumns returns an entrant's group_code, began_at and points, which are NULL unless it counts in a season.
func (c *change) seasonColumns(e *entrant) []any {
	if c.Group == "" || c.StartedAt.IsZero() || !e.listed() {
		return []any{nil, nil, nil}
	}
	return []any{c.Group, c.StartedAt.UnixMilli(), e.Points(c.Format)}
}

// OfGroup returns a page of a group's tournaments, the unfinished first and then the newest, with their winners.
func (s *Service) OfGroup(ctx context.Context, group string, offset int) ([]proto.TournamentSummary, error) {
	const page = "FROM tournaments WHERE group_code = $1 ORDER BY finished, created_at DESC LIMIT $2 OFFSET $3"
	found, err := states[tournament](ctx, s.db, "SELECT state "+page, group, proto.GroupPageTournaments, offset)
	if err != nil {
		return nil, err
	}
	// Only those with the most points can have won, and the tie-breaks choose among them.
	best := map[string][]*entrant{}
	_, err = db.All(ctx, s.db, func(rows *sql.Rows, code *string) error {
		var state []byte
		if err := rows.Scan(code, &state); err != nil {
			return err
		}
		e := new(entrant)
		best[*code] = append(best[*code], e)
		return json.Unmarshal(state, e)
	}, `SELECT tournament, state FROM (SELECT code, finished `+page+`) page JOIN tournament_entrants ON tournament = code AND points > 0
		AND points = (SELECT MAX(points) FROM tournament_entrants WHERE tournament = code AND points > 0) WHERE finished`,
		group, proto.GroupPageTournaments, offset)
	list := make([]proto.TournamentSummary, len(found))
	for i, t := range found {
		if list[i] = t.TournamentSummary; len(best[t.Code]) > 0 {
			list[i].Winner = slices.MinFunc(best[t.Code], func(a, b *entrant) int {
				return cmp.Or(standings.Compare(&a.Score, &b.Score, standings.Rules(t.Format)), a.Number-b.Number)
			}).Name
		}
	}
	return list, err
}

// eachOfGroup changes those of a group's tournaments that a condition holds of. The caller holds the group's lock.
func (s *Service) eachOfGroup(ctx context.Context, tx *db.Tx, group, condition string, work func(*change) error) error {
	codes, err := db.Column[string](ctx, tx, "SELECT code FROM tournaments WHERE group_code = $1 AND "+condition+" ORDER BY code", group)
	for _, code := range codes {
		if err == nil {
			err = s.updateIn(ctx, tx, code, work)
		}
	}
	return err
}

// SetLeader gives a player control of a group's tournaments, or takes it away with any pass that they may have kept.
func (s *Service) SetLeader(ctx context.Context, tx *db.Tx, group, player string, leads bool) error {
	return s.eachOfGroup(ctx, tx, group, "TRUE", func(c *change) error {
		if c.visible = true; leads {
			return addOrganiser(ctx, tx, c.Code, player)
		}
		c.PassHashes = nil
		_, err := tx.ExecContext(ctx, `DELETE FROM tournament_organisers WHERE tournament = $1
			AND player NOT IN (SELECT player FROM members WHERE group_code = $2 AND role = 'leader')`, c.Code, group)
		return err
	})
}

// LeaveGroup withdraws a player from a group's tournaments. Their games under way go on.
func (s *Service) LeaveGroup(ctx context.Context, tx *db.Tx, group, player string) error {
	return s.eachOfGroup(ctx, tx, group, "NOT finished", func(c *change) error {
		e, err := c.entrantOf(player)
		if e == nil {
			return err
		}
		return c.withdraw(e)
	})
}

// Disband ends the tournaments of a group that is being deleted, and cuts them loose. A class's are then deleted.
func (s *Service) Disband(ctx context.Context, tx *db.Tx, group string) error {
	err := s.eachOfGroup(ctx, tx, group, "TRUE", func(c *change) error {
		c.Group, c.Erased = "", c.Class
		c.stepAt(c.now)
		return c.orderEnd(proto.Order{})
	})
	for _, table := range []string{"tournament_entrants", "tournaments"} {
		if err == nil {
			_, err = tx.ExecContext(ctx, "UPDATE "+table+" SET group_code = NULL WHERE group_code = $1", group)
		}
	}
	return err
}
