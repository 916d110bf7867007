package groups

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Members returns a page of those members whose handles contain a text.
func (s *Service) Members(ctx context.Context, code, find string, offset int, by table.Person) (*proto.MemberList, error) {
	g, err := open(ctx, s.db, code, by, mayLook)
	if err != nil {
		return nil, err
	}
	page, err := s.memberPage(ctx, g, find, offset)
	return &proto.MemberList{Members: page}, err
}

// memberPage is the one reader of members for a list, so it alone decides who sees what of them. It
// chooses the page before it joins the players, of whom a large club has many more.
func (s *Service) memberPage(ctx context.Context, g proto.GroupSummary, find string, offset int) ([]proto.Member, error) {
	args, condition := db.Args{g.Code, inside(g), time.Now().UnixMilli(), proto.GroupPageMembers, offset}, ""
	if g.Role != proto.RoleLeader {
		condition += " AND role IN ('leader', 'member')"
	}
	if find = strings.TrimPrefix(word(proto.CleanName(strings.ToValidUTF8(find, ""))), "@"); find != "" {
		condition += " AND (SELECT handle_key FROM players WHERE id = player) LIKE " + args.Add("%"+db.EscapeLike(find)+"%") + ` ESCAPE '\'`
	}
	const order = ` ORDER BY CASE role WHEN 'leader' THEN 0 WHEN 'member' THEN 2 WHEN 'removed' THEN 3 ELSE 1 END, online DESC, joined_at, player`
	return db.All(ctx, s.db, func(rows *sql.Rows, m *proto.Member) error {
		err := rows.Scan(&m.Player, &m.Handle, &m.Role, &m.Program, &m.Online, &m.Name, &m.Released)
		if g.Role != proto.RoleLeader {
			m.Name, m.Released = "", false
		}
		return err
	}, `SELECT player, handle, role, program, online, name, released FROM (
			SELECT player, role, joined_at, name, released, $2 AND role IN ('leader', 'member') AND player IN (`+onlineAt("$3")+`) AS online
			FROM members WHERE group_code = $1`+condition+order+` LIMIT $4 OFFSET $5
		) page JOIN players ON id = player WHERE NOT closed OR class <> ''`+order, args...)
}

// Join makes the caller a member of a club, or an applicant, or accepts an invitation to teach a class.
func (s *Service) Join(ctx context.Context, code string, by table.Person) (*proto.Group, error) {
	err := s.update(ctx, code, by, anyone, func(c *change) error {
		next := proto.RoleMember
		switch {
		case inside(c.GroupSummary):
			return nil
		case c.Role == proto.RoleRemoved:
			return proto.Refuse(proto.Removed, "groups.removed")
		case c.Role == proto.RoleInvited:
			next = proto.RoleLeader
		case c.Approval:
			next = proto.RoleApplicant
		}
		if c.Role != proto.RoleApplicant {
			if err := c.checkNewcomer(by.Player); err != nil {
				return err
			}
		}
		return c.setRole(by.Player, next)
	})
	if err != nil {
		return nil, err
	}
	return s.Group(ctx, code, by)
}

func (c *change) checkNewcomer(player string) error {
	var rows int
	if err := c.tx.QueryRowContext(c.ctx, "SELECT COUNT(*) FROM members WHERE group_code = $1", c.Code).Scan(&rows); err != nil {
		return err
	}
	if rows >= proto.MaxMembers {
		return proto.Refuse(proto.RoomFull, "groups.full", "limit", proto.MaxMembers)
	}
	own, err := lockOwn(c.ctx, c.tx, player)
	if err != nil {
		return err
	}
	return checkRoomFor(own)
}

// Leave takes the caller out of a group, or takes back their request or their invitation.
func (s *Service) Leave(ctx context.Context, code string, by table.Person) error {
	return s.update(ctx, code, by, anyone, func(c *change) error {
		switch {
		case by.Class != "":
			return proto.Refuse(proto.NotAllowed, "groups.notForPupils")
		case c.Role == proto.RoleRemoved:
			return nil // or leaving would be the way back in
		}
		return c.setRole(by.Player, "")
	})
}

// named returns the player that a leader means by a handle or an id, and their role. Either may be "".
func (c *change) named(who string) (player string, role proto.Role, err error) {
	who = strings.TrimPrefix(proto.CleanName(strings.ToValidUTF8(who, "")), "@")
	// Other classes' pupils are nobody here.
	_, err = db.All(c.ctx, c.tx, func(rows *sql.Rows, _ *struct{}) error { return rows.Scan(&player, &role) },
		`SELECT id, COALESCE(role, '') FROM players LEFT JOIN members ON player = id AND group_code = $1
		WHERE (id = $2 OR handle_key = $3) AND class IN ('', $1)`, c.Code, who, strings.ToLower(who))
	return player, role, err
}

// ChangeMember lets a leader approve, promote or demote a member of a club, invite a teacher to a class,
// or rename or release a pupil.
func (s *Service) ChangeMember(ctx context.Context, code, who string, wish proto.MemberChange, by table.Person) error {
	return s.update(ctx, code, by, mayLead, func(c *change) error {
		player, role, err := c.named(who)
		wanted := word(wish.Role)
		switch isPupil := c.Kind == proto.Class && role == proto.RoleMember; {
		case err != nil:
			return err
		case player == "":
			return proto.Refuse(proto.BadRequest, "accounts.noSuchPlayer", "handle", proto.CleanName(who))
		case isPupil && (wanted == "" || wanted == role):
			return c.changePupil(player, wish)
		case isPupil, wish.Name != "", wish.Released != nil:
		case c.Kind == proto.Class && wanted == proto.RoleLeader && role != "":
			return nil
		case c.Kind == proto.Class && wanted == proto.RoleLeader:
			return c.setRole(player, proto.RoleInvited)
		case c.Kind == proto.Club && role == proto.RoleRemoved && wanted == proto.RoleMember:
			return c.setRole(player, "") // whether to come back is their choice
		case c.Kind == proto.Club && role != "" && role != proto.RoleRemoved && (wanted == proto.RoleLeader || wanted == proto.RoleMember):
			return c.setRole(player, wanted)
		case c.Kind == proto.Club && role == "" && wanted == proto.RoleMember:
			return proto.Refuse(proto.BadRequest, "groups.notAMember")
		}
		return proto.Refuse(proto.BadRequest, "groups.badChange")
	})
}

// RemoveMember lets a leader take someone out of a group. A pupil's account is deleted.
func (s *Service) RemoveMember(ctx context.Context, code, who string, by table.Person) error {
	return s.update(ctx, code, by, mayLead, func(c *change) error {
		player, role, err := c.named(who)
		switch {
		case err != nil || role == "":
			return err
		case c.Kind == proto.Club && player != by.Player:
			return c.setRole(player, proto.RoleRemoved)
		case role == proto.RoleMember:
			return s.players.Remove(ctx, c.tx, player)
		}
		return c.setRole(player, "")
	})
}

// setRole gives a player a role, or with "" none, and has the group's tournaments follow. It refuses to
// leave the group without a leader.
func (c *change) setRole(player string, role proto.Role) error {
	leaders, err := c.members("role = 'leader'")
	if err != nil {
		return err
	}
	led := slices.Contains(leaders, player)
	if led && role != proto.RoleLeader && len(leaders) == 1 {
		return proto.Refuse(proto.NotAllowed, "groups.lastLeader")
	}
	if role == proto.RoleLeader || role == proto.RoleInvited {
		others, err := c.members("role IN ('leader', 'invited') AND player <> $2", player)
		if err != nil {
			return err
		}
		if len(others) >= proto.MaxLeaders {
			return proto.Refuse(proto.RoomFull, "groups.tooManyLeaders", "limit", proto.MaxLeaders)
		}
	}
	if role == "" {
		err = c.exec("DELETE FROM members WHERE group_code = $1 AND player = $2", player)
	} else {
		err = c.exec(`INSERT INTO members (group_code, player, role, joined_at) VALUES ($1, $2, $3, $4)
			ON CONFLICT (group_code, player) DO UPDATE SET role = excluded.role`, player, role, c.now.UnixMilli())
	}
	if err == nil && led != (role == proto.RoleLeader) {
		err = c.tournaments.SetLeader(c.ctx, c.tx, c.Code, player, !led)
	}
	if err == nil && (role == "" || role == proto.RoleRemoved) {
		err = c.tournaments.LeaveGroup(c.ctx, c.tx, c.Code, player)
	}
	return err
}
